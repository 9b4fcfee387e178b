"""Why one move beats another: whichever difference in their trials is worth the most points."""

from collections.abc import Iterator
from typing import NamedTuple

from spades.bots.expert.kernel.records import Array
from spades.bots.normal.stakes import of_a_set
from spades.bots.position import Position
from spades.rules.bidding import NIL
from spades.rules.cards import SPADES, Card
from spades.rules.moves import Bid, Move, Play
from spades.table.coaching.findings import FLAGGED_PERCENT, FLAGGED_POINTS, Manner, Option, Reason

# A difference that is worth fewer points than this is not given as a reason.
_LEAST_POINTS = 1.5
# Nor are two figures that are closer than this, in percent of deals or in tenths of a bag or a trick.
_LEAST_PERCENT, _LEAST_TENTHS = 5, 3
# A nil that is made more often than this is not turned down for its risk.
_SAFE_NIL = 85
_OFTEN = 25


class _Difference(NamedTuple):
    why: str
    # Of the better move, then of the worse.
    figures: tuple[int, int]
    points_a_unit: float = 0
    least_gap: int = _LEAST_PERCENT

    @property
    def points(self) -> float:
        gap = self.figures[0] - self.figures[1]
        return gap * self.points_a_unit if abs(gap) >= self.least_gap else 0


def explain(position: Position, better: Move, worse: Move, outcomes: Array) -> Reason:
    """`outcomes` has a row of trials for each of the two moves."""
    why, (one, other), *_ = _telling_difference(position, better, worse, outcomes)
    return Reason(
        why,
        Option(value_of(better), _manner(position, better), one),
        Option(value_of(worse), _manner(position, worse), other),
    )


def value_of(move: Move) -> int | Card:
    assert isinstance(move, Bid | Play)
    return move.bid if isinstance(move, Bid) else move.card


def _telling_difference(position: Position, better: Move, worse: Move, outcomes: Array) -> _Difference:
    points, chance = (
        float(outcomes[each][0].mean() - outcomes[each][1].mean()) for each in ("margin", "win_chance")
    )
    winning = _Difference("win", _percent(outcomes["win_chance"]), FLAGGED_POINTS / FLAGGED_PERCENT)
    if winning.points > max(points, 0):
        return winning
    # The expert plays to win, so its hint may well score less.
    if points < -_LEAST_POINTS:
        return _Difference("gamble" if chance > 0 else "close", (0, 0))
    if points > 0 and (stakes := _of_bids(position, better, worse, outcomes)):
        return stakes
    greatest = max(_differences(position, outcomes), key=lambda difference: difference.points)
    if min(greatest.points, points) >= _LEAST_POINTS:
        return greatest
    return _Difference("points" if points >= 2 * _LEAST_POINTS else "close", (0, 0))


def _of_bids(position: Position, better: Move, worse: Move, outcomes: Array) -> _Difference | None:
    """Where the better bid plays for other stakes, rather than for the same ones more safely."""
    if not (isinstance(better, Bid) and isinstance(worse, Bid)):
        return None
    nil, contract = _percent(outcomes["tricks"][..., position.seat] == 0), _made(position, outcomes)
    if better.bid == NIL and position.rules.nil_points:
        return _Difference("nil_pays", (nil[0], contract[1]))
    if worse.bid == NIL and position.rules.nil_points:
        if nil[1] <= _SAFE_NIL:
            return _Difference("nil_is_risky", (contract[0], nil[1]))
        return _of_partners_nil(position, outcomes)
    return _Difference("higher_bid_pays", contract) if better.bid > worse.bid else None


def _of_partners_nil(position: Position, outcomes: Array) -> _Difference | None:
    """A safe nil can still be the wrong bid, where it keeps the partner from one."""
    if (partner := position.partner) is None or position.partners_bid is not None:
        return None
    made = _percent((outcomes["bids"][..., partner] == NIL) & (outcomes["tricks"][..., partner] == 0))
    return _Difference("leave_the_nil", made) if made[0] - made[1] >= _OFTEN else None


def _differences(position: Position, outcomes: Array) -> Iterator[_Difference]:
    rules, rivals = position.rules, list(position.rivals)
    ours = list(position.variant.seats_of(position.team))
    theirs = [seat for seat in position.variant.seats if seat not in ours]
    took_a_trick = outcomes["tricks"] > 0

    def contract_stake(seats: list[int]) -> float:
        swing = 20 if rules.missed_contract == "minus_bid" else 10
        contract = (
            float(outcomes["bids"][..., seats].sum(axis=-1).mean()) if position.bids else rules.min_team_bid
        )
        is_blind = any(position.bids[seat] for seat in seats if seat in position.blind_seats)
        return swing * contract * (2 if is_blind else 1) + of_a_set(
            position, position.variant.team_of(seats[0])
        )

    def nil_stake(seats: list[int]) -> float:
        return 2 * max(map(position.nil_stake, seats))

    yield _Difference("contract", _made(position, outcomes), contract_stake(ours) / 100)
    for seat in ours:
        if position.on_nil(seat):
            why = "own_nil" if seat == position.seat else "partners_nil"
            yield _Difference(why, _percent(~took_a_trick[..., seat]), nil_stake([seat]) / 100)

    # A margin is over the mean of the rivals, so each one's points count for a share.
    share = 1 / len(rivals)
    is_set = _percent(outcomes["set"][..., rivals].any(axis=-1))
    yield _Difference("set" if share == 1 else "set_one", is_set, contract_stake(theirs) * share**2 / 100)
    if nils := [seat for seat in theirs if position.on_nil(seat)]:
        is_broken = _percent(took_a_trick[..., nils].any(axis=-1))
        yield _Difference("their_nil", is_broken, nil_stake(nils) * share / 100)

    # Bags cost nothing more once the game is over.
    bag_cost = (
        rules.bag_penalty / rules.bag_limit * (1 - outcomes["ends_the_game"].mean()) - rules.points_per_bag
    )
    if not position.bids:
        yield _Difference(
            "tricks", _tenths(outcomes["tricks"][..., ours].sum(axis=-1)), 1 + share, _LEAST_TENTHS
        )
    elif bag_cost > 0:
        own_bags, their_bags = (
            outcomes["bags"][..., position.team],
            outcomes["bags"][..., rivals].sum(axis=-1),
        )
        yield _Difference("bags", _tenths(own_bags), -bag_cost / 10, _LEAST_TENTHS)
        yield _Difference("their_bags", _tenths(their_bags), bag_cost * share / 10, _LEAST_TENTHS)


def _made(position: Position, outcomes: Array) -> tuple[int, int]:
    return _percent(outcomes["set"][..., position.team] == 0)


def _percent(rows: Array) -> tuple[int, int]:
    return _means(rows, 100)


def _tenths(rows: Array) -> tuple[int, int]:
    return _means(rows, 10)


def _means(rows: Array, scale: int) -> tuple[int, int]:
    return round(scale * float(rows[0].mean())), round(scale * float(rows[1].mean()))


def _manner(position: Position, move: Move) -> Manner:
    if not isinstance(move, Play):
        return "nil" if move == Bid(NIL) and position.rules.nil_points else "bid"
    if not position.trick:
        return "lead"
    suit = position.deck.suit
    if suit[move.card] == suit[position.trick[0].card]:
        return "follow"
    return "trump" if suit[move.card] == SPADES else "discard"
