"""What a hand is worth to a team."""

from collections.abc import Collection, Sequence
from typing import Annotated

from spades.rules.frozen import Frozen
from spades.rules.options import Rules
from spades.rules.variant import variant_of


class HandPoints(Frozen):
    team: Annotated[str, "`A` or `B`; playing alone, up to `D`."]
    contract_points: Annotated[int, "For making or missing the contract."]
    nil_points: Annotated[int, "For nils made or failed."]
    bag_points: Annotated[int, "One for each new bag."]
    bag_penalty: Annotated[int, "0 or negative."]
    points: Annotated[int, "The sum of the four above."]
    bags: Annotated[int, "What the team carries on."]


class ScoreLine(HandPoints):
    score: Annotated[int, "The team's running score."]


def score_team(
    rules: Rules,
    team: int,
    bids: Sequence[int],
    tricks: Sequence[int],
    blind_seats: Collection[int] = (),
    bags: int = 0,
    score: int = 0,
) -> ScoreLine:
    """`bids` and `tricks` are by seat; `bags` and `score` are the team's before the hand.

    >>> score_team(Rules(), 0, bids=(3, 3, 2, 3), tricks=(4, 3, 4, 2), bags=8).points
    -47
    """
    variant = variant_of(rules)
    nils = [seat for seat in variant.seats_of(team) if bids[seat] == 0]
    are_joint = len(nils) == 2 and rules.double_nil == "joint"
    nil_tricks = sum(tricks[seat] for seat in nils)
    nil_points = 0
    for seat in nils:
        stake = rules.blind_nil_points if seat in blind_seats else rules.nil_points
        nil_points += -stake if (nil_tricks if are_joint else tricks[seat]) else stake

    contract = contract_of(rules, team, bids)
    over = tricks_toward_contract(rules, team, bids, tricks) - contract
    new_bags = 0 if are_joint else max(over, 0) + nil_tricks * (rules.failed_nil_tricks == "bags_only")
    contract_points = points_for_contract(rules, contract, made=over >= 0)
    penalties, bags = divmod(bags + new_bags, rules.bag_limit)
    penalty = -rules.bag_penalty * penalties
    points = contract_points + nil_points + new_bags + penalty
    return ScoreLine(
        variant.teams[team], contract_points, nil_points, new_bags, penalty, points, bags, score + points
    )


def contract_of(rules: Rules, team: int, bids: Sequence[int | None]) -> int:
    """The sum of the team's bids so far."""
    return variant_of(rules).total(team, bids)


def tricks_toward_contract(rules: Rules, team: int, bids: Sequence[int | None], tricks: Sequence[int]) -> int:
    if rules.failed_nil_tricks != "count":
        tricks = [0 if bid == 0 else taken for bid, taken in zip(bids, tricks, strict=True)]
    return variant_of(rules).total(team, tricks)


def points_for_contract(rules: Rules, contract: int, made: bool) -> int:
    if made:
        return 200 if rules.ten_for_200 and contract >= 10 else 10 * contract
    return -10 * contract if rules.missed_contract == "minus_bid" else 0
