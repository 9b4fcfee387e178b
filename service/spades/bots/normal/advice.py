"""A move with its reason."""

from spades.rules.frozen import Frozen
from spades.rules.moves import Move


class Advice(Frozen):
    """`why` picks a sentence in api/locales/*/hints.toml, and `facts` fill it in."""

    move: Move
    why: str
    facts: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
