"""What a move costs: the best one is chosen on some guesses at the hidden cards, and priced on others.

Priced on the guesses that chose it, the best move would owe part of its lead to luck.
"""

from typing import NamedTuple

import numpy as np

from spades.bots.expert import manners
from spades.bots.expert.kernel.records import Array
from spades.coach.sampling import GUESSES_A_RUN, Sampler
from spades.rules.moves import Move
from spades.table.coaching.findings import FLAGGED_PERCENT, FLAGGED_POINTS

_RUNS_A_ROUND = 8
# A glance at every move drops those that are this many standard errors, and a flag, behind the leader.
_RUNS_TO_GLANCE, _HOPELESS = 2, 4
# Pricing stops once a loss is this many standard errors above a flag, or this many below one.
_SURE, _UNLIKELY = 3, 1.5
_ROUNDS_TO_FLAG, _MOST_ROUNDS = 4, 12
# A loss has two measures: points, and the chance of winning in percent.
_A_FLAG = np.array([FLAGGED_POINTS, FLAGGED_PERCENT])


class Price(NamedTuple):
    best: Move
    points: int = 0
    percent: int = 0
    # Where they differ: the trials of the best move, and of the one that was made.
    outcomes: Array | None = None


def price(sampler: Sampler, made: Move) -> Price:
    sound, own = sampler.trials.sound_candidates(), sampler.trials.stand_in(made)
    # Like the expert, the coach has a player break a nil that a person is covering only to save the game.
    decent = [move for move in sound if manners.price_of(sampler.position, move) < manners.BREAKING_A_NIL]
    moves = [made, *(move for move in decent if move != own)] if own in sound else decent or list(sound)
    if (best := _screen(sampler, moves)) == made:
        return Price(made)
    outcomes = _compare(sampler, best, made)
    loss, error = _loss(outcomes)
    # The player gets the benefit of the doubt.
    lost = np.clip(loss.round(), 0, np.where(loss - error >= _A_FLAG, np.inf, _A_FLAG - 1))
    # Points that are given up to win the game are no loss.
    if own in sound and (loss[1] < 0 or not lost.any()):
        return Price(made)
    return Price(best, int(lost[0]), int(lost[1]), outcomes)


def _screen(sampler: Sampler, moves: list[Move]) -> Move:
    """The move that gains the most on the first one, without making a win less likely."""
    if len(moves) == 1:
        return moves[0]
    glance = sampler.run(moves, _RUNS_TO_GLANCE)
    behind, less_likely = _measures(glance[[_leader(glance)]]) - _measures(glance)
    is_kept = behind.mean(axis=1) <= _HOPELESS * behind.std(axis=1) / behind.shape[1] ** 0.5 + FLAGGED_POINTS
    is_kept |= less_likely.mean(axis=1) < 0
    is_kept[0] = True
    moves = [move for move, keep in zip(moves, is_kept, strict=True) if keep]
    if len(moves) == 1:
        return moves[0]
    rest = sampler.run(moves, _RUNS_A_ROUND - _RUNS_TO_GLANCE)
    return moves[_leader(np.hstack((glance[is_kept], rest)))]


def _leader(outcomes: Array) -> int:
    """The first row wins a tie."""
    gains = (_measures(outcomes) - _measures(outcomes[:1])).mean(axis=2).T
    return int(np.where(gains[:, 1] >= 0, (gains / _A_FLAG).max(axis=1), -np.inf).argmax())


def _compare(sampler: Sampler, better: Move, worse: Move) -> Array:
    """Trials of two moves, until it is clear enough whether their difference is worth a flag."""
    outcomes = sampler.run((better, worse), _RUNS_A_ROUND)
    for rounds in range(1, _MOST_ROUNDS):
        loss, error = _loss(outcomes)
        is_surely_a_flag = any(loss - _SURE * error >= _A_FLAG) and rounds >= _ROUNDS_TO_FLAG
        if is_surely_a_flag or all(loss + _UNLIKELY * error < _A_FLAG):
            break
        outcomes = np.hstack((outcomes, sampler.run((better, worse), _RUNS_A_ROUND)))
    return outcomes


def _loss(outcomes: Array) -> tuple[Array, Array]:
    """The second row's against the first, in both measures, and its standard errors."""
    gains = _measures(outcomes[0]) - _measures(outcomes[1])
    by_run = gains.reshape(len(_A_FLAG), -1, GUESSES_A_RUN).mean(axis=2)
    return by_run.mean(axis=1), by_run.std(axis=1, ddof=1) / by_run.shape[1] ** 0.5


def _measures(outcomes: Array) -> Array:
    return np.stack((outcomes["margin"], 100 * outcomes["win_chance"]))
