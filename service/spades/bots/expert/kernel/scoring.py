"""The score of a finished hand. A differential test holds it to spades.rules."""

from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import BAGS_ONLY, BOSTON_TAKEN, NO_BOSTON, Record


@compiled
def score(terms: Record, hand: Record, team: int) -> tuple[int, int]:
    """The team's points before any bag penalty, and its new bags."""
    contract = nils = stakes = nil_points = nil_tricks = tricks = 0
    times = 1
    for seat in range(team, terms.seats, terms.teams):
        contract += hand.bids[seat]
        tricks += hand.tricks[seat]
        if hand.staked >> seat & 1:
            nils += 1
            stake = terms.blind_nil_points if hand.blind >> seat & 1 else terms.nil_points
            stakes += stake
            nil_points += -stake if hand.tricks[seat] else stake
            nil_tricks += hand.tricks[seat]
        elif hand.blind >> seat & 1 and hand.bids[seat]:
            times = 2
    if terms.unbid:
        return (
            10 * tricks if hand.short[team] <= 0 else -10 * terms.min_team_bid * terms.missed_contract_costs
        ), 0
    if terms.joint_double_nil and nils == 2:
        return -stakes if nil_tricks else stakes, 0

    bags = max(-hand.short[team], 0) + (nil_tricks if terms.failed_nil_tricks == BAGS_ONLY else 0)
    if hand.short[team] > 0:
        points = -10 * contract if terms.missed_contract_costs else 0
    else:
        points = 200 if terms.ten_for_200 and contract >= 10 else 10 * contract
    return times * points + nil_points + terms.points_per_bag * bags, bags


@compiled
def wins_by_boston(terms: Record, hand: Record, team: int) -> bool:
    if terms.boston == NO_BOSTON:
        return False
    contract = tricks = 0
    for seat in range(team, terms.seats, terms.teams):
        contract += hand.bids[seat]
        tricks += hand.tricks[seat]
    return bool(tricks == terms.hand_size and (terms.boston == BOSTON_TAKEN or contract == tricks))
