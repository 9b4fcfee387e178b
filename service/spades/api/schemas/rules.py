"""The house rules as a request sends them: a preset, and any of the options of `Rules`."""

from collections import defaultdict
from typing import Any, get_args, get_type_hints

from marshmallow import ValidationError, fields, post_load

from spades.api.schemas.fields import Flag, Message, Request, choice, whole
from spades.rules.options import PRESETS, RANGES, Rules, resolve
from spades.rules.refusals import Invalid


class _Resolving(Request):
    @post_load
    def resolved(self, options: dict[str, Any], **_: Any) -> Rules:
        try:
            return resolve(**options)
        except Invalid as invalid:
            messages = defaultdict(list)
            for fault in invalid.faults:
                messages[fault.field.removeprefix("rules.")].append(Message(fault.why, **fault.facts))
            raise ValidationError(messages) from None


def _field(option: str, kind: Any, about: str) -> fields.Field[Any]:
    if option in RANGES:
        return whole(*RANGES[option], about)
    return Flag(about) if kind is bool else choice(get_args(kind) or tuple(PRESETS), about)


RulesRequest: Any = _Resolving.from_dict(
    {
        name: _field(name, *get_args(hint))
        for name, hint in get_type_hints(Rules, include_extras=True).items()
    },
    name="RulesRequest",
)
