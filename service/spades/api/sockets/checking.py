"""Checking a client's message against its schema."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, missing

from spades.api.body import decode_json
from spades.api.render import encode
from spades.api.schemas.fields import faults_in
from spades.rules.refusals import Invalid

# Without these, the bids and cards of all the world's games are a few dozen messages.
_EVER_NEW = ("id", "expected_version")
_LONGEST_REMEMBERED = 64


def load(schema: Schema, document: Any) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = schema.load(document)
    except ValidationError as error:
        raise Invalid(*faults_in(error.messages)) from None
    return fields


def load_move(schema: Schema, document: dict[str, Any]) -> dict[str, Any]:
    """As `load`, but what has passed before is not checked again."""
    rest, fields = document.copy(), {}
    with suppress(ValidationError):  # `load` then names every fault
        for name in _EVER_NEW:
            if name in rest or schema.fields[name].required:
                fields[name] = schema.fields[name].deserialize(rest.pop(name, missing))
        if len(text := encode(rest)) <= _LONGEST_REMEMBERED:
            return _load_the_rest(schema, text) | fields
    return load(schema, document)


@lru_cache(maxsize=512)
def _load_the_rest(schema: Schema, text: bytes) -> dict[str, Any]:
    fields: dict[str, Any] = schema.load(decode_json(text), partial=_EVER_NEW)
    return fields
