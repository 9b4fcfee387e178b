"""The one schema of all events, since a `oneOf` breaks generated clients."""

from typing import Annotated, Any, get_type_hints

from spades.api.schemas.derived import one_of, schema_from
from spades.table.events import event_types
from spades.table.responses.times import Moment

# Generated constructors take their order from the spec, so a new field goes at the end.
_FIELDS = (
    *("seat", "bid", "card", "accept", "count", "enabled", "seats", "hand_number", "first_seat"),
    *("teams", "winners", "reason", "rematch_id", "by", "undone_version", "seconds", "team", "points"),
)


def _optional(field: str) -> Any:
    kinds = [kind for kind in event_types() if field in kind.__struct_fields__]
    names = ", ".join(f"`{kind.type}`" for kind in kinds)
    return Annotated[get_type_hints(kinds[0])[field] | None, f"In {names}."]


GameEvent = schema_from(
    "GameEvent",
    {
        "version": Annotated[int, "1, 2, 3 … with no gap."],
        "type": Annotated[
            str, one_of("Ignore a type that you don't know.", (kind.type for kind in event_types()))
        ],
        "at": Annotated[Moment, "When it happened."],
        **{field: _optional(field) for field in _FIELDS},
    },
)
