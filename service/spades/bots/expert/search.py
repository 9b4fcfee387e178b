"""Choosing a move: play each candidate out on many guesses, and drop those that fall behind."""

import time

import numpy as np

from spades.bots import normal
from spades.bots.expert.encoding import clues_of, numbers, terms_of
from spades.bots.expert.kernel.records import CHOICE, GUESS, MOVES, Array, blank
from spades.bots.expert.kernel.trials import first_impression, try_moves
from spades.bots.expert.networks import fitted_networks
from spades.bots.position import Position
from spades.rules.moves import Bid, Move, Play

# The work that a choice may take, in simulated moves. No clock decides, so a position has one answer.
_EFFORT = {"bid": 110_000, "play": 50_000}
_EFFORT_TO_EXPLAIN_A_MOVE = 3
_GUESSES_A_ROUND = 32
_MOST_ROUNDS = 24
# A move is dropped once it is this many standard errors behind.
_CLEARLY_WORSE = 2.5
# A few guesses can miss the rare deal that a move guards against, so one such is allowed for.
_RARE_SWING = 30
# How many standard errors it takes to outweigh a unit of the network's rating, and the most units that count.
_TRUST, _MOST_DOUBT = 0.3, 5


def choose(position: Position, deadline: float) -> Move:
    """Raises TimeoutError once `time.monotonic()` is past the deadline."""
    # A forced move needs no search, and blind nils and passes are left to rules of thumb.
    if position.action not in _EFFORT or len(position.legal_bids or position.legal_cards) == 1:
        return normal.advise(position).move
    move = _search(position, deadline)
    if position.action == "bid":
        return Bid(move)
    return Play(next(card for card in position.legal_cards if numbers(position.deck)[card] == move))


def _search(position: Position, deadline: float) -> int:
    networks, terms, guess, choice = fitted_networks(), terms_of(position), blank(GUESS), blank(CHOICE)
    clues = clues_of(position, terms)
    first_impression(networks, terms, clues, choice)
    moves, ratings = choice["moves"][: choice["size"]].copy(), choice["ratings"][: choice["size"]]
    doubts = np.minimum(ratings.max() - ratings, _MOST_DOUBT)

    made = int(clues["moves_made"])
    effort, worths = _EFFORT[position.action], np.empty((len(moves), 0))
    for round_number in range(_MOST_ROUNDS):
        if len(moves) == 1 or effort <= 0:
            break
        if time.monotonic() > deadline:
            raise TimeoutError
        latest = np.empty((len(moves), _GUESSES_A_ROUND))
        try_moves(networks, terms, clues, guess, choice, moves, round_number, latest)
        effort -= latest.size * (MOVES - made) + _GUESSES_A_ROUND * _EFFORT_TO_EXPLAIN_A_MOVE * made
        worths = np.hstack((worths, latest))
        kept = _contenders(worths, doubts)
        moves, doubts, worths = moves[kept], doubts[kept], worths[kept]
    return int(moves[0])


def _contenders(worths: Array, doubts: Array) -> Array:
    """The rows that may yet be the best, the likeliest first. The network decides where the trials can't."""
    guesses = worths.shape[1]
    gains = worths - worths[doubts.argmin()]
    merits = gains.mean(axis=1) - _TRUST * doubts * (gains.std(axis=1) / guesses**0.5 + 1e-6)
    order = np.argsort(-merits, kind="stable")
    errors = (worths - worths[order[0]]).std(axis=1) / guesses**0.5
    errors += _RARE_SWING / guesses
    return order[(merits[order[0]] - merits <= _CLEARLY_WORSE * errors)[order]]
