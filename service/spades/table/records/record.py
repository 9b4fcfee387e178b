"""The portable record of a game, and a finished hand with all its cards face up."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Raw

from spades.rules.bidding import bidders
from spades.rules.cards import Cards, Deal
from spades.rules.ending import ABORTED, Outcome
from spades.rules.hand import PassedCards, PlayedCard, Trick
from spades.rules.options import Rules, record_format_of
from spades.rules.replay import HandMoves
from spades.rules.scoring import ScoreLine
from spades.rules.sheet import FinishedHand
from spades.rules.shuffle import commitment
from spades.rules.start_position import StartPosition
from spades.rules.tricks import tricks_in
from spades.table.phases import Lobby
from spades.table.responses.models import Adjustments, External, ResponseModel, RulesModel
from spades.table.responses.results import adjustments_view, all_who_sat
from spades.table.responses.times import Moment, rfc3339
from spades.table.responses.view import rules_view
from spades.table.seat import Kind, Level
from spades.table.table import Table

FORMAT = "spades-record"
# A record has the earliest whose readers would not misjudge it.
FORMAT_VERSIONS = (1, 2, 3, 4)

_BY_SEAT = Meta(min_length=3, max_length=4)


class HeldCardsModel(ResponseModel):
    cards: Annotated[Cards, "One seat's cards."]


class DealModel(ResponseModel):
    hands: Annotated[list[HeldCardsModel], _BY_SEAT, "By seat."]

    @classmethod
    def of(cls, deal: Deal) -> "DealModel":
        return cls([HeldCardsModel(cards) for cards in deal])


class AnyHandModel(ResponseModel):
    number: Annotated[int, "From 1."]
    first_seat: Annotated[int, "Who bid and led first."]
    blind_seats: Annotated[tuple[int, ...], "The seats that bid blind: a nil, or their team's contract."]


class FinishedHandModel(AnyHandModel):
    deal: DealModel
    bids: Annotated[tuple[int, ...], Meta(max_length=4), "By seat. Empty for an unbid hand."]
    passes: Annotated[tuple[PassedCards, ...], "In order."]
    tricks: Annotated[tuple[Trick, ...], "All of them, in order."]
    tricks_taken: Annotated[tuple[int, ...], "By seat."]
    teams: Annotated[tuple[ScoreLine, ...], "By team, from A."]

    def moves(self) -> HandMoves:
        cards = tuple(play.card for trick in self.tricks for play in trick.plays)
        return HandMoves(self.bids, self.blind_seats, self.passes, cards)


class SeatBidModel(ResponseModel):
    seat: int
    bid: int


class UnfinishedHandModel(AnyHandModel):
    bids: Annotated[list[SeatBidModel], "The bids so far, in order. The partner of a blind bid has none."]
    plays: Annotated[list[PlayedCard], "The cards so far, in order."]
    # Only once the game is over, when the seed gives them away anyhow.
    deal: DealModel | None = None
    passes: Annotated[
        tuple[PassedCards, ...] | None, "With `deal`: shown once the game is over, unless it was preset."
    ] = None


class RecordSeatModel(ResponseModel):
    seat: int
    kind: Kind
    name: str | None = None
    entropy: Annotated[str | None, "What this seat adds to every shuffle."] = None
    external_id: Annotated[str | None, "Shown only to the API key."] = None


class RecordPlayerModel(ResponseModel):
    seat: int
    kind: Kind
    left: Annotated[bool, "Whether they left, or were replaced, before the end."]
    left_in_hand: Annotated[int | None, "The number of the hand in which they did."] = None
    name: Annotated[str | None, "Absent after an erasure."] = None
    level: Annotated[Level | None, "How well a bot plays. With `strength`, the nearest level."] = None
    external_id: Annotated[str | None, "Shown only to the API key."] = None
    strength: Annotated[int | None, "From 1 to 12, for a bot that was asked for by strength."] = None
    external: External = None


class ResignationModel(ResponseModel):
    team: str
    hand_number: Annotated[int, "The hand during which it resigned."]


class Record(ResponseModel, kw_only=True):
    format: Annotated[str, "Always `spades-record`."]
    format_version: Annotated[
        int, "From 1 to 4: the earliest format that has all this game's rules, and the way that it ended."
    ]
    game_id: str
    created_at: Annotated[Moment, "When the game was created."]
    rules: RulesModel
    seats: Annotated[list[RecordSeatModel], _BY_SEAT, "By seat: whoever is there now. See also `players`."]
    seed_hash: Annotated[str, "The SHA-256 of the seed, in hex."]
    seed: Annotated[str | None, "Shown once the game is over."] = None
    preset_hands: Annotated[
        int, Meta(ge=0), "How many of the first hands the creator fixed, rather than the seed."
    ]
    hands: Annotated[list[FinishedHandModel], "In order."]
    unfinished_hand: UnfinishedHandModel | None = None
    result: Outcome | None = None
    finished_at: Annotated[Moment | None, "When the game ended."] = None
    players: Annotated[list[RecordPlayerModel] | None, "All who have played, by seat and then in turn."] = (
        None
    )
    metadata: Annotated[Raw | None, "The creator's own. Shown only to the API key."] = None
    resignations: Annotated[
        list[ResignationModel] | None, "The teams that resigned or forfeited, in order."
    ] = None
    start: StartPosition | None = None
    undos: Annotated[int | None, "How many moves were taken back, if any. They are not in the hands."] = None
    time_up_in_hand: Annotated[int | None, "In a timed game: the hand during which the time ran out."] = None
    preset_seed: Annotated[bool | None, "True if the creator chose the seed."] = None
    adjustments: Adjustments = None
    # The API describes these, and fills them in.
    events: list[Any] | None = None


def hand_view(rules: Rules, hand: FinishedHand) -> FinishedHandModel:
    line = hand.line
    return FinishedHandModel(
        number=line.number,
        first_seat=hand.first_seat,
        deal=DealModel.of(hand.deal),
        bids=line.bids,
        blind_seats=line.blind_seats,
        passes=hand.passes,
        tricks=tuple(tricks_in(rules, hand.first_seat, hand.played)),
        tricks_taken=line.tricks,
        teams=line.teams,
    )


def record_of(table: Table, hands: Iterable[FinishedHand], for_key: bool = False) -> Record:
    outcome, metadata = table.outcome, table.setup.metadata
    resignations = table.game.resignations if table.game else ()
    return Record(
        format=FORMAT,
        format_version=_format_of(table),
        game_id=table.id,
        created_at=rfc3339(table.created_at),
        rules=rules_view(table.setup.rules),
        seats=[
            RecordSeatModel(n, seat.kind, seat.name, seat.entropy, seat.external_id if for_key else None)
            for n, seat in enumerate(table.seats)
        ],
        seed_hash=commitment(table.seed),
        seed=table.seed if outcome else None,
        preset_hands=table.preset_deals,
        hands=[hand_view(table.setup.rules, hand) for hand in hands],
        unfinished_hand=_unfinished_hand(table),
        result=outcome,
        finished_at=rfc3339(table.finished.at) if table.finished else None,
        players=[
            RecordPlayerModel(
                seat=seat,
                kind=player.kind,
                left=departure is not None,
                left_in_hand=departure.hand_number if departure else None,
                name=player.name,
                level=player.level,
                strength=player.strength,
                external=player.external or None,
                external_id=player.external_id if for_key else None,
            )
            for seat, player, departure in all_who_sat(table)
        ],
        metadata=Raw(metadata) if metadata and for_key else None,
        start=table.start_position,
        preset_seed=table.setup.preset_seed or None,
        adjustments=adjustments_view(table),
        undos=None if isinstance(table.phase, Lobby) else table.phase.undos or None,
        time_up_in_hand=table.game.time_up_in if table.game else None,
        resignations=[
            ResignationModel(table.variant.teams[each.team], each.hand_number) for each in resignations
        ]
        or None,
    )


def _format_of(table: Table) -> int:
    rules = table.setup.rules
    has_zeros = not (rules.nil_points and rules.blind_nil_points)
    if has_zeros and (rules.failed_nil_tricks != "count" or rules.double_nil == "joint"):
        return 4  # readers of 3 score those zeros as nils
    if adjustments_view(table) or (table.outcome and table.outcome.reason == "forfeit"):
        return 4
    if table.game and table.game.time_up_in:
        return 3
    return max(record_format_of(rules), 2 if table.start_position or table.outcome == ABORTED else 1)


def _unfinished_hand(table: Table) -> UnfinishedHandModel | None:
    if table.game is None or not any(table.game.hand.held):
        return None
    hand, rules = table.game.hand, table.setup.rules
    bids = [
        SeatBidModel(seat, bid)
        for seat in bidders(rules, hand.first_seat, hand.bids, hand.blind_seats)
        if (bid := hand.bids[seat]) is not None
    ]
    plays = [play for trick in tricks_in(rules, hand.first_seat, hand.played) for play in trick.plays]
    model = UnfinishedHandModel(hand.number, hand.first_seat, hand.blind_seats, bids, plays)
    # A preset deal that was not played out stays secret, since other tables may yet play it.
    if table.game.outcome and hand.number > table.preset_deals:
        model.deal, model.passes = DealModel.of(hand.deal), hand.passes
    return model
