"""What several request bodies share."""

from typing import Any, ClassVar, get_args

from marshmallow import ValidationError, fields, post_load, validates_schema

from spades.api.schemas.fields import Flag, Items, Message, Request, choice, text, whole
from spades.table.seat import DEFAULT_LEVEL, STRONGEST, WEAKEST, Bot, Level, Open, Person, Seat

MAX_VERSION = 2**31 - 1
WEEK_SECONDS = 7 * 24 * 3600
# The widest that any variant allows. Whether a figure fits its own variant is checked with the rules.
FEWEST_SEATS, MOST_SEATS, FEWEST_CARDS, MOST_CARDS = 3, 4, 13, 17

# Each schema makes its own copy of a field.
NAME = text(40, "What the others see. Any script, emoji too.")
BOT_LEVEL = choice(get_args(Level), "How well a bot plays; `normal` unless set.")
BANK_SECONDS = whole(1, 3600, "Each person's reserve for the whole game, spent once a turn's own time is up.")
GAME_SECONDS = whole(60, 86_400, "The first hand to finish this long after the deal is the last.")
BOT_DELAY_MS = whole(0, 60_000, "How long a bot waits before it moves; 0 unless set.")
ASSISTANCE = Flag("False turns off hints, claims and chosen autopilot, for ranked play.")
REMATCH = Flag("False refuses a rematch of this game.")
SIGNALS = Flag("False refuses signals at this table.")
EXTERNAL = Flag("True gives you a token for this bot, so that your own program can play it.")
ENTROPY = text(64, "Any text, mixed into every shuffle. Everyone can see it.")


def strength_of_a_bot(about: str = "In place of `level`, on a finer scale.") -> fields.Integer:
    return whole(WEAKEST, STRONGEST, f"{about} 1 is `easy`, 4 is near `normal`, and 11 is `expert`.")


def person_id(required: bool = False) -> fields.String:
    return text(128, "Your own id for this person. Only an API key may send it.", required)


def clock(default: str) -> fields.Integer:
    return whole(1, WEEK_SECONDS, f"The time for a move, after which a bot makes it. {default} unless set.")


def trick_count(about: str = "", required: bool = False) -> fields.Integer:
    """The variant is not known yet, so the message gives the range of each."""
    return whole(0, MOST_CARDS, about, required, Message("tricks", usual=FEWEST_CARDS, most=MOST_CARDS))


def by_seat(item: fields.Field[Any], about: str, required: bool = False) -> Items:
    return Items(item, FEWEST_SEATS, MOST_SEATS, about, required)


class SkillRequest(Request):
    @validates_schema
    def names_one_skill(self, body: dict[str, Any], **_: Any) -> None:
        if "level" in body and "strength" in body:
            raise ValidationError(Message("level_or_strength"), "strength")


class OccupantRequest(SkillRequest):
    """What a seat and a replacement share."""

    kinds_for: ClassVar = {
        "name": ("human", "bot"),
        "level": ("bot",),
        "strength": ("bot",),
        "external_id": ("human", "open"),
        "entropy": ("human",),
    }

    @validates_schema
    def fields_suit_the_kind(self, seat: dict[str, Any], **_: Any) -> None:
        if seat.get("external") and seat["kind"] != "bot":
            raise ValidationError(Message("only_for", kinds=("bot",)), "external")
        for field, kinds in self.kinds_for.items():
            is_for_own_bot = field == "external_id" and seat.get("external")
            if field in seat and seat["kind"] not in kinds and not is_for_own_bot:
                raise ValidationError(Message("only_for", kinds=kinds), field)

    @post_load
    def as_seat(self, seat: dict[str, Any], **_: Any) -> Seat:
        external = seat.pop("external", False)
        match seat.pop("kind"):
            case "bot":
                skill = seat.get("strength") or seat.get("level", DEFAULT_LEVEL)
                return Bot(seat.get("name"), seat.get("external_id"), skill=skill, external=external)
            case "open":
                return Open(**seat, reserved="external_id" in seat)
        return Person(**seat)
