"""Scoring a hand that was played elsewhere, from its figures alone."""

from collections.abc import Iterator, Sequence

import msgspec

from spades.rules.bidding import NIL, is_nil
from spades.rules.blind import blind_contracts
from spades.rules.options import Rules
from spades.rules.refusals import Fault, refuse_any, too_high, wrong_length
from spades.rules.scoring import HandPoints, score_team
from spades.rules.variant import variant_of


def score_hand(
    rules: Rules,
    bids: Sequence[int],
    tricks: Sequence[int],
    bags: Sequence[int] | None = None,
    blind_seats: Sequence[int] = (),
) -> list[HandPoints]:
    """Raises Invalid for figures that no hand under these rules could have."""
    bags = bags or (0,) * len(variant_of(rules).teams)
    refuse_any(_size_faults(rules, bids, tricks, bags, blind_seats))
    refuse_any(_faults(rules, bids, tricks, bags, blind_seats))
    lines = [score_team(rules, team, bids, tricks, blind_seats, bags[team]) for team in range(len(bags))]
    return [msgspec.convert(line, HandPoints, from_attributes=True) for line in lines]


def _size_faults(
    rules: Rules, bids: Sequence[int], tricks: Sequence[int], bags: Sequence[int], blind_seats: Sequence[int]
) -> Iterator[Fault]:
    """Lists and numbers that don't fit the variant's seats, teams or hand size."""
    variant = variant_of(rules)
    if bids or rules.first_hand != "unbid":
        yield from wrong_length("bids", bids, variant.size)
    yield from wrong_length("tricks", tricks, variant.size)
    yield from wrong_length("bags", bags, len(variant.teams))
    for place, bid in enumerate(bids):
        yield from too_high(f"bids.{place}", bid, variant.hand_size)
    for place, seat in enumerate(blind_seats):
        yield from too_high(f"blind_seats.{place}", seat, variant.size - 1)


def _faults(
    rules: Rules, bids: Sequence[int], tricks: Sequence[int], bags: Sequence[int], blind_seats: Sequence[int]
) -> Iterator[Fault]:
    variant = variant_of(rules)
    if sum(tricks) != variant.hand_size:
        yield Fault("tricks", "all_tricks", {"count": variant.hand_size})
    if max(bags) >= rules.bag_limit:
        yield Fault("bags", "bags", {"limit": rules.bag_limit})
    one_a_team = len(set(map(variant.team_of, blind_seats))) == len(blind_seats)
    if not one_a_team or not all(bids and _may_be_blind(rules, bids, seat) for seat in blind_seats):
        yield Fault("blind_seats", "blind_seats")
    for team, name in enumerate(variant.teams if bids else ()):
        contract = variant.total(team, bids)
        nils = sum(is_nil(rules, bids, blind_seats, seat) for seat in variant.seats_of(team))
        nils_allowed = (1,) if rules.bidding == "suicide" else (0, 1, 2) if rules.nil_allowed else (0,)
        is_too_low = contract < rules.min_team_bid and (variant.has_partners or contract > 0)
        if nils not in nils_allowed or is_too_low or (rules.cap_team_bid and contract > variant.hand_size):
            yield Fault("bids", "bids_not_allowed", {"team": name})


def _may_be_blind(rules: Rules, bids: Sequence[int], seat: int) -> bool:
    if bids[seat] == NIL:
        return rules.blind_nil != "off"
    variant = variant_of(rules)
    is_whole_contract = bids[seat] == variant.total(variant.team_of(seat), bids)
    return rules.blind_bid != "off" and bids[seat] in blind_contracts(rules) and is_whole_contract
