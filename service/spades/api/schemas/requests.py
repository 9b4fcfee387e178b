"""Request bodies and query strings."""

from typing import Any, get_args

from marshmallow import EXCLUDE, validates_schema

from spades.api.schemas.fields import (
    CardText,
    Choice,
    Digits,
    Flag,
    Items,
    Metadata,
    Moment,
    Opaque,
    Request,
    Text,
    Whole,
    nested,
    refuse,
)
from spades.api.schemas.rules import RulesRequest
from spades.store.ids import GAME_ID_PATTERN
from spades.store.index import PLACE_PATTERN
from spades.table.seat import Level
from spades.table.table import Status

MAX_VERSION = 2**31 - 1
MAX_WAIT_SECONDS = 30


def _name() -> Text:
    return Text(40, "What the others see. Any script, emoji too.")


def _external_id(required: bool = False) -> Text:
    return Text(128, "Your own id for this person. Only an API key may send it.", required)


def _entropy() -> Text:
    return Text(64, "Any text, mixed into every shuffle. Everyone can see it.")


class EmptyRequest(Request):
    pass


class SeatRequest(Request):
    kind = Choice(
        ("human", "bot", "open"), "A human's token goes to you; an open seat waits for a join.", True
    )
    name = _name()
    level = Choice(get_args(Level), "A bot's strength; `normal` unless set.")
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
                raise refuse("only_for", field, kinds=kinds)


class HeldCardsRequest(Request):
    cards = Items(CardText(), 13, 13, "One seat's cards.", required=True)


class DealRequest(Request):
    hands = Items(nested(HeldCardsRequest), 4, 4, "By seat.", required=True)


class CreateGameRequest(Request):
    seats = Items(nested(SeatRequest), 4, 4, "Seats 0 and 2 play 1 and 3. Unless set, you and three bots.")
    rules = nested(RulesRequest)
    visibility = Choice(("private", "public"), "Anyone can read a public table, and join it by its id.")
    turn_seconds = Whole(
        1, 7 * 24 * 3600, "The time for a move, after which a bot makes it. No clock unless set."
    )
    bot_delay_ms = Whole(0, 60_000, "How long a bot waits before it moves; 0 unless set.")
    assistance = Flag("False turns off hints and chosen autopilot, for ranked play.")
    metadata = Metadata("Yours to use, up to 2 KiB of JSON. Shown to anyone with a credential for the game.")
    deals = Items(nested(DealRequest), 0, 100, "Fixes the cards of the first hands. Later ones are shuffled.")


class MoveRequest(Request):
    expected_version = Whole(
        0, MAX_VERSION, "Refuse with `stale_version` unless the game is at this version."
    )


class BidRequest(MoveRequest):
    bid = Whole(0, 13, "Tricks to take; 0 is nil.", required=True)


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


class JoinRequest(NewcomerRequest):
    invite_code = Text(32, "Case, dashes and spaces don't matter.")
    game_id = Opaque(GAME_ID_PATTERN, "game_id", "For a public game, in place of `invite_code`.")
    seat = Whole(0, 3, "The lowest open seat unless set.")

    @validates_schema
    def names_one_table(self, join: dict[str, Any], **_: Any) -> None:
        if ("invite_code" in join) == ("game_id" in join):
            raise refuse("code_or_id", "invite_code")


class QuickMatchRequest(NewcomerRequest):
    rules = nested(RulesRequest)
    bots_after_seconds = Whole(0, 3600, "Fill the open seats with bots after this long. Never, unless set.")


class SwapRequest(Request):
    seats = Items(Whole(0, 3), 2, 2, "The two seats whose occupants change places.", required=True)

    @validates_schema
    def seats_differ(self, swap: dict[str, Any], **_: Any) -> None:
        if len(set(swap["seats"])) < 2:
            raise refuse("different", "seats")


class StartRequest(Request):
    level = Choice(get_args(Level), "The strength of the bots that fill the open seats; `normal` unless set.")


class ErasureRequest(Request):
    external_id = _external_id(required=True)


class ScoreRequest(Request):
    bids = Items(Whole(0, 13), 4, 4, "By seat.", required=True)
    tricks = Items(Whole(0, 13), 4, 4, "By seat; 13 in all.", required=True)
    rules = nested(RulesRequest)
    bags = Items(Whole(0, 19), 2, 2, "What each team carries into the hand.")
    blind_seats = Items(Whole(0, 3), 0, 2, "The seats whose nil was blind.")


class Query(Request):
    class Meta:
        unknown = EXCLUDE


class SeatQuery(Query):
    seat = Digits(0, 3, "With an API key: the human seat to act for.")


class ViewQuery(SeatQuery):
    wait = Digits(
        0, MAX_WAIT_SECONDS, "Hold up to this many seconds, until it is your turn or the game is over."
    )
    after = Digits(0, MAX_VERSION, "With `wait`: hold until `version` is past this instead.")


class StreamQuery(SeatQuery):
    after = Digits(0, MAX_VERSION, "Resume after this version. The `Last-Event-ID` header comes first.")


class EventsQuery(Query):
    after = Digits(0, MAX_VERSION, "The last version that you have; 0 unless set.")
    limit = Digits(1, 1000, "How many events at most; 200 unless set.")
    wait = Digits(0, MAX_WAIT_SECONDS, "Hold up to this many seconds, until there is an event.")


class GamesQuery(Query):
    status = Choice(get_args(Status), "Only games with this status.")
    external_id = Text(128, "Only games that this person has a seat in, or left after the deal.")
    finished_after = Moment("Only games finished after this time, the earliest first.")
    cursor = Opaque(PLACE_PATTERN, "cursor", "The `next_cursor` of the page before.")
    limit = Digits(1, 200, "How many games at most; 50 unless set.")

    @validates_schema
    def filters_agree(self, query: dict[str, Any], **_: Any) -> None:
        if "finished_after" in query and query.get("status", "finished") != "finished":
            raise refuse("finished_only", "finished_after")
