"""What a hand is worth before a card is played."""

from functools import cache
from typing import NamedTuple

from spades.bots.position import Position
from spades.rules.cards import SPADES, SUITS, Cards
from spades.rules.deck import Deck


class _Odds(NamedTuple):
    # The chance that an ace, a king and so on win a trick, by the length of their side suit.
    honours: dict[int, tuple[float, ...]]
    honours_of_a_long_suit: tuple[float, ...]
    # The chance to ruff each round of a suit that one has run out of.
    ruffs: tuple[float, ...]
    # How many times a suit usually goes round.
    rounds: int


# By the number of players. With three, suits are longer, so lower cards win.
_ODDS = {
    4: _Odds(
        honours={
            1: (1.0, 0.2),
            2: (1.0, 0.7, 0.15),
            3: (0.95, 0.7, 0.3),
            4: (0.95, 0.6, 0.2),
            5: (0.9, 0.45, 0.1),
        },
        honours_of_a_long_suit=(0.75, 0.2),
        ruffs=(0.95, 0.75, 0.3),
        rounds=3,
    ),
    3: _Odds(
        honours={
            1: (1.0, 0.4),
            2: (1.0, 0.9, 0.35, 0.1),
            3: (1.0, 0.95, 0.7, 0.25),
            4: (1.0, 0.95, 0.65, 0.35),
            5: (1.0, 0.9, 0.55, 0.25),
            6: (1.0, 0.8, 0.4, 0.15),
        },
        honours_of_a_long_suit=(0.9, 0.6, 0.25),
        ruffs=(0.95, 0.9, 0.8, 0.45),
        rounds=4,
    ),
}


def depths(deck: Deck, held: Cards, suit: str) -> list[int]:
    """How far below the top of the suit each card is, the highest first.

    >>> depths(Deck(), ("AH", "QH", "2H", "KC"), "H")
    [0, 2, 12]
    """
    top = _top_of(deck, suit)
    return [deck.place[card] - top for card in deck.of_suit(held, suit)]


@cache
def _top_of(deck: Deck, suit: str) -> int:
    return deck.place[deck.of_suit(deck.cards, suit)[0]]


def likely_tricks(position: Position) -> float:
    deck, held, odds = position.deck, position.held, _ODDS[position.variant.size]
    spades = depths(deck, held, SPADES)
    # A high spade wins if there are enough small ones to throw under those that beat it.
    high = sum(
        depth <= odds.rounds and depth - place < len(spades) - place for place, depth in enumerate(spades)
    )
    long = max(min(len(spades) - odds.rounds, len(spades) - high), 0)
    tricks = high + 0.9 * long
    ruffs: list[float] = []
    for suit in SUITS[1:]:
        cards = depths(deck, held, suit)
        chances = odds.honours.get(len(cards), odds.honours_of_a_long_suit)
        tricks += sum(chances[depth] for depth in cards if depth < len(chances))
        ruffs += odds.ruffs[len(cards) :]
    return tricks + sum(sorted(ruffs, reverse=True)[: len(spades) - high - long])
