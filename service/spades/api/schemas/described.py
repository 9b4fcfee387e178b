"""Fields for describing answers. A set that can grow is a string, as a new enum value breaks clients."""

from collections.abc import Iterable
from typing import Any

from marshmallow import EXCLUDE, Schema, fields


class Described(Schema):
    class Meta:
        # Otherwise the spec forbids further fields, and adding one would break generated clients.
        unknown = EXCLUDE


def text(about: str = "", required: bool = True, values: Iterable[str] = ()) -> fields.String:
    if listed := ", ".join(f"`{value}`" for value in values):
        about = f"{about} One of {listed}; more may be added.".strip()
    return fields.String(**_options(about, required))


def integer(about: str = "", required: bool = True) -> fields.Integer:
    return fields.Integer(**_options(about, required))


def flag(about: str, required: bool = True) -> fields.Boolean:
    return fields.Boolean(**_options(about, required))


def moment(about: str, required: bool = True) -> fields.DateTime:
    return fields.DateTime(**_options(about, required))


def card() -> fields.String:
    return text("Rank and suit, such as `AS`, `TD` or `2C`; or a joker, `BJ` or `LJ`.")


def one(schema: type[Schema], required: bool = True) -> fields.Nested:
    return fields.Nested(schema, required=required)


def many(item: type[Schema] | fields.Field[Any], about: str, required: bool = True) -> fields.List[Any]:
    return fields.List(item if isinstance(item, fields.Field) else one(item), **_options(about, required))


def _options(about: str, required: bool) -> dict[str, Any]:
    return {"required": required, "metadata": {"description": about} if about else {}}
