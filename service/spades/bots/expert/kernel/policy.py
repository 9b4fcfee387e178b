"""How a seat is expected to move: a network with one hidden layer rates each move that is open to it."""

import math

from spades.bots.expert.kernel.bid_features import describe_bids
from spades.bots.expert.kernel.candidates import list_moves
from spades.bots.expert.kernel.card_features import describe_cards, describe_seat
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.lanes import add, load, rectified_dot
from spades.bots.expert.kernel.records import BIDS, MOVE_FEATURES, MOVES, SEAT_FEATURES, Array, Record
from spades.bots.expert.kernel.rules import make_move


@compiled
def rate_moves(networks: Array, style: int, terms: Record, hand: Record, choice: Record) -> int:
    """Fills in the choice's moves and ratings, and gives the number of the best."""
    list_moves(terms, hand, choice)
    if choice.size == 1:
        choice.ratings[0] = 0
        return 0
    if hand.moves_made < BIDS:
        describe_bids(terms, hand, choice)
    else:
        describe_seat(terms, hand, choice)
        describe_cards(hand, choice)
    return rate(networks[style, choice.task], choice)


@compiled
def rate(network: Record, choice: Record) -> int:
    shared = load(network.seat_rows[0, choice.seat_features[0]])
    for feature in range(1, SEAT_FEATURES):
        shared = add(shared, load(network.seat_rows[feature, choice.seat_features[feature]]))
    best = 0
    for number in range(choice.size):
        hidden = shared
        for feature in range(MOVE_FEATURES):
            hidden = add(hidden, load(network.move_rows[feature, choice.move_features[number, feature]]))
        choice.ratings[number] = rectified_dot(hidden, load(network.output))
        if choice.ratings[number] > choice.ratings[best]:
            best = number
    return best


@compiled
def weigh(choice: Record, best: int, sharpness: float) -> None:
    """Turns the ratings into the chance of each move."""
    total = 0.0
    for number in range(choice.size):
        choice.chances[number] = math.exp(sharpness * (choice.ratings[number] - choice.ratings[best]))
        total += choice.chances[number]
    for number in range(choice.size):
        choice.chances[number] /= total


@compiled
def play_out(networks: Array, styles: Array, terms: Record, hand: Record, choice: Record) -> None:
    """Each seat makes its best-rated move until the hand is over. None of them sees another's cards."""
    while hand.moves_made < MOVES:
        best = rate_moves(networks, styles[hand.turn], terms, hand, choice)
        make_move(terms, hand, choice.moves[best])
