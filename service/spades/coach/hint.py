"""The expert's move as a hint, with a reason that is about that move."""

from itertools import cycle, islice
from math import inf

import numpy as np

from spades.bots import normal
from spades.bots.expert.kernel.records import Array
from spades.bots.expert.search import choose
from spades.bots.position import Position
from spades.coach.reasons import explain
from spades.coach.sampling import GiveWay, Sampler
from spades.rules.bidding import NIL
from spades.rules.moves import Bid, BlindBid, Pass, body_of
from spades.table.coaching.findings import Tip

RUNS_TO_EXPLAIN = 24


def expert_hint(position: Position, give_way: GiveWay = lambda: None) -> Tip:
    """Where `normal` agrees, its rule of thumb is the reason. Otherwise the reason comes from trials."""
    move, usual = choose(position, inf, give_way=give_way), normal.advise(position)
    if move == usual.move:
        return Tip(body_of(move), usual.why, usual.facts)
    if isinstance(move, BlindBid):
        why = {None: "looking_does_best", NIL: "blind_nil_does_best"}.get(move.bid, "blind_bid_does_best")
        return Tip(body_of(move), why, {"bid": move.bid} if move.bid else {})
    if isinstance(move, Pass):
        return Tip(body_of(move), "best_pass")
    sampler = Sampler(position, give_way=give_way)
    if isinstance(move, Bid):
        return _for_a_bid(position, move, sampler.run([move], RUNS_TO_EXPLAIN)[0])
    if move == sampler.trials.stand_in(usual.move):
        return Tip(body_of(usual.move), usual.why, usual.facts)
    others = cycle(each for each in sampler.trials.candidates if each != move)
    outcomes = np.hstack([sampler.run((move, other), 1) for other in islice(others, RUNS_TO_EXPLAIN)])
    return Tip(body_of(move), explain(position, move, None, outcomes))


def _for_a_bid(position: Position, move: Bid, outcomes: Array) -> Tip:
    if move.bid == NIL and position.rules.nil_points:
        is_made = outcomes["tricks"][:, position.seat] == 0
        return Tip(body_of(move), "nil_does_best", {"percent": round(100 * is_made.mean())})
    is_made = outcomes["set"][:, position.team] == 0
    return Tip(body_of(move), "bid_does_best", {"bid": move.bid, "percent": round(100 * is_made.mean())})
