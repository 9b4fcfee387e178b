"""The names of quick-match pools. No release may change one, or an upgrade would strand those who wait."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from spades.store.ids import digest
from spades.table.table import Setup

# How many fields each had then. One that was added since counts only where it is not at its default.
_RULES_OF_1_0, _RULES_OF_1_1, _SETUP_OF_1_1 = 20, 23, 15


def pool_name(setup: Setup, key_name: str | None, label: str | None, bots_may_come: bool) -> str:
    rules = _fields(setup.rules, _RULES_OF_1_0)
    is_all_that_1_0_took = setup == Setup(setup.rules, turn_seconds=60) and len(rules) == _RULES_OF_1_0
    if is_all_that_1_0_took and not label and not bots_may_come:
        return digest("pool", rules, key_name)
    terms = _fields(setup, _SETUP_OF_1_1) | {"rules": _fields(setup.rules, _RULES_OF_1_1)}
    return digest("pool", terms, key_name, label, bots_may_come)


def _fields(value: Struct, always: int) -> dict[str, Any]:
    fields = enumerate(zip(value.__struct_fields__, astuple(value), astuple(type(value)()), strict=True))
    return {name: own for place, (name, own, default) in fields if place < always or own != default}
