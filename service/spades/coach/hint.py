"""The expert's move as a hint, with a reason that is about that move."""

from math import inf

from msgspec.structs import asdict

from spades.bots import normal
from spades.bots.expert.search import choose
from spades.bots.position import Position
from spades.coach.reasons import explain
from spades.coach.sampling import GiveWay, Sampler
from spades.rules.moves import Blind, Pass
from spades.table.coaching.findings import Tip

_RUNS_TO_EXPLAIN = 16


def expert_hint(position: Position, give_way: GiveWay = lambda: None) -> Tip:
    """Where `normal` agrees, its rule of thumb is the reason. Otherwise the trials of their two moves are."""
    move, usual = choose(position, inf, give_way), normal.advise(position)
    if move == usual.move:
        return Tip(asdict(move), usual.why, usual.facts)
    if isinstance(move, Blind):
        why = (
            "looking_does_best"
            if move.bid is None
            else "blind_bid_does_best"
            if move.bid
            else "blind_nil_does_best"
        )
        return Tip(asdict(move), why, {"bid": move.bid} if move.bid else {})
    if isinstance(move, Pass):
        return Tip(asdict(move), "best_pass")
    sampler = Sampler(position, give_way=give_way)
    if sampler.trials.stand_in(move) == sampler.trials.stand_in(usual.move):
        return Tip(asdict(move), usual.why, usual.facts)
    outcomes = sampler.run((move, usual.move), _RUNS_TO_EXPLAIN)
    return Tip(asdict(move), explain(position, move, usual.move, outcomes))
