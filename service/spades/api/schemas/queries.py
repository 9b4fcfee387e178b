"""Query strings, and the header that resumes a stream."""

from typing import Any, get_args

from marshmallow import EXCLUDE, ValidationError, fields, post_load, validates_schema

from spades.api.schemas.fields import Digits, Message, Milliseconds, Request, choice, opaque, switch, text
from spades.api.schemas.requests.common import MAX_VERSION
from spades.rules.options import VariantName
from spades.rules.traits import Need
from spades.table.lobby.listings import ACTIVE, PLACE_PATTERN
from spades.table.table import Status

MAX_WAIT_SECONDS = 30


class Statuses(fields.String):
    """One string in the spec, as released clients have it, that may yet be sent more than once."""

    is_multiple = True

    def __init__(self, about: str) -> None:
        choices = (*get_args(Status), "active")
        super().__init__(metadata={"description": about, "enum": list(choices)})
        self._one = choice(choices, about)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        asked = frozenset(map(self._one.deserialize, value))
        return asked - {"active"} | ACTIVE if "active" in asked else asked


class Names(fields.String):
    """Between commas. One that is not known is ignored, as an unknown parameter is."""

    def __init__(self, known: tuple[str, ...], about: str, data_key: str | None = None) -> None:
        super().__init__(data_key=data_key, metadata={"description": about})
        self._known = known

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return frozenset(value.replace(",", " ").split()).intersection(self._known)


def _supports(what: str) -> Names:
    return Names(get_args(Need), f"The `needs` that your client can play, such as `solo,blind_bid`. {what}")


_PRESENCE = switch(
    "With an API key and a `seat`: `false` keeps this from counting as that player being connected."
)


class Query(Request):
    class Meta:
        unknown = EXCLUDE


class SeatQuery(Query):
    seat = Digits(0, 3, "With an API key: the human seat to act for.")


class SocketQuery(SeatQuery):
    presence = _PRESENCE
    updates = choice(("whole", "brief"), "With `brief`, bids, cards and tricks come without a view.")


class ViewQuery(SeatQuery):
    wait = Digits(
        0, MAX_WAIT_SECONDS, "Hold up to this many seconds, until it is your turn or the game is over."
    )
    after = Digits(0, MAX_VERSION, "With `wait`: hold until `version` is past this instead.")
    presence = _PRESENCE


class LeaveQuery(SeatQuery):
    if_waiting = switch("`true` keeps the seat, and gets `wrong_phase`, if the cards have been dealt.")


class WhyQuery(SeatQuery):
    extras = Names(
        ("why",), "`why` adds each reason as a code and values, to put into your own words.", "with"
    )


class HintQuery(WhyQuery):
    level = choice(("normal", "expert"), "Which bot to ask; `normal` unless set.")


class ReviewQuery(WhyQuery):
    wait = Digits(0, MAX_WAIT_SECONDS, "Hold up to this many seconds, until the review is ready.")


class StreamQuery(SeatQuery):
    after = Digits(0, MAX_VERSION, "Resume after this version. The `Last-Event-ID` header comes first.")
    extras = Names(
        ("presence", "signals"),
        "`presence`, `signals` or `presence,signals`: adds events named `presence` and `signal`.",
        "with",
    )
    presence = _PRESENCE


class EventsQuery(Query):
    after = Digits(0, MAX_VERSION, "The last version that you have; 0 unless set.")
    limit = Digits(1, 1000, "How many events at most; 200 unless set.")
    wait = Digits(0, MAX_WAIT_SECONDS, "Hold up to this many seconds, until there is an event.")


class RemovalQuery(Query):
    version = Digits(
        0, MAX_VERSION, "Refuse with `stale_version` if the seat has changed hands since this version."
    )


class RecordQuery(Query):
    extras = Names(("events",), "`events` adds the log, which says who made each move and when.", "with")


class PresetsQuery(Query):
    supports = _supports("No preset that needs more is listed.")
    variant = choice(
        get_args(VariantName), "Gives each preset as it is played in this variant, and none that can't be."
    )


class GamesQuery(Query):
    status = Statuses("Only games with this status; `active` is any but `finished`. Repeat it for several.")
    external_id = text(
        128, "Only games that this person has a seat or a reservation in, or left after the deal."
    )
    finished_after = Milliseconds("Only games finished after this time, the earliest first.")
    cursor = opaque(PLACE_PATTERN, "cursor", "The `next_cursor` of the page before.")
    limit = Digits(1, 200, "How many games at most; 50 unless set.")
    awaiting = text(128, "Only games where it is the turn of the person with this `external_id`.")
    invite_code = text(32, "Only the game with this invite code.")
    variant = choice(
        get_args(VariantName),
        "Only games of this variant. It counts as supporting `solo`, `three_player` and `nil_pass`.",
    )
    supports = _supports("The public list has no table that needs more.")
    group = text(64, "Only games with this `group`.")
    pool = text(64, "Only games that quick match opened for this `pool`.")

    @validates_schema
    def filters_agree(self, query: dict[str, Any], **_: Any) -> None:
        if "finished_after" in query and query.get("status", {"finished"}) != {"finished"}:
            raise ValidationError(Message("finished_only"), "finished_after")

    @post_load
    def as_search_fields(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "finished_after" in query:
            query["status"] = frozenset({"finished"})
        renamed = {"status": "statuses", "pool": "pool_label"}
        return {renamed.get(name, name): value for name, value in query.items()}


ResumeHeader = Query.from_dict({"Last-Event-ID": Digits(0, MAX_VERSION)})
