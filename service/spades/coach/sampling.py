"""Trials of a position's moves, each time on guesses that have not been used before."""

from collections.abc import Callable, Sequence
from itertools import count, islice

import numpy as np

from spades.bots.expert.kernel.records import Array
from spades.bots.expert.trials import Trials
from spades.bots.position import Position
from spades.rules.moves import Move

# The guesses of one run resemble each other, so errors are taken between runs.
GUESSES_A_RUN = 32
# The search's own seeds are below this, so the expert is never judged on the guesses that it chose by.
FIRST_SEED = 1000

# Called before each run, which takes a few milliseconds at most.
GiveWay = Callable[[], None]


class Sampler:
    def __init__(
        self, position: Position, first_seed: int = FIRST_SEED, give_way: GiveWay = lambda: None
    ) -> None:
        self.position, self.trials = position, Trials(position)
        self._seeds, self._give_way = count(first_seed), give_way

    def run(self, moves: Sequence[Move], runs: int) -> Array:
        """A row for each move, and a column for each guess."""
        outcomes = []
        for seed in islice(self._seeds, runs):
            self._give_way()
            outcomes.append(self.trials.run(moves, seed, GUESSES_A_RUN))
        return np.hstack(outcomes)
