"""The table and the view, as view.py fills them in. The spec is made from these fields and their notes."""

from typing import Annotated, NewType

import msgspec

from spades.rules.cards import Cards
from spades.rules.ending import Reason
from spades.rules.hand import PlayedCard, Trick
from spades.rules.moves import Action
from spades.rules.sheet import SheetLine
from spades.rules.traits import Need
from spades.table.phases import PausedBy
from spades.table.responses.times import Moment
from spades.table.seat import Kind, Level
from spades.table.setup import Absence, JoinPolicy, Visibility
from spades.table.table import Status

# The options of `Rules` that have a value.
RulesModel = NewType("RulesModel", dict[str, str | int | bool])
Needs = Annotated[
    tuple[Need, ...] | None,
    "What a client must know, beyond the standard game, to play this. Absent if nothing.",
]


External = Annotated[bool | None, "True for a bot that a caller's own program plays."]


class ResponseModel(msgspec.Struct, omit_defaults=True, gc=False):
    """Part of an answer. A field left at None is absent from the JSON."""


class OccupantModel(ResponseModel, kw_only=True):
    seat: Annotated[int, "From 0, clockwise."]
    team: Annotated[str, "`A` for seats 0 and 2, `B` for 1 and 3. Playing alone, `A` to `D` by seat."]
    kind: Kind
    name: Annotated[str | None, "Absent for an open seat, and after an erasure."] = None
    level: Annotated[Level | None, "How well a bot plays. With `strength`, the nearest level."] = None
    external_id: Annotated[
        str | None, "Shown only with a credential. On an open seat, who it is reserved for."
    ] = None
    strength: Annotated[int | None, "From 1 to 12, for a bot that was asked for by strength."] = None


class SeatModel(OccupantModel, kw_only=True):
    tricks: Annotated[int, "Taken in this hand."]
    cards_left: Annotated[int, "How many cards it holds."]
    bid: Annotated[
        int | None,
        "Absent until the seat has bid, and in an unbid hand. 0 is nil, but for the partner of a blind bid.",
    ] = None
    blind_nil: Annotated[bool | None, "True if the bid is a blind nil."] = None
    entropy: Annotated[str | None, "What this seat adds to every shuffle."] = None
    issued_to_creator: Annotated[
        bool | None, "True if whoever created the game was given this seat's token."
    ] = None
    autopilot: Annotated[bool | None, "For a human: whether a bot is playing the seat."] = None
    resigned: Annotated[bool | None, "True once this player has resigned."] = None
    may_start: Annotated[bool | None, "True for each player who may start a lobby that has no host."] = None
    blind_bid: Annotated[bool | None, "True if the bid is its team's whole contract, named unseen."] = None
    bank_ms: Annotated[int | None, "With `bank_seconds`: what this person had left when the turn began."] = (
        None
    )
    plays_from_hand: Annotated[
        int | None, "For a latecomer who is watching a bot finish this hand: the hand that they are dealt."
    ] = None
    wants_pause: Annotated[bool | None, "True while this player is asking for a pause."] = None
    external: External = None


class TeamModel(ResponseModel):
    team: Annotated[str, "`A` or `B`; playing alone, up to `D`."]
    score: Annotated[int, "After the last finished hand, and any adjustment since."]
    bags: Annotated[int, "Overtricks that count towards the next penalty."]
    bid: Annotated[int, "The sum of its bids so far."]
    tricks: Annotated[int, "Taken in this hand."]
    tricks_needed: Annotated[int, "How many more make the contract."]
    sets: Annotated[int | None, "With `sets_to_lose`: how many contracts it has missed."] = None


class PlayerResultModel(OccupantModel, kw_only=True):
    left: Annotated[bool, "Whether they left, or were replaced, before the end."]
    bot_moves: Annotated[int, "How many of their moves a bot made."]
    place: Annotated[int | None, "Their team's, from 1; it may be shared. Absent if aborted."] = None
    from_hand: Annotated[int | None, "The hand in which they first had the seat."] = None
    external: External = None


class AdjustmentModel(ResponseModel):
    team: str
    points: Annotated[int, "What was added to its score."]
    hand_number: Annotated[
        int, "The hand during which that was done. That hand's line of the sheet includes it."
    ]


Adjustments = Annotated[list[AdjustmentModel] | None, "The API key's changes to the scores, in order."]


class GameResultModel(ResponseModel):
    winners: Annotated[
        tuple[str, ...],
        "The winning team, or those that share the win; none if aborted, or if all forfeited.",
    ]
    reason: Reason
    players: Annotated[list[PlayerResultModel], "All who played, bots and those who left included."]
    undos: Annotated[int | None, "How many moves were taken back."] = None
    preset_deals: Annotated[bool | None, "True if the creator fixed some of the deals."] = None
    preset_start: Annotated[bool | None, "True if the creator chose the position to begin at."] = None
    preset_seed: Annotated[bool | None, "True if the creator chose the seed."] = None


