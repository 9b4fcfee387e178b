"""Choosing a move: play each candidate out on many guesses, and drop those that fall behind."""

import time

import numpy as np

from spades.bots.expert import glance, manners
from spades.bots.expert.kernel.records import Array
from spades.bots.expert.sure_things import without_plainly_worse
from spades.bots.expert.trials import Trials
from spades.bots.position import Position
from spades.rules.moves import Bid, Move, Play

# The work that a choice may take, in simulated moves. No clock decides, so a position has one answer.
_EFFORT_FOR_A_CARD, _EFFORT_BEFORE_THE_PLAY = 55_000, 110_000
_EFFORT_TO_EXPLAIN_A_MOVE = 6
_GUESSES_A_ROUND = 32
_MOST_ROUNDS = 24
# A move is dropped once it is this many standard errors behind.
_CLEARLY_WORSE = 2.0
# A few guesses can miss the rare deal that a move guards against, so one such is allowed for.
_RARE_SWING = 30
# How many standard errors it takes to outweigh a unit of the network's rating, and the most units that count.
_TRUST, _MOST_SHORTFALL = 0.2, 5
# Until there are rounds to compare, a round is taken to vary this much more than independent guesses would.
_CORRELATION = 2.5


def choose(position: Position, deadline: float, share: float = 1) -> Move:
    """`share` is of the usual effort. Raises TimeoutError once `time.monotonic()` is past the deadline."""
    if position.action == "bid" and len(position.legal_bids) == 1:
        return Bid(position.legal_bids[0])
    if len(position.legal_cards) == 1:
        return Play(position.legal_cards[0])
    if not share:
        return glance.choose(position)
    trials = Trials(position)
    moves = without_plainly_worse(position, trials.sound_candidates())
    shortfalls = np.minimum(trials.shortfalls[[move in moves for move in trials.candidates]], _MOST_SHORTFALL)
    prices = np.array([manners.price_of(position, move) for move in moves])

    made = len(position.played) + sum(bid is not None for bid in position.bids)
    to_come = len(position.deck.cards) + len(position.bids) - made
    effort = share * (_EFFORT_FOR_A_CARD if position.action == "play" else _EFFORT_BEFORE_THE_PLAY)
    worths = np.empty((len(moves), 0, _GUESSES_A_ROUND))
    for round_number in range(round(share * _MOST_ROUNDS)):
        if len(moves) == 1 or effort <= 0:
            break
        if time.monotonic() > deadline:
            raise TimeoutError
        outcomes = trials.run(moves, round_number, _GUESSES_A_ROUND)
        latest = outcomes["worth"] - manners.charges(position, prices, outcomes)
        effort -= _GUESSES_A_ROUND * (len(moves) * to_come + _EFFORT_TO_EXPLAIN_A_MOVE * made)
        worths = np.hstack((worths, latest[:, np.newaxis]))
        kept = _contenders(worths, shortfalls, prices)
        moves = tuple(moves[row] for row in kept)
        shortfalls, prices, worths = shortfalls[kept], prices[kept], worths[kept]
    return moves[0]


def standard_errors(gains: Array) -> Array:
    """Of each row's mean, given by round and guess. A round's guesses are alike, so rounds are compared."""
    _, rounds, guesses = gains.shape
    between = rounds * gains.mean(axis=2).var(axis=1)
    # What the guesses themselves suggest counts as two more rounds.
    expected = _CORRELATION * gains.var(axis=(1, 2)) / guesses
    return np.sqrt((between + 2 * expected) / (rounds + 1) / rounds)


def _contenders(worths: Array, shortfalls: Array, prices: Array) -> Array:
    """The rows that may yet be the best, the likeliest first. The network decides where the trials can't."""
    gains = worths - worths[np.lexsort((shortfalls, prices))[0]]
    # An unexpected card has the burden of proof, whatever the network thinks of it.
    shortfalls = np.where(prices > 0, _MOST_SHORTFALL, shortfalls - shortfalls[prices == prices.min()].min())
    merits = gains.mean(axis=(1, 2)) - _TRUST * shortfalls * (standard_errors(gains) + 1e-6)
    order = np.argsort(-merits, kind="stable")
    errors = standard_errors(worths - worths[order[0]]) + _RARE_SWING / worths[0].size
    return order[(merits[order[0]] - merits <= _CLEARLY_WORSE * errors)[order]]
