"""The records that the kernel works on. numba passes each as one pointer, and reads its fields by name."""

from typing import Any

import numpy as np

# Types that mypy can't see into.
Record = Any
Array = Any

NO_BID = -1
# Four bids, then 52 cards.
BIDS, MOVES = 4, 56

# A style is a way of playing: one set of networks for each level of bot.
STYLES = ("easy", "normal", "expert")
EASY, NORMAL, EXPERT = range(len(STYLES))
STRANGER = -1

# Each style has a network for each task: bidding, then leading and following for each nil at stake.
BIDDING, NO_NIL, OWN_NIL, PARTNERS_NIL, THEIR_NIL = 0, 1, 3, 5, 7
TASKS = 9

# The values of three house rules, each in the order that rules/options.py lists them.
FREE, MIRROR, WHIZ, SUICIDE = range(4)
AFTER_RUFF, AFTER_ANY_SPADE, ANY_TIME = range(3)
COUNT, BAGS_ONLY, IGNORED = range(3)

# What stays the same through a hand: the rules, and the score at the deal.
TERMS = np.dtype(
    [
        ("bidding", "i8"),
        ("spades_lead", "i8"),
        ("failed_nil_tricks", "i8"),
        ("min_team_bid", "i8"),
        ("nil_allowed", "?"),
        ("ten_for_200", "?"),
        ("missed_contract_costs", "?"),
        ("shared_ties", "?"),
        ("bag_limit", "i8"),
        ("bag_penalty", "i8"),
        ("target_score", "i8"),
        ("losing_score", "i8"),
        ("hands_to_come", "i8"),
        ("scores", "i8", 2),
        ("bags", "i8", 2),
        ("nil_points", "i8", 4),
    ],
    align=True,
)

HAND = np.dtype(
    [
        ("held", "i8", 4),
        ("unplayed", "i8"),
        # For each suit, the set of seats that have failed to follow it.
        ("voids", "i1", 4),
        ("bids", "i1", 4),
        ("tricks", "i1", 4),
        ("moves_made", "i8"),
        ("turn", "i8"),
        ("spades_broken", "?"),
        # The trick on the table.
        ("suit_led", "i8"),
        ("best_card", "i8"),
        ("winner", "i8"),
    ],
    align=True,
)

# All that the seat on turn knows of the other hands.
CLUES = np.dtype(
    [
        # The moves so far, and the hand before each and after the last. The very last hand is for trials.
        ("moves", "i8", MOVES),
        ("hands", HAND, MOVES + 1),
        ("moves_made", "i8"),
        ("own_cards", "i8"),
        # Cards that the seat has passed to its partner.
        ("passed", "i8"),
        ("styles", "i8", 4),
        # 0 where the bid was made without the cards that are now held.
        ("bid_tells", "i1", 4),
    ],
    align=True,
)

# A guess at what can't be seen.
GUESS = np.dtype([("held", "i8", 4), ("styles", "i8", 4), ("fits", "f8", 4)], align=True)

# A network has a row of weights for each value of each feature.
SEAT_FEATURES, MOVE_FEATURES, VALUES, HIDDEN = 18, 9, 49, 32
NETWORK = np.dtype(
    [
        ("seat_rows", "f4", (SEAT_FEATURES, VALUES, HIDDEN)),
        ("move_rows", "f4", (MOVE_FEATURES, VALUES, HIDDEN)),
        ("output", "f4", HIDDEN),
    ]
)

# The moves open to the seat on turn, as a network sees and rates them.
MOST_MOVES = 14
CHOICE = np.dtype(
    [
        ("size", "i8"),
        ("moves", "i8", MOST_MOVES),
        ("task", "i8"),
        ("seat_features", "u1", SEAT_FEATURES),
        ("move_features", "u1", (MOST_MOVES, MOVE_FEATURES)),
        ("ratings", "f8", MOST_MOVES),
        ("chances", "f8", MOST_MOVES),
    ],
    align=True,
)


def blank(kind: np.dtype[np.void]) -> Record:
    return np.zeros(1, kind)[0]
