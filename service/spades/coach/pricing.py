"""What a move costs: the best one is chosen on some guesses at the hidden cards, and priced on others.

Priced on the guesses that chose it, the best move would owe part of its lead to luck.
"""

from typing import NamedTuple

import numpy as np

from spades.bots.expert import manners
from spades.bots.expert.kernel.records import Array
from spades.coach.sampling import GUESSES_A_RUN, Sampler
from spades.rules.moves import Move
from spades.table.coaching.findings import FLAGGED_POINTS

_RUNS_A_ROUND = 8
# A glance at every move drops those that are this many standard errors, and a flag, behind the leader.
_RUNS_TO_GLANCE, _HOPELESS = 2, 4
# Pricing stops once a loss is this many standard errors above a flag, or this many below one.
_SURE, _UNLIKELY = 3, 1.5
_ROUNDS_TO_FLAG, _MOST_ROUNDS = 4, 12


class Price(NamedTuple):
    best: Move
    points: int
    # The trials of the best move, and of the one that was made. None if they are the same.
    outcomes: Array | None = None


def price(sampler: Sampler, made: Move) -> Price:
    position, trials = sampler.position, sampler.trials
    # Like the expert, the coach never has a player break a nil that a person is covering.
    others = [
        move
        for move in trials.candidates
        if move != trials.stand_in(made) and manners.price_of(position, move) < manners.BREAKING_A_NIL
    ]
    if not others or (best := _screen(sampler, [made, *others])) == made:
        return Price(made, 0)
    outcomes = _compare(sampler, best, made)
    loss, error = _loss(outcomes)
    # The player gets the benefit of the doubt.
    points = round(loss) if loss - error >= FLAGGED_POINTS else min(round(loss), FLAGGED_POINTS - 1)
    # Points that are given up to win the game are no loss.
    if points <= 0 or _gains(outcomes, "win_chance").mean() < 0:
        return Price(made, 0)
    return Price(best, points, outcomes)


def _screen(sampler: Sampler, moves: list[Move]) -> Move:
    """The move that gains the most points on the first one, without making a win less likely."""
    glance = sampler.run(moves, _RUNS_TO_GLANCE)
    behind = glance["margin"][_leader(glance)] - glance["margin"]
    is_kept = behind.mean(axis=1) <= _HOPELESS * behind.std(axis=1) / behind.shape[1] ** 0.5 + FLAGGED_POINTS
    is_kept[0] = True
    moves = [move for move, keep in zip(moves, is_kept, strict=True) if keep]
    if len(moves) == 1:
        return moves[0]
    rest = sampler.run(moves, _RUNS_A_ROUND - _RUNS_TO_GLANCE)
    return moves[_leader(np.hstack((glance[is_kept], rest)))]


def _leader(outcomes: Array) -> int:
    """The first row is the move that was made, and it wins a tie."""
    margins, chances = outcomes["margin"].mean(axis=1), outcomes["win_chance"].mean(axis=1)
    return int(np.where(chances >= chances[0], margins, -np.inf).argmax())


def _compare(sampler: Sampler, better: Move, worse: Move) -> Array:
    """Trials of two moves, until it is clear enough whether their difference is worth a flag."""
    outcomes = sampler.run((better, worse), _RUNS_A_ROUND)
    for rounds in range(1, _MOST_ROUNDS):
        loss, error = _loss(outcomes)
        is_surely_a_flag = loss - _SURE * error >= FLAGGED_POINTS and rounds >= _ROUNDS_TO_FLAG
        if is_surely_a_flag or loss + _UNLIKELY * error < FLAGGED_POINTS:
            break
        outcomes = np.hstack((outcomes, sampler.run((better, worse), _RUNS_A_ROUND)))
    return outcomes


def _loss(outcomes: Array) -> tuple[float, float]:
    """In points, and its standard error."""
    by_run = _gains(outcomes, "margin").reshape(-1, GUESSES_A_RUN).mean(axis=1)
    return float(by_run.mean()), float(by_run.std(ddof=1) / len(by_run) ** 0.5)


def _gains(outcomes: Array, measure: str) -> Array:
    return outcomes[measure][0] - outcomes[measure][1]
