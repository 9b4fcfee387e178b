"""The expert's move as a hint, with a reason that is about that move."""

from math import inf

from spades.bots import normal
from spades.bots.expert.kernel.records import Array
from spades.bots.expert.search import choose
from spades.bots.expert.sure_things import without_plainly_worse
from spades.bots.position import Position
from spades.coach.reasons import explain
from spades.coach.sampling import Sampler
from spades.rules.bidding import NIL
from spades.rules.moves import Bid, BlindBid, Pass, body_of
from spades.table.coaching.findings import FLAGGED_POINTS, Reason, Tip

RUNS_TO_EXPLAIN = 24
# A move that gains less than this, in points and in the chance of winning, is a close call.
_CLOSE_POINTS, _CLOSE_CHANCE = 3, 0.01
# A nil that is made less often than this, in percent, is bid for the sake of the score.
_LONG_SHOT = 50


def expert_hint(position: Position) -> Tip:
    """Where `normal` agrees or nearly does, its hint is given. Otherwise trials compare the two moves."""
    move, usual = choose(position, inf), normal.advise(position)
    plain = Tip(body_of(usual.move), usual.why, usual.facts)
    if move == usual.move:
        return plain
    if isinstance(move, BlindBid):
        why = {None: "looking_does_best", NIL: "blind_nil_does_best"}.get(move.bid, "blind_bid_does_best")
        return Tip(body_of(move), why, {"bid": move.bid} if move.bid else {})
    if isinstance(move, Pass):
        return Tip(body_of(move), "best_pass")
    sampler = Sampler(position)
    own = sampler.trials.stand_in(usual.move)
    if move == own:
        return plain
    outcomes = sampler.run((move, usual.move), RUNS_TO_EXPLAIN)
    reason = explain(position, move, usual.move, outcomes)
    if _is_close(reason, outcomes) and own in without_plainly_worse(
        position, sampler.trials.sound_candidates()
    ):
        return plain
    return _for_a_bid(position, move, outcomes[0]) if isinstance(move, Bid) else Tip(body_of(move), reason)


def _is_close(reason: Reason, outcomes: Array) -> bool:
    """Where no one thing tells the moves apart, it takes as many points as a flag to overrule a hint."""
    points, chance = (
        float((outcomes[0][each] - outcomes[1][each]).mean()) for each in ("margin", "win_chance")
    )
    if reason.why in ("close", "points"):
        return points < FLAGGED_POINTS
    return points < _CLOSE_POINTS and chance < _CLOSE_CHANCE


def _for_a_bid(position: Position, move: Bid, outcomes: Array) -> Tip:
    if move.bid != NIL or not position.rules.nil_points:
        percent = round(100 * (outcomes["set"][:, position.team] == 0).mean())
        return Tip(body_of(move), "bid_does_best", {"bid": move.bid, "percent": percent})
    percent = round(100 * (outcomes["tricks"][:, position.seat] == 0).mean())
    if percent >= _LONG_SHOT:
        return Tip(body_of(move), "nil_does_best", {"percent": percent})
    score, theirs = position.scores[position.team], max(position.scores[team] for team in position.rivals)
    facts = {"percent": percent, "score": score, "their_score": theirs}
    return Tip(body_of(move), "long_shot_nil_does_best", facts)
