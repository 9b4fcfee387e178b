"""The marshmallow schema of an answer, made from the annotated fields of its model."""

from collections.abc import Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from marshmallow import EXCLUDE, Schema, fields

from spades.rules.ending import Outcome
from spades.rules.options import Rules
from spades.rules.presets import PRESETS
from spades.rules.scoring import HandPoints, ScoreLine
from spades.rules.sheet import SheetLine
from spades.rules.start_position import StartPosition
from spades.table.records.record import Record
from spades.table.responses.models import RulesModel, TableModel
from spades.table.responses.times import Moment

# In the spec a model has its class's name, less `Model`, but for these. SwiftUI and Flutter have a `Table`.
_NAMES: dict[type, str] = {
    TableModel: "GameTable",
    Record: "GameRecord",
    StartPosition: "RecordStart",
    Outcome: "RecordResult",
    SheetLine: "ScoredHand",
    HandPoints: "ScoreLine",
    ScoreLine: "RunningScoreLine",
}
_FIELDS: dict[Any, type[fields.Field[Any]]] = {
    int: fields.Integer,
    float: fields.Float,
    bool: fields.Boolean,
    str: fields.String,
    Moment: fields.DateTime,
    msgspec.Raw: fields.Dict,
}


class AnswerSchema(Schema):
    class Meta:
        # Otherwise the spec forbids further fields, and adding one would break generated clients.
        unknown = EXCLUDE

    def dump(self, obj: Any, *, many: bool | None = None) -> Any:
        """A model has exactly its schema's fields, so msgspec can encode it as it is."""
        return obj


@cache
def schema_of(*models: type, name: str = "") -> type[Schema]:
    """Of the object that has the fields of all these models."""
    hints = {
        key: hint for model in models for key, hint in get_type_hints(model, include_extras=True).items()
    }
    return schema_from(name or _NAMES.get(models[0]) or models[0].__name__.removesuffix("Model"), hints)


def schema_from(name: str, hints: dict[str, Any]) -> type[Schema]:
    return AnswerSchema.from_dict({key: _field(hint) for key, hint in hints.items()}, name=name)


def one_of(about: str, values: Iterable[str]) -> str:
    """A set that can grow is a string with its values in words, since a new enum value breaks clients."""
    return f"{about} One of {', '.join(f'`{value}`' for value in values)}; more may be added.".strip()


def _field(hint: Any, about: str | None = None, required: bool = True) -> fields.Field[Any]:
    """Of the notes in an `Annotated`, text is the description, and a schema describes pre-encoded JSON."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if isinstance(note := parts[-1], type):
            return fields.Nested(note, required=required)
        return _field(parts[0], note if about is None else about, required)
    if origin in (Union, UnionType):
        (present,) = set(parts) - {NoneType}
        return _field(present, about, required=False)
    if origin is Literal:
        return _field(str, one_of(about or "", parts), required)
    if hint is RulesModel:
        return fields.Nested(_rules_schema(), required=required)
    options: dict[str, Any] = {"required": required, "metadata": {"description": about} if about else {}}
    if origin in (list, tuple):
        return fields.List(_field(parts[0]), **options)
    return _FIELDS[hint](**options) if hint in _FIELDS else fields.Nested(schema_of(hint), required=required)


@cache
def _rules_schema() -> type[Schema]:
    hints = get_type_hints(Rules, include_extras=True)
    return schema_from(
        "Rules", hints | {"preset": Annotated[str, one_of(get_args(hints["preset"])[1], PRESETS)]}
    )
