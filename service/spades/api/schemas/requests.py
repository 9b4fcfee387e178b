"""Request bodies."""

from typing import Any, ClassVar, NamedTuple, get_args

from marshmallow import ValidationError, fields, post_load, validates_schema

from spades.api.schemas.fields import (
    CardText,
    Flag,
    Items,
    Message,
    Metadata,
    Request,
    choice,
    matching,
    nested,
    opaque,
    text,
    whole,
)
from spades.api.schemas.rules import RulesRequest
from spades.api.sharing import give_way
from spades.rules.cards import Cards, Deal
from spades.rules.opening import Opening
from spades.rules.variant import variant_of
from spades.store.ids import GAME_ID_PATTERN
from spades.table.seat import DEFAULT_LEVEL, Kind, Level, Seat, bot
from spades.table.table import JoinPolicy, Setup, Visibility
from spades.usecases.joining import QUICK_MATCH_TURN_SECONDS, Join, QuickMatch

MAX_VERSION = 2**31 - 1
_WEEK_SECONDS = 7 * 24 * 3600
# The widest that any variant allows. Whether a figure fits its own variant is checked with the rules.
_FEWEST_SEATS, _MOST_SEATS, _FEWEST_CARDS, _MOST_CARDS = 3, 4, 13, 17


def _name() -> fields.String:
    return text(40, "What the others see. Any script, emoji too.")


def _level() -> fields.String:
    return choice(get_args(Level), "A bot's strength; `normal` unless set.")


def _external_id(required: bool = False) -> fields.String:
    return text(128, "Your own id for this person. Only an API key may send it.", required)


def _turn_seconds(default: str) -> fields.Integer:
    return whole(1, _WEEK_SECONDS, f"The time for a move, after which a bot makes it. {default} unless set.")


def _bot_delay_ms() -> fields.Integer:
    return whole(0, 60_000, "How long a bot waits before it moves; 0 unless set.")


def _assistance() -> Flag:
    return Flag("False turns off hints and chosen autopilot, for ranked play.")


def _rematch() -> Flag:
    return Flag("False refuses a rematch of this game.")


def _entropy() -> fields.String:
    return text(64, "Any text, mixed into every shuffle. Everyone can see it.")


def _by_seat(item: fields.Field[Any], about: str, required: bool = False) -> Items:
    return Items(item, _FEWEST_SEATS, _MOST_SEATS, about, required)


class EmptyRequest(Request):
    pass


class OccupantRequest(Request):
    """What a seat and a replacement share."""

    kinds_for: ClassVar = {
        "name": ("human", "bot"),
        "level": ("bot",),
        "external_id": ("human", "open"),
        "entropy": ("human",),
    }

    @validates_schema
    def fields_suit_the_kind(self, seat: dict[str, Any], **_: Any) -> None:
        for field, kinds in self.kinds_for.items():
            if field in seat and seat["kind"] not in kinds:
                raise ValidationError(Message("only_for", kinds=kinds), field)

    @post_load
    def as_seat(self, seat: dict[str, Any], **_: Any) -> Seat:
        if seat["kind"] == "bot":
            return bot(seat.get("level", DEFAULT_LEVEL), seat.get("name"))
        return Seat(**seat, reserved=seat["kind"] == "open" and "external_id" in seat)


class SeatRequest(OccupantRequest):
    kind = choice(get_args(Kind), "A human's token goes to you; an open seat waits for a join.", True)
    name = _name()
    level = _level()
    external_id = text(
        128, "Your own id for this person; an open seat is reserved for them. Needs an API key."
    )
    entropy = _entropy()


class ReplaceRequest(OccupantRequest):
    kind = choice(("human", "bot"), "Who takes the seat. A human's token goes to you.", True)
    name = _name()
    level = _level()
    external_id = _external_id()
    kinds_for: ClassVar = {"level": ("bot",), "external_id": ("human",)}


class HeldCardsRequest(Request):
    cards = Items(
        CardText(), _FEWEST_CARDS, _MOST_CARDS, "One seat's 13 cards; 17 with three players.", required=True
    )

    @post_load
    def as_cards(self, held: dict[str, Cards], **_: Any) -> Cards:
        return held["cards"]


class DealRequest(Request):
    hands = _by_seat(nested(HeldCardsRequest), "By seat.", required=True)

    @post_load
    def as_deal(self, deal: dict[str, Deal], **_: Any) -> Deal:
        give_way()  # there may be a hundred
        return deal["hands"]


class StartPositionRequest(Request):
    scores = Items(whole(-5000, 5000), 2, _MOST_SEATS, "By team; 0 each unless set.")
    bags = Items(whole(0, 19), 2, _MOST_SEATS, "By team; none unless set.")
    bids = Items(whole(0, _MOST_CARDS), 0, _MOST_SEATS, "The first bids, from seat 0. Needs `deals`.")
    plays = Items(CardText(), 0, 51, "The first cards, in the order played. Needs all the bids.")

    @post_load
    def as_opening(self, start: dict[str, Any], **_: Any) -> Opening:
        return Opening(**start)


class NewGame(NamedTuple):
    setup: Setup
    seats: tuple[Seat, ...]
    deals: tuple[Deal, ...]
    opening: Opening | None


