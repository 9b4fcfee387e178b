"""Guesses at the hidden cards, each as likely as it makes the bids and plays so far (Metropolis)."""

import math
import random

from spades.bots.expert.kernel.bits import any_one, count, highest, lowest
from spades.bots.expert.kernel.candidates import equals_of
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.policy import rate_moves, weigh
from spades.bots.expert.kernel.records import PLAY, STRANGER, STYLES, Array, Record
from spades.bots.expert.kernel.rules import legal_moves

# Nobody plays just as a network does: its ratings are softened, and some moves are put down to whim.
_SHARPNESS, _WHIMS = 0.6, 0.1
# The cost to a guess of each step by which a move misses being legal, as a bid of one's spades can.
_ILLEGAL = -8.0
_MOST_CARDS_SWAPPED = 3
_MOST_SWAPS_TO_DEAL = 100_000


@compiled
def first_guess(networks: Array, terms: Record, clues: Record, guess: Record, choice: Record) -> None:
    """Any deal that gives no seat a card that it can't have."""
    unseen = clues.hands[clues.moves_made].unplayed & ~clues.own_cards
    for seat in range(terms.seats):
        guess.held[seat], guess.styles[seat] = clues.own_cards * (seat == clues.seat), _any_style(clues, seat)
        while count(guess.held[seat]) < clues.sizes[seat]:
            card = any_one(unseen)
            guess.held[seat] |= card
            unseen ^= card
    for _ in range(_MOST_SWAPS_TO_DEAL):
        misplaced = 0
        for seat in range(terms.seats):
            misplaced |= guess.held[seat] & clues.ruled_out[seat]
        if not misplaced:
            break
        one, other = _any_two(clues.hidden)
        wrong = guess.held[one] & misplaced & ~clues.ruled_out[other]
        if wrong and guess.held[other]:
            _swap(guess, one, other, any_one(wrong) | any_one(guess.held[other]))
    for seat in range(terms.seats):
        if clues.hidden >> seat & 1:
            guess.fits[seat] = _fit(networks, terms, clues, guess, choice, seat, -math.inf)


@compiled
def next_guess(networks: Array, terms: Record, clues: Record, guess: Record, choice: Record) -> None:
    """Swaps a few cards or changes a seat's style, and takes that back unless it explains enough."""
    one, other = _any_two(clues.hidden)
    ones, others = guess.held[one] & ~clues.ruled_out[other], guess.held[other] & ~clues.ruled_out[one]
    swapped = 0
    for _ in range(min(int(random.random() * (_MOST_CARDS_SWAPPED + 1)), count(ones), count(others))):
        swapped |= any_one(ones & ~swapped) | any_one(others & ~swapped)
    style = guess.styles[one]
    if not swapped:
        guess.styles[one] = _any_style(clues, one)
        if guess.styles[one] == style:
            return
    _swap(guess, one, other, swapped)

    bar = guess.fits[one] + guess.fits[other] + math.log(1 - random.random())
    ones_fit = _fit(networks, terms, clues, guess, choice, one, bar)
    others_fit = _fit(networks, terms, clues, guess, choice, other, bar - ones_fit)
    if ones_fit + others_fit >= bar:
        guess.fits[one], guess.fits[other] = ones_fit, others_fit
    else:
        _swap(guess, one, other, swapped)
        guess.styles[one] = style


@compiled
def _fit(
    networks: Array, terms: Record, clues: Record, guess: Record, choice: Record, seat: int, bar: float
) -> float:
    """The log of the chance of the seat's moves, had it held these cards. It gives up below `bar`."""
    held, fit = guess.held[seat], 0.0
    cards = held if clues.hands[clues.moves_made].exchanging else 0
    while cards:
        fit += clues.leanings[seat, lowest(cards)]
        cards &= cards - 1
    for made in range(clues.moves_made - 1, -1, -1):
        hand, move = clues.hands[made], clues.moves[made]
        if hand.turn != seat or (hand.action != PLAY and not clues.bid_tells[seat]):
            continue
        if fit < bar:
            break
        held ^= 1 << move if hand.action == PLAY else clues.exchanged[seat]
        hand.held[seat] = held
        legal = legal_moves(terms, hand)
        if not legal >> move & 1:
            fit += _ILLEGAL * (count(legal) if hand.action == PLAY else abs(highest(legal) - move))
        elif legal != 1 << move:
            chance = _chance_of(networks, guess.styles[seat], terms, hand, choice, move)
            fit += math.log((1 - _WHIMS) * chance + _WHIMS / count(legal))
    return fit


@compiled
def _chance_of(networks: Array, style: int, terms: Record, hand: Record, choice: Record, move: int) -> float:
    weigh(choice, rate_moves(networks, style, terms, hand, choice), _SHARPNESS)
    number = choice.size - 1
    while choice.moves[number] > move:
        number -= 1
    # Any of several equal cards might have been played in this one's place.
    equals = legal_moves(terms, hand) & equals_of(hand, choice.moves[number])
    return float(choice.chances[number] / count(equals))


@compiled
def _any_style(clues: Record, seat: int) -> int:
    return int(random.random() * len(STYLES) if clues.styles[seat] == STRANGER else clues.styles[seat])


@compiled
def _any_two(seats: int) -> tuple[int, int]:
    one = any_one(seats)
    return lowest(one), lowest(any_one(seats ^ one))


@compiled
def _swap(guess: Record, one: int, other: int, cards: int) -> None:
    guess.held[one] ^= cards
    guess.held[other] ^= cards
