"""The fields of requests: marshmallow's own where they are strict enough. Their errors can be translated."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Self

import msgspec
from marshmallow import RAISE, Schema, ValidationError, fields, validate

from spades.rules.cards import NotACard, parse_card
from spades.rules.refusals import Fault, Invalid
from spades.table.responses.times import milliseconds

MAX_METADATA_BYTES = 2048
# Control characters, line separators, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+ -]\d\d:\d\d)", re.ASCII)


class Message(str):
    """An error message to be put into the caller's language later: its name in fields.toml, and its facts."""

    facts: dict[str, Any]

    def __new__(cls, name: str, **facts: Any) -> Self:
        message = super().__new__(cls, name)
        message.facts = facts
        return message

    def format(self, *_: object, **__: object) -> Self:
        return self


def faults_in(messages: Any, path: tuple[str, ...] = ()) -> Iterator[Fault]:
    """Flattens the `messages` of a ValidationError."""
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from faults_in(inner, path if name == "_schema" else (*path, str(name)[:64]))
    elif isinstance(messages, list):
        for inner in messages:
            yield from faults_in(inner, path)
    else:
        yield Fault(".".join(path) or "body", str(messages), messages.facts)


def load(schema: Schema, document: Any) -> Any:
    try:
        return schema.load(document)
    except ValidationError as error:
        raise Invalid(*faults_in(error.messages)) from None


class Request(Schema):
    class Meta:
        unknown = RAISE

    error_messages = {"unknown": Message("unknown"), "type": Message("object")}  # noqa: RUF012


def whole(
    low: int, high: int, about: str = "", required: bool = False, wrong: Message | None = None
) -> fields.Integer:
    wrong = wrong or Message("integer", low=low, high=high)
    within = validate.Range(low, high, error=wrong)
    return fields.Integer(strict=True, validate=within, **_options(wrong, about, required))


def choice(choices: Sequence[str], about: str, required: bool = False) -> fields.String:
    wrong = Message("choice", choices=tuple(choices))
    return fields.String(validate=validate.OneOf(choices, error=wrong), **_options(wrong, about, required))


def text(limit: int, about: str, required: bool = False, shortest: int = 1) -> fields.String:
    wrong = Message("text", shortest=shortest, limit=limit)

    def is_plain(value: str) -> None:
        if not value.strip() or not shortest <= len(value) <= limit or _UNPRINTABLE.search(value):
            raise ValidationError(wrong)

    return fields.String(
        validate=is_plain, **_options(wrong, about, required, minLength=shortest, maxLength=limit)
    )


def opaque(pattern: str, name: str, about: str) -> fields.String:
    """Text, such as an id that the service gave out, whose pattern is kept out of the spec."""
    wrong = Message(name)

    def is_ours(value: str) -> None:
        if not re.fullmatch(pattern, value):
            raise ValidationError(wrong)

    return fields.String(validate=is_ours, **_options(wrong, about))


def matching(pattern: str, name: str, about: str) -> fields.String:
    # In Python `$` would let a line break through.
    wrong = Message(name)
    whole_text = validate.Regexp(rf"^{pattern}(?!\n)$", error=wrong)
    return fields.String(validate=whole_text, **_options(wrong, about, required=True, pattern=f"^{pattern}$"))


def switch(about: str) -> fields.Boolean:
    """A flag in a query string."""
    return fields.Boolean(
        truthy={"true", "True"}, falsy={"false", "False"}, **_options(Message("boolean"), about)
    )


def nested(schema: type[Request]) -> fields.Nested:
    return fields.Nested(schema, **_options(Message("object")))


class Digits(fields.Integer):
    """A whole number in a query string or a header. `Integer` would take ` 5`, `1_0` and `٣` too."""

    def __init__(self, low: int, high: int, about: str = "") -> None:
        wrong = Message("integer", low=low, high=high)
        super().__init__(validate=validate.Range(low, high, error=wrong), **_options(wrong, about))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if not re.fullmatch("[0-9]{1,18}", value):
            raise self.make_error("invalid")
        return int(value)


class Flag(fields.Boolean):
    """`Boolean` would take 1 for true."""

    def __init__(self, about: str, required: bool = False) -> None:
        super().__init__(**_options(Message("boolean"), about, required))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Items(fields.List[Any]):
    """Loads as a tuple. `List` with `Length` would check thousands of items before it counted them."""

    def __init__(
        self, inner: fields.Field[Any], low: int, high: int, about: str, required: bool = False
    ) -> None:
        super().__init__(inner, **_options(Message("list"), about, required, minItems=low, maxItems=high))
        wrong = Message("list_exact", count=low) if low == high else Message("list_size", low=low, high=high)
        self._count = validate.Length(low, high, error=wrong)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, list):
            self._count(value)
        return tuple(super()._deserialize(value, *args, **kwargs))


class CardText(fields.String):
    def __init__(self, required: bool = False) -> None:
        about = "A card: `AS`, `TD`, `2C`, `BJ`. What people type works too: `as`, `10D`, `SA`, `A♠`."
        super().__init__(**_options(Message("card"), about, required, example="AS"))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        try:
            return parse_card(value if isinstance(value, str) else "")
        except NotACard:
            raise self.make_error("invalid") from None


class Milliseconds(fields.String):
    """An RFC 3339 time, loaded as milliseconds since 1970."""

    def __init__(self, about: str) -> None:
        super().__init__(**_options(Message("time"), about, format="date-time"))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            if isinstance(value, str) and _RFC_3339.fullmatch(value):
                # The + of an offset arrives as a space if the client didn't escape it.
                return milliseconds(datetime.fromisoformat(value.upper().replace(" ", "+")))
        except ValueError:
            pass
        raise self.make_error("invalid")


class Metadata(fields.Dict):
    """Loads as JSON text."""

    def __init__(self, about: str) -> None:
        super().__init__(**_options(Message("metadata", limit=MAX_METADATA_BYTES), about))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        encoded = msgspec.json.encode(value)
        if not isinstance(value, dict) or len(encoded) > MAX_METADATA_BYTES:
            raise self.make_error("invalid")
        return encoded.decode()


def _options(invalid: Message, about: str = "", required: bool = False, **spec: Any) -> dict[str, Any]:
    messages = {"invalid": invalid, "required": Message("required"), "null": invalid}
    described = {"description": about} if about else {}
    return {"required": required, "error_messages": messages, "metadata": described | spec}