class TableModel(ResponseModel, kw_only=True):
    id: Annotated[str, "The `game_id` of every call about this game."]
    version: Annotated[int, "That of the newest event."]
    status: Status
    rules: RulesModel
    visibility: Visibility
    assistance: Annotated[bool, "Whether hints, claims and chosen autopilot are allowed."]
    bot_delay_ms: Annotated[int, "How long a bot waits before it moves."]
    preset_deals: Annotated[bool, "Whether the creator fixed some of the deals."]
    seed_hash: Annotated[str, "The SHA-256 of the seed that every deal derives from, in hex."]
    seed: Annotated[str | None, "Shown once the game is over; while it is sealed, only to the API key."] = (
        None
    )
    created_at: Annotated[Moment, "When the game was created."]
    hand_number: Annotated[int, "From 1; 0 in the lobby."]
    first_seat: Annotated[int, "Who bids and leads first in this hand."]
    turn: Annotated[
        int | None,
        "The seat to act. Absent in the lobby, after the end, and for a latecomer whose bot is to move.",
    ] = None
    action: Annotated[Action | None, "What the turn awaits."] = None
    seats: Annotated[list[SeatModel], "By seat."]
    teams: Annotated[list[TeamModel], "By team, from A."]
    trick: Annotated[tuple[PlayedCard, ...], "The cards on the table, the lead first."]
    last_trick: Trick | None = None
    last_hand: SheetLine | None = None
    played_cards: Annotated[Cards, "This hand's cards, in the order played."]
    spades_broken: Annotated[bool, "Whether spades are broken in this hand."]
    spades_played: Annotated[int, "How many spades have been played in this hand."]
    turn_seconds: Annotated[int | None, "The time for a move. Absent with no clock."] = None
    turn_deadline: Annotated[Moment | None, "When a bot will make the awaited move."] = None
    server_time: Annotated[Moment | None, "With a clock, a pause or cover: the time to count down from."] = (
        None
    )
    bots_at: Annotated[Moment | None, "In a quick-match lobby: when bots will fill the open seats."] = None
    expires_at: Annotated[Moment | None, "When the game is deleted if nothing happens. Absent if never."] = (
        None
    )
    finished_at: Annotated[Moment | None, "When the game ended."] = None
    result: GameResultModel | None = None
    rematch_of: Annotated[str | None, "The id of the game that this is a rematch of."] = None
    rematch_id: Annotated[str | None, "The id of this game's rematch, once someone has asked for it."] = None
    invite_code: Annotated[str | None, "Shown to the players, the host and the API key."] = None
    metadata: Annotated[msgspec.Raw | None, "The creator's own. Shown only with a credential."] = None
    updated_at: Annotated[Moment, "When the newest event happened."]
    grace_seconds: Annotated[int, "How long the game is paused when all its people are away."]
    cover_after_seconds: Annotated[int | None, "How long a turn waits before another player may cover."] = (
        None
    )
    late_join: Annotated[bool, "Whether a newcomer may take a bot's seat after the deal."]
    auto_start: Annotated[bool, "Whether a full table is dealt at once, or waits to be started."]
    join: Annotated[JoinPolicy, "Who may seat people."]
    rematch: Annotated[bool, "Whether a rematch may be asked for."]
    paused_until: Annotated[Moment | None, "While paused: when play goes on by itself."] = None
    signals: Annotated[bool, "Whether players may send signals."]
    pass_count: Annotated[int | None, "While a pass is awaited: how many cards."] = None
    undo: Annotated[bool, "Whether a bid or a card may be taken back."]
    preset_start: Annotated[bool, "Whether the creator chose the position that the game began at."]
    needs: Needs = None
    pool: Annotated[str | None, "The `pool` of the quick match that opened it."] = None
    bank_seconds: Annotated[int | None, "Each person's reserve of time for the whole game."] = None
    game_seconds: Annotated[int | None, "How long after the deal the last hand is called."] = None
    ends_at: Annotated[Moment | None, "In a timed game: the first hand to finish after this is the last."] = (
        None
    )
    paused_by: Annotated[PausedBy | None, "While paused: why."] = None
    preset_seed: Annotated[bool | None, "True if the creator chose the seed."] = None
    sealed: Annotated[bool | None, "True while only the API key may see the seed and the finished hands."] = (
        None
    )
    starts_at: Annotated[Moment | None, "When the cards are dealt, if no seat is open."] = None
    absence: Annotated[Absence | None, "What becomes of an absent player's seat."] = None
    group: Annotated[str | None, "The creator's label, such as an event's round."] = None
    adjustments: Adjustments = None


class OwnModel(ResponseModel):
    """What a view adds to the table."""

    seat: Annotated[int, "Your seat."]
    hand: Annotated[
        Cards, "Spades, hearts, clubs, diamonds, each high to low. Empty while face down, or not yet yours."
    ]
    legal_bids: Annotated[tuple[int, ...], "Empty unless a `bid` or a `blind_bid` is awaited from you."]
    legal_cards: Annotated[Cards, "What you may play or pass. Empty off turn."]
    passed_cards: Annotated[Cards | None, "What you passed to your partner in this hand."] = None
    received_cards: Annotated[Cards | None, "What your partner passed to you in this hand."] = None
    can_claim: Annotated[bool | None, "True if you are on lead and sure to take every trick left."] = None
    can_undo: Annotated[bool | None, "True if you have a bid or a card to take back."] = None
