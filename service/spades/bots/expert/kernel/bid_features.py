"""A bid as a network sees it. Only public facts and the cards of the seat on turn go in.

A feature is a number below VALUES, and `a * n + b` packs two facts into one, where b < n.
Any change here calls for new weights, from bench/bots/fit.py.
"""

from spades.bots.expert.kernel.bits import ALL_SPADES, SPADES, count, lowest, suit_bits
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import (
    BIDDING,
    BIDDING_OF_FOUR,
    BIDDING_OF_THREE,
    GO_BLIND,
    GOING_BLIND,
    GOING_BLIND_ALONE,
    MOVE_FEATURES,
    NIL,
    SEAT_FEATURES,
    Record,
)
from spades.bots.expert.kernel.rules import partners_bid, seat_after, team_of

# The place of each feature of a seat. Each suit has three, and each other seat has one for its bid.
SUIT_TOP, SUIT_LOWEST_TWO, SUIT_THIRD_LOWEST, FEATURES_A_SUIT = 0, 1, 2, 3
SPADES_HELD, NEXT_SEATS_BID, TRICKS_CLAIMED, BIDDING_RULES, COVER_AND_BAGS = 12, 13, 16, 17, 18
# These stand in for the cards until the seat has looked.
BLIND_STAKE, SIGHTED_STAKE, BEHIND = range(3)
# And of a bid.
BID, CONTRACT, ALL_BIDS, IS_NIL, NIL_STAKE, NIL_PASS, DOUBLE_NIL, COST_OF_MISSING = range(8)
# In the place of a bid of 0 that is no nil.
ZERO = 18


@compiled
def describe_bids(terms: Record, hand: Record, choice: Record) -> None:
    held, features = hand.held[hand.turn], choice.seat_features
    choice.task = BIDDING if terms.has_partners else BIDDING_OF_FOUR if terms.seats == 4 else BIDDING_OF_THREE
    for suit in range(4):
        cards, size = held >> 16 * suit & ALL_SPADES, count(hand.unplayed & suit_bits(suit))
        length, start = count(cards), FEATURES_A_SUIT * suit
        # The top cards make tricks.
        top = cards >> size - 5 if suit == SPADES else min(length, 5) * 8 + (cards >> size - 3)
        features[start + SUIT_TOP] = top
        # The three lowest make or break a nil.
        first, second, third = _depth(cards, size, 0), _depth(cards, size, 1), _depth(cards, size, 2)
        features[start + SUIT_LOWEST_TWO] = min((first + 1) // 2, 6) * 7 + min((second + 1) // 2, 6)
        features[start + SUIT_THIRD_LOWEST] = min(third, 11) * 4 + min(max(length - 3, 0), 3)
    features[SPADES_HELD] = count(held & ALL_SPADES)

    claimed = _describe_table(terms, hand, choice)

    partner, extra = max(partners_bid(terms, hand), 0), terms.hand_size - 13
    for number in range(choice.size):
        bid, traits = choice.moves[number], choice.move_features[number]
        for unused in range(NIL_STAKE, MOVE_FEATURES):
            traits[unused] = 0
        is_nil = bid == NIL and terms.nil_points > 0
        traits[BID] = bid if bid or is_nil else ZERO
        # What it would make of the team's contract, and of all the bids together.
        traits[CONTRACT] = min(bid + partner, 13) * 2 + terms.ten_for_200
        traits[ALL_BIDS] = min(max(bid + claimed - extra, 0), 15) * 3 + max(hand.bids_made - 1, 0)
        traits[IS_NIL] = terms.bidding * 2 + is_nil
        if is_nil:
            traits[NIL_STAKE] = 1 + _stake(terms.nil_points)
            traits[NIL_PASS] = 1 + terms.nil_pass * 3 + terms.failed_nil_tricks
            traits[DOUBLE_NIL] = (partners_bid(terms, hand) == NIL) * (1 + terms.joint_double_nil)
        else:
            traits[COST_OF_MISSING] = min(bid, 8) * 2 + terms.missed_contract_costs


@compiled
def describe_blind(terms: Record, hand: Record, choice: Record) -> None:
    """The seat has not looked, so none of its cards goes in."""
    choice.task = GOING_BLIND if terms.has_partners else GOING_BLIND_ALONE
    features = choice.seat_features
    for feature in range(SEAT_FEATURES):
        features[feature] = 0
    is_nil_offered = terms.offered_blind_nil >> hand.turn & 1
    features[BLIND_STAKE] = (
        _stake(terms.blind_nil_points // 2) * 5 + terms.blind_nil_pass if is_nil_offered else 25
    )
    features[SIGHTED_STAKE] = _stake(terms.nil_points) * 5 + terms.nil_pass
    features[BEHIND] = min(max(terms.behind[team_of(terms, hand.turn)], 0) // 100, 4) * 2 + terms.seats - 3
    claimed = _describe_table(terms, hand, choice)
    for number in range(choice.size):
        for feature in range(MOVE_FEATURES):
            choice.move_features[number, feature] = choice.moves[number] * (feature == BID)
        contract = choice.moves[number] - GO_BLIND
        if contract > 0:
            # What it stands to win, and to lose; and how it fits beside the bids so far.
            choice.move_features[number, CONTRACT] = 1 + (terms.ten_for_200 and contract >= 10)
            choice.move_features[number, COST_OF_MISSING] = 1 + terms.missed_contract_costs
            choice.move_features[number, ALL_BIDS] = min(contract + claimed, 20) + 21 * (hand.bids_made > 0)


@compiled
def _describe_table(terms: Record, hand: Record, choice: Record) -> int:
    """The rules and the bids so far. Gives the sum of those."""
    seat, features, extra = hand.turn, choice.seat_features, terms.hand_size - 13
    claimed = features[NEXT_SEATS_BID + 2] = 0
    for step in range(1, terms.seats):
        bid = hand.bids[seat_after(terms, seat, step)]
        is_zero = bid == 0 and not hand.staked >> seat_after(terms, seat, step) & 1
        features[NEXT_SEATS_BID + step - 1] = ZERO if is_zero else min(bid, 8 + extra) + 1
        claimed += max(bid, 0)
    features[TRICKS_CLAIMED] = hand.bids_made * 12 + min(max(claimed - extra, 0), 11)
    features[BIDDING_RULES] = terms.bidding * 8 + terms.min_team_bid

    # The cards that a partner's nil will hand over, and what bags cost.
    blind = hand.blind >> (seat ^ 2) & 1
    passed = terms.blind_nil_pass if blind else terms.nil_pass
    is_covering = partners_bid(terms, hand) == NIL and (passed > 0 or hand.staked >> (seat ^ 2) & 1 > 0)
    covering = 1 + passed * 2 + blind if is_covering else 0
    features[COVER_AND_BAGS] = covering * 3 + terms.fear_of_bags[team_of(terms, seat)]
    return claimed


@compiled
def _stake(points: int) -> int:
    """0 for next to nothing, 2 for about 100 points, and 4 for 200 or more."""
    return min((points + 25) // 50, 4)


@compiled
def _depth(cards: int, suit_size: int, lower_cards: int) -> int:
    """The place from the top of the suit of the card with this many below it, or 0 if there is none."""
    for _ in range(lower_cards):
        cards &= cards - 1
    return max(suit_size - lowest(cards), 0)
