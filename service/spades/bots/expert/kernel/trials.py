"""The kernel's way in: try each candidate move on the same guesses at the hidden cards."""

import random

from spades.bots.expert.kernel.bits import lowest, suit_bits
from spades.bots.expert.kernel.guessing import first_guess, next_guess
from spades.bots.expert.kernel.jit import entry_point
from spades.bots.expert.kernel.policy import play_out
from spades.bots.expert.kernel.records import BLIND, GO_BLIND, LOOK, PASS, STRANGER, Array, Record
from spades.bots.expert.kernel.rules import begin, make_move, team_of
from spades.bots.expert.kernel.worth import judge, weigh_the_score

# A person is not counted on to cover one's nil as a bot would: this share of their cards is any card.
_SLIPS = 0.25


@entry_point
def replay(terms: Record, clues: Record) -> None:
    """Fills in the hand before each move and after the last, from the one that was dealt, and the voids."""
    weigh_the_score(terms)
    begin(terms, clues.hands[0])
    for made in range(clues.moves_made + 1):
        hand, now = clues.hands[made], made == clues.moves_made
        # A look at one's cards and the cards of a pass are no clues, so any move will do to get past them.
        while hand.action == PASS or (hand.action == BLIND and clues.moves[made] < GO_BLIND):
            if now and hand.turn == clues.seat and hand.action == clues.action:
                break
            make_move(terms, hand, LOOK if hand.action == BLIND else lowest(hand.unplayed))
        if not now:
            clues.hands[made + 1] = hand
            make_move(terms, clues.hands[made + 1], clues.moves[made])
    hand.held[clues.seat] = clues.own_cards
    for suit in range(4):
        for seat in range(terms.seats):
            clues.ruled_out[seat] |= (hand.voids[suit] >> seat & 1) * suit_bits(suit)


@entry_point
def try_moves(
    networks: Array,
    terms: Record,
    clues: Record,
    guess: Record,
    choice: Record,
    moves: Array,
    seed: int,
    steps_to_settle: int,
    steps_a_guess: int,
    outcomes: Array,
) -> None:
    """Fills in `outcomes`: a row for each move, and a column for each guess.

    Each of `moves` is a set, of one bid or card, or of all the cards of a pass.
    """
    random.seed(seed)
    trial, partner = guess.trial[0], clues.seat ^ 2
    first_guess(networks, terms, clues, guess, choice)
    for column in range(outcomes.shape[1]):
        for _ in range(steps_a_guess if column else steps_to_settle):
            next_guess(networks, terms, clues, guess, choice)
        if terms.has_partners and clues.styles[partner] == STRANGER:
            guess.slips[partner] = 0
            for cards_left in range(2, terms.hand_size + 1):
                guess.slips[partner] |= (random.random() < _SLIPS) << cards_left
        for row in range(len(moves)):
            guess.trial[0] = clues.hands[clues.moves_made]
            for seat in range(terms.seats):
                trial.held[seat] = guess.held[seat]
            move = moves[row]
            while move:
                make_move(terms, trial, lowest(move))
                move &= move - 1
            play_out(networks, guess, terms, trial, choice)
            judge(terms, trial, team_of(terms, clues.seat), outcomes[row, column])