class CreateGameRequest(Request):
    seats = _by_seat(
        nested(SeatRequest),
        "Four, or three with `three_player`. Partners are 0 and 2, 1 and 3. Unless set, you and bots.",
    )
    rules = nested(RulesRequest)
    visibility = choice(get_args(Visibility), "Anyone can read a public table, and join it by its id.")
    turn_seconds = _turn_seconds("No clock")
    bot_delay_ms = _bot_delay_ms()
    assistance = _assistance()
    metadata = Metadata("Yours to use, up to 2 KiB of JSON. Shown to anyone with a credential for the game.")
    deals = Items(nested(DealRequest), 0, 100, "Fixes the cards of the first hands. Later ones are shuffled.")
    grace_seconds = whole(
        0, _WEEK_SECONDS, "How long to pause when all the people are away; unless set, 300 or a longer clock."
    )
    cover_after_seconds = whole(
        1, _WEEK_SECONDS, "Once a turn has waited this long, another player may put that seat on autopilot."
    )
    late_join = Flag("True lets the invite code take a bot's seat after the deal.")
    auto_start = Flag("False makes a full table wait to be started, so that partners can be chosen.")
    join = choice(get_args(JoinPolicy), "With `key_only`, only the game's API key seats people.")
    rematch = _rematch()
    signals = Flag("False refuses signals at this table.")
    undo = Flag("True lets you take back moves. Only for one human with bots, assistance and no `late_join`.")
    start = nested(StartPositionRequest)

    @post_load
    def as_new_game(self, game: dict[str, Any], **_: Any) -> NewGame:
        seats, deals, opening = game.pop("seats", None), game.pop("deals", ()), game.pop("start", None)
        setup = Setup(**game)
        you_and_bots = (Seat("human"), *[bot()] * (variant_of(setup.rules).size - 1))
        return NewGame(setup, seats or you_and_bots, deals, opening)


class MoveRequest(Request):
    expected_version = whole(
        0,
        MAX_VERSION,
        "Refuse with `stale_version` if there has been a move, a deal or an undo since this version.",
    )


class UndoRequest(MoveRequest):
    pass


class ClaimRequest(MoveRequest):
    pass


class BidRequest(MoveRequest):
    bid = whole(
        0, _MOST_CARDS, "Tricks to take, up to 13, or 17 with three players; 0 is nil.", required=True
    )


class PlayRequest(MoveRequest):
    card = CardText(required=True)


class BlindNilRequest(MoveRequest):
    accept = Flag("True bids nil unseen; false shows your cards, and you then bid.", required=True)


class PassRequest(MoveRequest):
    cards = Items(CardText(), 1, 4, "As many different cards as the table's `pass_count`.", required=True)


class AutopilotRequest(Request):
    enabled = Flag("Whether a bot plays the seat.", required=True)


class SignalRequest(Request):
    code = matching("[a-z0-9_]{1,32}", "signal_code", "1 to 32 of `a-z0-9_`. The app decides what it means.")


class RematchRequest(Request):
    entropy = _entropy()


class NewcomerRequest(RematchRequest):
    name = _name()
    external_id = _external_id()

    @staticmethod
    def take_player(body: dict[str, Any]) -> Seat:
        return Seat("human", **{field: body.pop(field, None) for field in ("name", "external_id", "entropy")})


class JoinRequest(NewcomerRequest):
    invite_code = text(32, "Case, dashes and spaces don't matter.")
    game_id = opaque(GAME_ID_PATTERN, "game_id", "For a public game, in place of `invite_code`.")
    seat = whole(0, 3, "The lowest open seat unless set.")

    @validates_schema
    def names_one_table(self, join: dict[str, Any], **_: Any) -> None:
        if ("invite_code" in join) == ("game_id" in join):
            raise ValidationError(Message("code_or_id"), "invite_code")

    @post_load
    def as_join(self, body: dict[str, Any], **_: Any) -> Join:
        return Join(self.take_player(body), **body)


class QuickMatchRequest(NewcomerRequest):
    rules = nested(RulesRequest)
    bots_after_seconds = whole(0, 3600, "Fill the open seats with bots after this long. Never, unless set.")
    pool = text(64, "Any label, such as a skill band. You are seated only with others who sent the same.")
    turn_seconds = _turn_seconds(str(QUICK_MATCH_TURN_SECONDS))
    bot_delay_ms = _bot_delay_ms()
    assistance = _assistance()
    rematch = _rematch()

    @post_load
    def as_wish(self, body: dict[str, Any], **_: Any) -> QuickMatch:
        player, bots_after, label = (
            self.take_player(body),
            body.pop("bots_after_seconds", None),
            body.pop("pool", None),
        )
        body.setdefault("turn_seconds", QUICK_MATCH_TURN_SECONDS)
        return QuickMatch(player, Setup(**body), bots_after, label)


class SwapRequest(Request):
    seats = Items(whole(0, 3), 2, 2, "The two seats whose occupants change places.", required=True)

    @validates_schema
    def seats_differ(self, swap: dict[str, Any], **_: Any) -> None:
        if len(set(swap["seats"])) < 2:
            raise ValidationError(Message("different"), "seats")


class StartRequest(Request):
    level = choice(get_args(Level), "The strength of the bots that fill the open seats; `normal` unless set.")


class ErasureRequest(Request):
    external_id = _external_id(required=True)


class ScoreRequest(Request):
    bids = _by_seat(whole(0, _MOST_CARDS), "By seat.", required=True)
    tricks = _by_seat(whole(0, _MOST_CARDS), "By seat; 13 in all, or 17 with three players.", required=True)
    rules = nested(RulesRequest)
    bags = Items(whole(0, 19), 2, _MOST_SEATS, "What each team carries into the hand.")
    blind_seats = Items(whole(0, 3), 0, _MOST_SEATS, "The seats whose nil was blind.")
