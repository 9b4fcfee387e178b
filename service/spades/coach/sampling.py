"""Trials of a position's moves, each time on guesses that have not been used before."""

from collections.abc import Sequence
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


class Sampler:
    def __init__(self, position: Position, first_seed: int = FIRST_SEED) -> None:
        self.position, self.trials, self._seeds = position, Trials(position), count(first_seed)

    def run(self, moves: Sequence[Move], runs: int) -> Array:
        """A row for each move, and a column for each guess."""
        return np.hstack([self.trials.run(moves, seed, GUESSES_A_RUN) for seed in islice(self._seeds, runs)])
