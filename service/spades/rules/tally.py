"""Scoring a hand that was played elsewhere, from its figures alone."""

from collections.abc import Iterator, Sequence

import msgspec

from spades.rules.cards import HAND_SIZE
from spades.rules.options import Rules
from spades.rules.refusals import Fault, Invalid
from spades.rules.scoring import HandPoints, score_team
from spades.rules.seats import TEAMS, seats_of, team_of


def score_hand(
    rules: Rules,
    bids: Sequence[int],
    tricks: Sequence[int],
    bags: Sequence[int] = (0, 0),
    blind_seats: Sequence[int] = (),
) -> list[HandPoints]:
    """Raises Invalid for figures that no hand under these rules could have."""
    if faults := list(_faults(rules, bids, tricks, bags, blind_seats)):
        raise Invalid(*faults)
    lines = [score_team(rules, team, bids, tricks, blind_seats, bags[team]) for team in (0, 1)]
    return [msgspec.convert(line, HandPoints, from_attributes=True) for line in lines]


def _faults(
    rules: Rules, bids: Sequence[int], tricks: Sequence[int], bags: Sequence[int], blind_seats: Sequence[int]
) -> Iterator[Fault]:
    if sum(tricks) != HAND_SIZE:
        yield Fault("tricks", "thirteen_tricks")
    if max(bags) >= rules.bag_limit:
        yield Fault("bags", "bags", {"limit": rules.bag_limit})
    one_a_team = len(set(map(team_of, blind_seats))) == len(blind_seats)
    if blind_seats and (
        rules.blind_nil == "off" or any(bids[seat] for seat in blind_seats) or not one_a_team
    ):
        yield Fault("blind_seats", "blind_seats")
    for team, name in enumerate(TEAMS):
        pair = [bids[seat] for seat in seats_of(team)]
        nils_allowed = (1,) if rules.bidding == "suicide" else (0, 1, 2) if rules.nil_allowed else (0,)
        if pair.count(0) not in nils_allowed or sum(pair) < rules.min_team_bid:
            yield Fault("bids", "bids_not_allowed", {"team": name})
