"""The bots by level and by strength, as the worker calls on them. `normal` covers for one that can't move."""

import logging
import math
import time
from collections.abc import Callable

from spades.bots import easy, normal, strengths
from spades.bots.arena.match import Player, play_game
from spades.bots.normal.last_hand import instead_of
from spades.bots.position import Position
from spades.rules.moves import Move
from spades.rules.options import Rules
from spades.table.seat import Skill, searches

_log = logging.getLogger(__name__)

# A search takes milliseconds, so only a starved process gets here.
OVERRUN_SECONDS = 1.0


class Roster:
    """Any number of threads may choose at once. `on_fallback` is told "error" or "overrun".

    A roster that is not `timed` never overruns, so its moves don't depend on the machine's speed.
    """

    def __init__(self, on_fallback: Callable[[str], None], *, timed: bool = True) -> None:
        self._on_fallback, self._timed = on_fallback, timed
        self._search: Callable[[Position, float, float], Move] | None = None
        self._warmed_up = False

    def warm_up(self) -> None:
        """Compiles the expert's kernel, or loads it from the cache. It never raises."""
        try:
            from spades.bots.expert.search import choose

            # numba compiles on the first call, and one opening bid runs the whole kernel.
            opener = Player(lambda position: choose(position, math.inf))
            next(play_game(Rules(), "warm-up", [opener] * 4))
            self._search = choose
        except Exception:
            _log.exception("The expert bot could not start, so the normal bot will cover for it")
        self._warmed_up = True

    def is_ready(self, skill: Skill) -> bool:
        return not searches(skill) or self._warmed_up

    def choose(self, skill: Skill, position: Position) -> Move:
        if not searches(skill):
            return easy.choose(position) if skill == "easy" else normal.advise(position).move
        effort = strengths.effort_of(skill, position)
        move = easy.choose(position) if effort is None else self._experts_move(position, effort)
        if move is None:
            return normal.advise(position).move
        if not effort and int(skill) >= strengths.MINDS_THE_SCORE and (better := instead_of(position, move)):
            return better.move
        return move

    def _experts_move(self, position: Position, effort: float) -> Move | None:
        try:
            if self._search:
                deadline = time.monotonic() + OVERRUN_SECONDS if self._timed else math.inf
                return self._search(position, deadline, effort)
        except TimeoutError:
            self._on_fallback("overrun")
            return None
        except Exception:
            _log.exception("The expert bot failed, so the normal bot makes this move")
        self._on_fallback("error")
        return None
