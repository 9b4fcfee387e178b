"""The score of a finished hand. A differential test holds it to spades.rules."""

from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import BAGS_ONLY, NIL, Record


@compiled
def score(terms: Record, hand: Record, team: int) -> tuple[int, int]:
    """The team's points before any bag penalty, and its new bags."""
    contract = stakes = nil_points = nil_tricks = 0
    for seat in range(team, terms.seats, terms.teams):
        contract += hand.bids[seat]
        if hand.bids[seat] == NIL:
            stake = terms.blind_nil_points if hand.blind >> seat & 1 else terms.nil_points
            stakes += stake
            nil_points += -stake if hand.tricks[seat] else stake
            nil_tricks += hand.tricks[seat]
    if terms.joint_double_nil and contract == 0:
        return -stakes if nil_tricks else stakes, 0

    bags = max(-hand.short[team], 0) + (nil_tricks if terms.failed_nil_tricks == BAGS_ONLY else 0)
    if hand.short[team] > 0:
        points = -10 * contract if terms.missed_contract_costs else 0
    else:
        points = 200 if terms.ten_for_200 and contract >= 10 else 10 * contract
    return points + nil_points + bags, bags
