"""The compiled half of fit.py: which way each weight should move."""

import random

import numba
import numpy as np

from spades.bots.expert.kernel.bits import any_one
from spades.bots.expert.kernel.policy import play_out, rate, rate_moves, weigh
from spades.bots.expert.kernel.records import (
    EASY,
    EXPERT,
    HIDDEN,
    MOVE_FEATURES,
    NORMAL,
    SEAT_FEATURES,
)
from spades.bots.expert.kernel.rules import make_move, team_of
from spades.bots.expert.kernel.worth import judge

# What one unit of an expert network's rating is worth: for a blind nil, a bid, a pass and a card.
POINTS_A_RATING = (10.0, 3.0, 3.0, 1.0)
# The expert learns among all kinds of player, so that it doesn't come to lean on habits of its own.
COMPANY = (EXPERT,) * 6 + (NORMAL,) * 3 + (EASY,)
# How often a move that the network would never make is tried all the same.
CURIOSITY = 0.05


@numba.njit(fastmath=True)
def add_slope(network, slope, choice, pulls, hidden):
    """Back-propagation: `pulls` says how much higher each move's rating should be."""
    for number in range(choice.size):
        seat, move = choice.seat_features, choice.move_features[number]
        hidden[:] = 0
        for feature in range(SEAT_FEATURES):
            _add(hidden, network.seat_rows[feature, seat[feature]])
        for feature in range(MOVE_FEATURES):
            _add(hidden, network.move_rows[feature, move[feature]])
        for unit in range(HIDDEN):
            slope.output[unit] += pulls[number] * max(hidden[unit], 0)
            hidden[unit] = pulls[number] * network.output[unit] * (hidden[unit] > 0)
        for feature in range(SEAT_FEATURES):
            _add(slope.seat_rows[feature, seat[feature]], hidden)
        for feature in range(MOVE_FEATURES):
            _add(slope.move_rows[feature, move[feature]], hidden)


@numba.njit(_nrt=False)
def _add(total, row):
    for unit in range(len(row)):
        total[unit] += row[unit]


@numba.njit
def imitate(networks, slopes, choices, made):
    """The slope toward making the moves that were made, and how many of them the networks make already."""
    hidden, agreed = np.empty(HIDDEN, np.float32), 0
    for number, choice in enumerate(choices):
        best = rate(networks[choice.task], choice)
        weigh(choice, best, 1.0)
        pulls = -choice.chances
        pulls[made[number]] += 1
        add_slope(networks[choice.task], slopes[choice.task], choice, pulls, hidden)
        agreed += best == made[number]
    return agreed


@numba.njit
def practise(networks, slopes, terms_of_hands, hands, choices, guess, outcome, seed):
    """Deals and plays these hands. On the expert's turns, it plays out the moves to see what they earn."""
    random.seed(seed)
    choice, spare, styles, hidden = choices[0], choices[1], guess.styles, np.empty(HIDDEN, np.float32)
    for terms, hand in zip(terms_of_hands, hands):  # noqa: B905 (numba has no `strict`)
        _deal(terms, hand)
        for seat in range(terms.seats):
            styles[seat] = COMPANY[random.randrange(len(COMPANY))]
        while hand.unplayed:
            weigh(choice, rate_moves(networks, styles[hand.turn], terms, hand, choice), 1.0)
            move = _draw(choice)
            if styles[hand.turn] == EXPERT and _keep_contenders(choice) > 1:
                pulls = _pulls(networks, guess, terms, hand, outcome, choice, spare)
                add_slope(networks[EXPERT, choice.task], slopes[choice.task], choice, pulls, hidden)
            make_move(terms, hand, move)


@numba.njit
def _keep_contenders(choice):
    """Most moves are plainly bad, and are worth playing out only now and then."""
    kept = 0
    for number in range(choice.size):
        if random.random() < CURIOSITY + 6 * choice.chances[number]:
            choice.moves[kept], choice.ratings[kept] = choice.moves[number], choice.ratings[number]
            for feature in range(MOVE_FEATURES):
                choice.move_features[kept, feature] = choice.move_features[number, feature]
            kept += 1
    choice.size = kept
    return kept


@numba.njit
def _pulls(networks, guess, terms, hand, outcome, choice, spare):
    """Least squares between the differences in rating and the differences in points earned."""
    unit = POINTS_A_RATING[hand.action]
    errors = np.empty(choice.size)
    for number in range(choice.size):
        guess.trial[0] = hand
        make_move(terms, guess.trial[0], choice.moves[number])
        play_out(networks, guess, terms, guess.trial[0], spare)
        judge(terms, guess.trial[0], team_of(terms, hand.turn), outcome)
        errors[number] = outcome.margin / unit - choice.ratings[number]
    return errors - errors.mean()


@numba.njit
def _deal(terms, hand):
    undealt = hand.unplayed
    for seat in range(terms.seats):
        hand.held[seat] = 0
        for _ in range(terms.hand_size):
            card = any_one(undealt)
            hand.held[seat] |= card
            undealt ^= card


@numba.njit
def _draw(choice):
    luck = random.random()
    for number in range(choice.size):
        luck -= choice.chances[number]
        if luck <= 0:
            break
    return choice.moves[number]
