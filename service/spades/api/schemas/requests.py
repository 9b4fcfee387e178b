"""Request bodies."""

from typing import Any, NamedTuple, get_args

from marshmallow import ValidationError, fields, post_load, validates_schema

from spades.api.schemas.fields import (
    CardText,
    Flag,
    Items,
    Message,
    Metadata,
    Request,
    choice,
    nested,
    opaque,
    text,
    whole,
)
from spades.api.schemas.rules import RulesRequest
from spades.rules.cards import Cards, Deal
from spades.store.ids import GAME_ID_PATTERN
from spades.table.seat import DEFAULT_LEVEL, Kind, Level, Seat, bot
from spades.table.table import Setup, Visibility
from spades.usecases.joining import Join, QuickMatch

MAX_VERSION = 2**31 - 1
_YOU_AND_THREE_BOTS = (Seat("human"), bot(), bot(), bot())


def _name() -> fields.String:
    return text(40, "What the others see. Any script, emoji too.")


def _external_id(required: bool = False) -> fields.String:
    return text(128, "Your own id for this person. Only an API key may send it.", required)


def _entropy() -> fields.String:
    return text(64, "Any text, mixed into every shuffle. Everyone can see it.")


class EmptyRequest(Request):
    pass


class SeatRequest(Request):
    kind = choice(get_args(Kind), "A human's token goes to you; an open seat waits for a join.", True)
    name = _name()
    level = choice(get_args(Level), "A bot's strength; `normal` unless set.")
    external_id = _external_id()
    entropy = _entropy()

    @validates_schema
    def fields_suit_the_kind(self, seat: dict[str, Any], **_: Any) -> None:
        kinds_for = {
            "name": ("human", "bot"),
            "level": ("bot",),
            "external_id": ("human",),
            "entropy": ("human",),
        }
        for field, kinds in kinds_for.items():
            if field in seat and seat["kind"] not in kinds:
                raise ValidationError(Message("only_for", kinds=kinds), field)

    @post_load
    def as_seat(self, seat: dict[str, Any], **_: Any) -> Seat:
        return (
            bot(seat.get("level", DEFAULT_LEVEL), seat.get("name")) if seat["kind"] == "bot" else Seat(**seat)
        )


class HeldCardsRequest(Request):
    cards = Items(CardText(), 13, 13, "One seat's cards.", required=True)

    @post_load
    def as_cards(self, held: dict[str, Cards], **_: Any) -> Cards:
        return held["cards"]


class DealRequest(Request):
    hands = Items(nested(HeldCardsRequest), 4, 4, "By seat.", required=True)

    @post_load
    def as_deal(self, deal: dict[str, Deal], **_: Any) -> Deal:
        return deal["hands"]


class NewGame(NamedTuple):
    seats: tuple[Seat, ...]
    deals: tuple[Deal, ...]
    setup: Setup


class CreateGameRequest(Request):
    seats = Items(nested(SeatRequest), 4, 4, "Seats 0 and 2 play 1 and 3. Unless set, you and three bots.")
    rules = nested(RulesRequest)
    visibility = choice(get_args(Visibility), "Anyone can read a public table, and join it by its id.")
    turn_seconds = whole(
        1, 7 * 24 * 3600, "The time for a move, after which a bot makes it. No clock unless set."
    )
    bot_delay_ms = whole(0, 60_000, "How long a bot waits before it moves; 0 unless set.")
    assistance = Flag("False turns off hints and chosen autopilot, for ranked play.")
    metadata = Metadata("Yours to use, up to 2 KiB of JSON. Shown to anyone with a credential for the game.")
    deals = Items(nested(DealRequest), 0, 100, "Fixes the cards of the first hands. Later ones are shuffled.")

    @post_load
    def as_new_game(self, game: dict[str, Any], **_: Any) -> NewGame:
        return NewGame(game.pop("seats", _YOU_AND_THREE_BOTS), game.pop("deals", ()), Setup(**game))


class MoveRequest(Request):
    expected_version = whole(
        0, MAX_VERSION, "Refuse with `stale_version` unless the game is at this version."
    )


class BidRequest(MoveRequest):
    bid = whole(0, 13, "Tricks to take; 0 is nil.", required=True)


class PlayRequest(MoveRequest):
    card = CardText(required=True)


class BlindNilRequest(MoveRequest):
    accept = Flag("True bids nil unseen; false shows your cards, and you then bid.", required=True)


class PassRequest(MoveRequest):
    cards = Items(CardText(), 1, 4, "As many different cards as `rules.blind_nil_pass`.", required=True)


class AutopilotRequest(Request):
    enabled = Flag("Whether a bot plays the seat.", required=True)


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

    @post_load
    def as_wish(self, body: dict[str, Any], **_: Any) -> QuickMatch:
        return QuickMatch(self.take_player(body), **body)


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
    bids = Items(whole(0, 13), 4, 4, "By seat.", required=True)
    tricks = Items(whole(0, 13), 4, 4, "By seat; 13 in all.", required=True)
    rules = nested(RulesRequest)
    bags = Items(whole(0, 19), 2, 2, "What each team carries into the hand.")
    blind_seats = Items(whole(0, 3), 0, 2, "The seats whose nil was blind.")
