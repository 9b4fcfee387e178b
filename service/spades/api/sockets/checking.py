"""Checking a client's move against its schema."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, missing

from spades.api.body import decode_json
from spades.api.render import encode
from spades.api.schemas.fields import load

# Without these, the bids and cards of all the world's games are a few dozen messages.
_EVER_NEW = ("id", "expected_version")
_LONGEST_REMEMBERED = 64


def load_move(schema: Schema, document: dict[str, Any]) -> Any:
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
def _load_the_rest(schema: Schema, text: bytes) -> Any:
    return schema.load(decode_json(text), partial=_EVER_NEW)
