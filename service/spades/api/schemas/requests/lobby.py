"""The bodies that find a seat, or arrange who sits where."""

from typing import Any, ClassVar, get_args

from marshmallow import ValidationError, post_load, validates_schema

from spades.api.schemas.fields import Flag, Items, Message, Request, choice, nested, opaque, text, whole
from spades.api.schemas.requests import common
from spades.api.schemas.requests.common import OccupantRequest, SkillRequest
from spades.api.schemas.rules import RulesRequest
from spades.table.lobby.matching import Searcher
from spades.table.seat import Kind, Level, Person
from spades.table.setup import Setup
from spades.table.table import GAME_ID_PATTERN
from spades.usecases.seating.joining import Join
from spades.usecases.seating.matchmaking import QUICK_MATCH_TURN_SECONDS, QuickMatch


class RematchRequest(Request):
    entropy = common.ENTROPY


class NewcomerRequest(Request):
    entropy = common.ENTROPY
    name = common.NAME
    external_id = common.person_id()

    @staticmethod
    def take_player(body: dict[str, Any]) -> Person:
        return Person(**{field: body.pop(field, None) for field in ("name", "external_id", "entropy")})


class JoinRequest(NewcomerRequest):
    invite_code = text(32, "Case, dashes and spaces don't matter.")
    game_id = opaque(GAME_ID_PATTERN, "game_id", "For a public game, in place of `invite_code`.")
    seat = whole(0, 3, "The lowest open seat unless set; after the deal, one that your `name` has left.")
    supports = Items(
        text(32, "One of a table's `needs`. An unknown one is ignored."),
        0,
        32,
        "The `needs` that your client can play. A table that needs more is refused.",
    )

    @validates_schema
    def names_one_table(self, join: dict[str, Any], **_: Any) -> None:
        if ("invite_code" in join) == ("game_id" in join):
            raise ValidationError(Message("code_or_id"), "invite_code")

    @post_load
    def as_join(self, body: dict[str, Any], **_: Any) -> Join:
        return Join(self.take_player(body), **body)


class QuickMatchRequest(NewcomerRequest):
    rules = nested(RulesRequest)
    bots_after_seconds = whole(
        0,
        3600,
        "Fill the open seats with bots after this long. Never, unless set. All at a table sent the same.",
    )
    pool = text(64, "Any label, such as a skill band. You are seated only with others who sent the same.")
    turn_seconds = common.clock(str(QUICK_MATCH_TURN_SECONDS))
    bot_delay_ms = common.BOT_DELAY_MS
    assistance = common.ASSISTANCE
    rematch = common.REMATCH
    party = text(
        64, "A secret that two friends have chosen. Their two searches sit as partners.", shortest=16
    )
    drop_in = Flag("True takes a bot's seat in a running game of these terms, or else opens yours to others.")
    away_seconds = whole(
        15, 3600, "Before the deal, give the seat up once it has not been connected for this long."
    )
    bank_seconds = common.BANK_SECONDS
    game_seconds = common.GAME_SECONDS
    bot_strength = common.strength_of_a_bot("Of the bots that fill the table, which are `normal` unless set.")
    signals = common.SIGNALS
    avoid = Items(
        text(128, "An `external_id`."),
        0,
        100,
        "Those whom this player must not meet, such as people that they have blocked. Needs an API key.",
    )

    @validates_schema
    def terms_agree(self, wish: dict[str, Any], **_: Any) -> None:
        if "party" in wish and "rules" in wish and wish["rules"].variant != "partnership":
            raise ValidationError(Message("party_needs_partners"), "party")
        if wish.get("drop_in") and wish.get("assistance") is False:
            raise ValidationError({field: [Message("ranked_drop_in")] for field in ("drop_in", "assistance")})

    @post_load
    def as_wish(self, body: dict[str, Any], **_: Any) -> QuickMatch:
        person, avoid = self.take_player(body), body.pop("avoid", ())
        own = {field: body.pop(field, None) for field in ("bots_after_seconds", "away_seconds", "party")}
        body.setdefault("turn_seconds", QUICK_MATCH_TURN_SECONDS)
        setup = Setup(late_join=body.pop("drop_in", False), pool_label=body.pop("pool", None), **body)
        return QuickMatch(Searcher(person, avoid=avoid, **own), setup)


class ReplaceRequest(OccupantRequest):
    kind = choice(("human", "bot"), "Who takes the seat. A human's token goes to you.", True)
    name = common.NAME
    level = common.BOT_LEVEL
    external_id = common.person_id()
    kinds_for: ClassVar = {"level": ("bot",), "strength": ("bot",), "external_id": ("human",)}
    if_kind = choice(
        get_args(Kind), "Refuse with `seat_taken` unless the seat's present occupant is of this kind."
    )
    strength = common.strength_of_a_bot()
    external = common.EXTERNAL

    @post_load
    def as_seat(self, seat: dict[str, Any], **_: Any) -> Any:
        if_kind = seat.pop("if_kind", None)
        return {"player": super().as_seat(seat), "if_kind": if_kind}


class SwapRequest(Request):
    seats = Items(whole(0, 3), 2, 2, "The two seats whose occupants change places.", required=True)

    @validates_schema
    def seats_differ(self, swap: dict[str, Any], **_: Any) -> None:
        if len(set(swap["seats"])) < 2:
            raise ValidationError(Message("different"), "seats")


class StartRequest(SkillRequest):
    level = choice(get_args(Level), "That of the bots that fill the open seats; `normal` unless set.")
    strength = common.strength_of_a_bot()
    partner_strength = common.strength_of_a_bot("That of any of those bots whose partner is a person.")
