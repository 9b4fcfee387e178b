"""The house rules as a request sends them: a preset, and any of the options of `Rules`."""

from collections import defaultdict
from typing import Any, get_args

from marshmallow import ValidationError, fields, post_load

from spades.api.schemas.fields import Flag, Message, Request, choice, whole
from spades.rules.options import OPTIONS, Rules
from spades.rules.presets import PRESETS, resolve
from spades.rules.refusals import Invalid
from spades.rules.traits import Option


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


def _field(option: Option) -> fields.Field[Any]:
    if option.range:
        return whole(*option.range, option.about)
    if option.kind is bool:
        return Flag(option.about)
    return choice(get_args(option.kind) or tuple(PRESETS), option.about)


RulesRequest: Any = _Resolving.from_dict(
    {name: _field(option) for name, option in OPTIONS.items()}, name="RulesRequest"
)
