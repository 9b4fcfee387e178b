"""A bid as a network sees it. Only public facts and the cards of the seat on turn go in.

A feature is a number below VALUES, and `a * n + b` packs two facts into one, where b < n.
Any change here calls for new weights, from bench/bots/fit.py.
"""

from spades.bots.expert.kernel.bits import ALL_SPADES, SPADES, count, lowest, suit_bits
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import BIDDING, MOVE_FEATURES, Record
from spades.bots.expert.kernel.rules import NIL

# The place of each feature of a seat. Each suit has three, and each other seat has one for its bid.
SUIT_TOP, SUIT_LOWEST_TWO, SUIT_THIRD_LOWEST, FEATURES_A_SUIT = 0, 1, 2, 3
SPADES_HELD, NEXT_SEATS_BID, TRICKS_CLAIMED, BIDDING_RULES = 12, 13, 16, 17
# And of a bid.
BID, CONTRACT, ALL_BIDS, IS_NIL, FEATURES_A_BID = range(5)


@compiled
def describe_bids(terms: Record, hand: Record, choice: Record) -> None:
    seat, held, features = hand.turn, hand.held[hand.turn], choice.seat_features
    choice.task = BIDDING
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

    claimed = 0
    for step in range(1, 4):
        bid = hand.bids[(seat + step) & 3]
        features[NEXT_SEATS_BID + step - 1] = min(bid, 8) + 1
        claimed += max(bid, 0)
    features[TRICKS_CLAIMED] = hand.moves_made * 12 + min(claimed, 11)
    features[BIDDING_RULES] = terms.bidding * 8 + terms.min_team_bid

    for number in range(choice.size):
        bid, traits = choice.moves[number], choice.move_features[number]
        traits[BID] = bid
        # What it would make of the team's contract, and of the four bids together.
        traits[CONTRACT] = min(bid + max(hand.bids[seat ^ 2], 0), 13) * 2 + terms.ten_for_200
        traits[ALL_BIDS] = min(bid + claimed, 15) * 3 + max(hand.moves_made - 1, 0)
        traits[IS_NIL] = terms.bidding * 2 + (bid == NIL)
        for unused in range(FEATURES_A_BID, MOVE_FEATURES):
            traits[unused] = 0


@compiled
def _depth(cards: int, suit_size: int, lower_cards: int) -> int:
    """The place from the top of the suit of the card with this many below it, or 0 if there is none."""
    for _ in range(lower_cards):
        cards &= cards - 1
    return max(suit_size - lowest(cards), 0)
