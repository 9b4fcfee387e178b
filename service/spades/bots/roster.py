"""The bots by level, as the worker calls on them."""

from collections.abc import Callable

from spades.bots import easy, normal
from spades.bots.position import Position
from spades.rules.moves import Move
from spades.table.seat import Level


class Roster:
    def __init__(self, on_fallback: Callable[[str], None]) -> None:
        self._on_fallback = on_fallback
        self._warm = False

    def warm_up(self) -> None:
        self._warm = True

    def is_ready(self, level: Level) -> bool:
        return level != "expert" or self._warm

    def choose(self, level: Level, position: Position) -> Move:
        return easy.choose(position) if level == "easy" else normal.advise(position).move
