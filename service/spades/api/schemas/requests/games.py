"""The bodies that create a game, erase a person, or score a hand."""

from typing import Any, get_args

from marshmallow import post_load

from spades.api.schemas.fields import (
    CardText,
    Flag,
    Items,
    Metadata,
    Milliseconds,
    Request,
    choice,
    nested,
    opaque,
    text,
    whole,
)
from spades.api.schemas.requests import common
from spades.api.schemas.requests.common import FEWEST_CARDS, MOST_CARDS, MOST_SEATS, WEEK_SECONDS
from spades.api.schemas.rules import RulesRequest
from spades.api.yielding import let_others_run
from spades.rules.cards import Cards, Deal
from spades.rules.start_position import StartPosition
from spades.rules.variant import variant_of
from spades.table.seat import Bot, Kind, Person, Seat
from spades.table.setup import Absence, JoinPolicy, Setup, Visibility
from spades.usecases.seating.creating import NewGame


class SeatRequest(common.OccupantRequest):
    kind = choice(get_args(Kind), "A human's token goes to you; an open seat waits for a join.", True)
    name = common.NAME
    level = common.BOT_LEVEL
    external_id = text(
        128, "Your own id for this person; an open seat is reserved for them. Needs an API key."
    )
    entropy = common.ENTROPY
    strength = common.strength_of_a_bot()
    external = common.EXTERNAL


class HeldCardsRequest(Request):
    cards = Items(
        CardText(), FEWEST_CARDS, MOST_CARDS, "One seat's 13 cards; 17 with three players.", required=True
    )

    @post_load
    def as_cards(self, held: dict[str, Cards], **_: Any) -> Cards:
        return held["cards"]


class DealRequest(Request):
    hands = common.by_seat(nested(HeldCardsRequest), "By seat.", required=True)

    @post_load
    def as_deal(self, deal: dict[str, Deal], **_: Any) -> Deal:
        let_others_run()  # there may be a hundred
        return deal["hands"]


class StartPositionRequest(Request):
    scores = Items(whole(-5000, 5000), 2, MOST_SEATS, "By team; 0 each unless set.")
    bags = Items(whole(0, 19), 2, MOST_SEATS, "By team; none unless set.")
    bids = Items(common.trick_count(), 0, MOST_SEATS, "The first bids, from seat 0. Needs `deals`.")
    plays = Items(CardText(), 0, 51, "The first cards, in the order played. Needs all the bids.")

    @post_load
    def as_start_position(self, start: dict[str, Any], **_: Any) -> StartPosition:
        return StartPosition(**start)


class CreateGameRequest(Request):
    seats = common.by_seat(
        nested(SeatRequest),
        "Four, or three with `three_player`. Partners are 0 and 2, 1 and 3. Unless set, you and bots.",
    )
    rules = nested(RulesRequest)
    visibility = choice(get_args(Visibility), "Anyone can read a public table, and join it by its id.")
    turn_seconds = common.clock("No clock")
    bot_delay_ms = common.BOT_DELAY_MS
    assistance = common.ASSISTANCE
    metadata = Metadata("Yours to use, up to 2 KiB of JSON. Shown to anyone with a credential for the game.")
    deals = Items(nested(DealRequest), 0, 100, "Fixes the cards of the first hands. Later ones are shuffled.")
    grace_seconds = whole(
        0, WEEK_SECONDS, "How long to pause when all the people are away; unless set, 300 or a longer clock."
    )
    cover_after_seconds = whole(
        1, WEEK_SECONDS, "Once a turn has waited this long, another player may put that seat on autopilot."
    )
    late_join = Flag("True lets the invite code, or a public table's id, take a bot's seat after the deal.")
    auto_start = Flag("False makes a full table wait to be started, so that partners can be chosen.")
    join = choice(
        get_args(JoinPolicy),
        "With `key_only`, only the game's API key seats people. The default for a key's ranked game.",
    )
    rematch = common.REMATCH
    signals = common.SIGNALS
    undo = Flag("True lets you take back moves. Only for one human with bots, assistance and no `late_join`.")
    start = nested(StartPositionRequest)
    bank_seconds = common.BANK_SECONDS
    game_seconds = common.GAME_SECONDS
    seed = opaque(
        "[0-9a-fA-F]{64}", "seed", "With an API key: 64 hex digits. Games with one seed get the same deals."
    )
    sealed = Flag(
        "With an API key: only the key may see the deals until it unseals them. True with a `seed`."
    )
    starts_at = Milliseconds("With an API key: the cards are dealt then, and not before. Within 30 days.")
    ends_at = Milliseconds(
        "With an API key, in place of `game_seconds`: the first hand to end after this is the last."
    )
    absence = choice(
        get_args(Absence), "With an API key and `forfeit`: a team whose player is absent forfeits."
    )
    group = text(64, "With an API key: a label to list games by, such as an event's round.")

    @post_load
    def as_new_game(self, game: dict[str, Any], **_: Any) -> NewGame:
        seats, deals, start_position = game.pop("seats", None), game.pop("deals", ()), game.pop("start", None)
        seed = game.pop("seed", "").lower() or None
        game.setdefault("sealed", bool(seed))
        setup = Setup(**game, preset_seed=bool(seed))
        you_and_bots: tuple[Seat, ...] = (Person(), *[Bot()] * (variant_of(setup.rules).size - 1))
        return NewGame(setup, seats or you_and_bots, deals, start_position, "join" in game, seed)


class ErasureRequest(Request):
    external_id = common.person_id(required=True)


class ScoreRequest(Request):
    bids = Items(
        common.trick_count(), 0, MOST_SEATS, "By seat. Empty for an unbid first hand.", required=True
    )
    tricks = common.by_seat(
        common.trick_count(), "By seat; 13 in all, or 17 with three players.", required=True
    )
    rules = nested(RulesRequest)
    bags = Items(whole(0, 19), 2, MOST_SEATS, "What each team carries into the hand.")
    blind_seats = Items(
        whole(0, 3), 0, MOST_SEATS, "The seats that bid blind: a nil, or their team's contract."
    )
