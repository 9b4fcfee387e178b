"""What a hand is worth to a team."""

from collections.abc import Collection, Sequence
from typing import Annotated

from spades.rules.bidding import Bids, is_nil
from spades.rules.frozen import Frozen
from spades.rules.options import Rules
from spades.rules.variant import variant_of


class HandPoints(Frozen):
    team: Annotated[str, "`A` or `B`; playing alone, up to `D`."]
    contract_points: Annotated[int, "For making or missing the contract."]
    nil_points: Annotated[int, "For nils made or failed."]
    bag_points: Annotated[int, "`points_per_bag` for each new bag."]
    bag_penalty: Annotated[int, "0 or negative."]
    points: Annotated[int, "The sum of the four above."]
    bags: Annotated[int, "What the team carries on."]


class ScoreLine(HandPoints, omit_defaults=True):
    score: Annotated[int, "The team's running score."]
    sets: Annotated[int | None, "With `sets_to_lose`: how many contracts it has missed so far."] = None


def score_team(
    rules: Rules,
    team: int,
    bids: Bids,
    tricks: Sequence[int],
    blind_seats: Collection[int] = (),
    bags: int = 0,
    score: int = 0,
    sets: int = 0,
) -> ScoreLine:
    """`bids` and `tricks` are by seat; `bags`, `score` and `sets` are the team's before the hand.

    >>> score_team(Rules(), 0, bids=(3, 3, 2, 3), tricks=(4, 3, 4, 2), bags=8).points
    -47
    """
    variant = variant_of(rules)
    nils = _nils_of(rules, team, bids, blind_seats)
    nil_points = 0
    for seat in nils:
        stake = nil_stake(rules, blind_seats, seat)
        has_failed = any(tricks[each] for each in nils) if _are_joint(rules, nils) else tricks[seat]
        nil_points += -stake if has_failed else stake

    is_made = overtricks(rules, team, bids, tricks, blind_seats) >= 0
    if is_made and not bids:
        contract_points = 10 * variant.total(team, tricks)
    else:
        contract_points = points_for_contract(rules, team, bids, blind_seats, is_made)

    new_bags = bags_won(rules, team, bids, tricks, blind_seats)
    penalties, bags = divmod(bags + new_bags, rules.bag_limit)
    parts = (contract_points, nil_points, rules.points_per_bag * new_bags, -rules.bag_penalty * penalties)
    counted_sets = sets + (not is_made) if rules.sets_to_lose else None
    return ScoreLine(variant.teams[team], *parts, sum(parts), bags, score + sum(parts), counted_sets)


def contract_of(rules: Rules, team: int, bids: Bids) -> int:
    """The sum of the team's bids so far. In an unbid hand, a team owes the lowest contract."""
    return variant_of(rules).total(team, bids) if bids else rules.min_team_bid


def overtricks(
    rules: Rules, team: int, bids: Bids, tricks: Sequence[int], blind_seats: Collection[int]
) -> int:
    """The tricks beyond the team's contract; below zero while it is short of that."""
    taken = variant_of(rules).total(team, tricks)
    if rules.failed_nil_tricks != "count":
        taken -= sum(tricks[seat] for seat in _nils_of(rules, team, bids, blind_seats))
    return taken - contract_of(rules, team, bids)


def bags_won(rules: Rules, team: int, bids: Bids, tricks: Sequence[int], blind_seats: Collection[int]) -> int:
    nils = _nils_of(rules, team, bids, blind_seats)
    if not bids or _are_joint(rules, nils):
        return 0
    of_nils = sum(tricks[seat] for seat in nils) if rules.failed_nil_tricks == "bags_only" else 0
    return max(overtricks(rules, team, bids, tricks, blind_seats), 0) + of_nils


def points_for_contract(rules: Rules, team: int, bids: Bids, blind_seats: Collection[int], made: bool) -> int:
    is_blind = any(bids[seat] for seat in variant_of(rules).seats_of(team) if seat in blind_seats)
    return sighted_points(rules, contract_of(rules, team, bids), made) * (2 if is_blind else 1)


def sighted_points(rules: Rules, contract: int, made: bool) -> int:
    if made:
        return 200 if rules.ten_for_200 and contract >= 10 else 10 * contract
    return -10 * contract if rules.missed_contract == "minus_bid" else 0


def nil_stake(rules: Rules, blind_seats: Collection[int], seat: int) -> int:
    return rules.blind_nil_points if seat in blind_seats else rules.nil_points


def _nils_of(rules: Rules, team: int, bids: Bids, blind_seats: Collection[int]) -> list[int]:
    return [
        seat
        for seat in variant_of(rules).seats_of(team)
        if is_nil(rules, bids, blind_seats, seat) and rules.scores_as_nil(nil_stake(rules, blind_seats, seat))
    ]


def _are_joint(rules: Rules, nils: list[int]) -> bool:
    return len(nils) == 2 and rules.double_nil == "joint"
