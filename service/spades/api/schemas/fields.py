"""Strict fields for requests. Their errors are Faults, which are put into words in the caller's language."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from marshmallow import RAISE, Schema, ValidationError, fields

from spades.rules.cards import NotACard, parse_card
from spades.rules.refusals import Fault, Invalid
from spades.table.times import milliseconds

MAX_METADATA_BYTES = 2048
# Control characters, line separators, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+ -]\d\d:\d\d)", re.ASCII)
_MESSAGES: dict[str, Any] = {
    "required": [Fault("", "required")],
    "null": [Fault("", "null")],
    "unknown": [Fault("", "unknown")],
    "type": [Fault("", "object")],
}


def refuse(why: str, field: str = "_schema", **facts: Any) -> ValidationError:
    return ValidationError([Fault("", why, facts)], field)


class Request(Schema):
    class Meta:
        unknown = RAISE

    error_messages = _MESSAGES

    def checked(self, document: Any) -> dict[str, Any]:
        try:
            loaded: dict[str, Any] = self.load(document)
        except ValidationError as error:
            raise Invalid(*_faults(error.messages, ())) from None
        return loaded


def _faults(messages: Any, path: tuple[str, ...]) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else (*path, str(name)[:64]))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield Fault(".".join(path) or "body", messages.why, messages.facts)


def _options(about: str, required: bool, **spec: Any) -> dict[str, Any]:
    described = {"description": about} if about else {}
    return {"required": required, "error_messages": _MESSAGES, "metadata": described | spec}


class Whole(fields.Integer):
    def __init__(self, low: int, high: int, about: str = "", required: bool = False) -> None:
        super().__init__(**_options(about, required, minimum=low, maximum=high))
        self.low, self.high = low, high

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is not int or not self.low <= value <= self.high:
            raise refuse("integer", low=self.low, high=self.high)
        return value


class Digits(Whole):
    """A whole number in a query string or a header."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        return super()._deserialize(int(value) if re.fullmatch("[0-9]{1,18}", value) else None)


class Flag(fields.Boolean):
    def __init__(self, about: str, required: bool = False) -> None:
        super().__init__(**_options(about, required))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise refuse("boolean")
        return value


class Text(fields.String):
    def __init__(self, limit: int, about: str, required: bool = False) -> None:
        super().__init__(**_options(about, required, minLength=1, maxLength=limit))
        self.limit = limit

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if (
            not isinstance(value, str)
            or not value.strip()
            or len(value) > self.limit
            or _UNPRINTABLE.search(value)
        ):
            raise refuse("text", limit=self.limit)
        return value


class Opaque(fields.String):
    """Text that the service gave out, and that must come back unchanged."""

    def __init__(self, pattern: str, why: str, about: str) -> None:
        super().__init__(**_options(about, False))
        self.pattern, self.why = pattern, why

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(self.pattern, value):
            raise refuse(self.why)
        return value


class Choice(fields.String):
    def __init__(self, choices: Sequence[str], about: str, required: bool = False) -> None:
        super().__init__(**_options(about, required, enum=list(choices)))
        self.choices = tuple(choices)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if value not in self.choices:
            raise refuse("choice", choices=self.choices)
        return str(value)


class CardText(fields.String):
    def __init__(self, required: bool = False) -> None:
        about = "A card: `AS`, `TD`, `2C`, `BJ`. What people type works too: `as`, `10D`, `SA`, `A♠`."
        super().__init__(**_options(about, required, example="AS"))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        try:
            return parse_card(value if isinstance(value, str) else "")
        except NotACard:
            raise refuse("card") from None


class Moment(fields.String):
    def __init__(self, about: str) -> None:
        super().__init__(**_options(about, False, format="date-time"))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            if _RFC_3339.fullmatch(value):
                # The + of an offset arrives as a space if the client didn't escape it.
                return milliseconds(datetime.fromisoformat(value.upper().replace(" ", "+")))
        except ValueError:
            pass
        raise refuse("time")


class Metadata(fields.Dict):
    """Loads as JSON text."""

    def __init__(self, about: str) -> None:
        super().__init__(**_options(about, False))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        text = msgspec.json.encode(value)
        if not isinstance(value, dict) or len(text) > MAX_METADATA_BYTES:
            raise refuse("metadata", limit=MAX_METADATA_BYTES)
        return text.decode()


class Items(fields.List[Any]):
    def __init__(
        self, inner: fields.Field[Any], low: int, high: int, about: str, required: bool = False
    ) -> None:
        super().__init__(inner, **_options(about, required, minItems=low, maxItems=high))
        self.low, self.high = low, high

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise refuse("list")
        if self.low == self.high != len(value):
            raise refuse("list_exact", count=self.low)
        if not self.low <= len(value) <= self.high:
            raise refuse("list_size", low=self.low, high=self.high)
        return super()._deserialize(value, *args, **kwargs)


def nested(schema: type[Request]) -> fields.Nested:
    return fields.Nested(schema, error_messages=_MESSAGES)
