"""The kernel's way in: try each candidate move on the same guesses at the hidden cards."""

import random

from spades.bots.expert.kernel.guessing import first_guess, next_guess
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.policy import play_out, rate_moves
from spades.bots.expert.kernel.records import EXPERT, MOVES, Array, Record
from spades.bots.expert.kernel.rules import make_move
from spades.bots.expert.kernel.worth import worth

_STEPS_TO_SETTLE, _STEPS_A_GUESS = 80, 6


@compiled
def replay(terms: Record, clues: Record) -> None:
    """Fills in the hand after each move, from the one before the first."""
    for made in range(clues.moves_made):
        clues.hands[made + 1] = clues.hands[made]
        make_move(terms, clues.hands[made + 1], clues.moves[made])


@compiled
def first_impression(networks: Array, terms: Record, clues: Record, choice: Record) -> None:
    """The candidates, and how the expert's own network rates them."""
    now = clues.hands[clues.moves_made]
    now.held[now.turn] = clues.own_cards
    rate_moves(networks, EXPERT, terms, now, choice)


@compiled
def try_moves(
    networks: Array,
    terms: Record,
    clues: Record,
    guess: Record,
    choice: Record,
    moves: Array,
    seed: int,
    worths: Array,
) -> None:
    """Fills in `worths`: a row for each move, and a column for each guess."""
    random.seed(seed)
    now, trial = clues.hands[clues.moves_made], clues.hands[MOVES]
    first_guess(networks, terms, clues, guess, choice)
    for column in range(worths.shape[1]):
        for _ in range(_STEPS_A_GUESS if column else _STEPS_TO_SETTLE):
            next_guess(networks, terms, clues, guess, choice)
        for seat in range(4):
            now.held[seat] = guess.held[seat]
        for row in range(len(moves)):
            clues.hands[MOVES] = now
            make_move(terms, trial, moves[row])
            play_out(networks, guess.styles, terms, trial, choice)
            worths[row, column] = worth(terms, trial, now.turn & 1)
