"""What a hand is worth before a card is played."""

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
            1: (1.0, 0.25),
            2: (1.0, 0.85, 0.2),
            3: (1.0, 0.85, 0.6, 0.15),
            4: (1.0, 0.85, 0.55, 0.2),
            5: (0.95, 0.75, 0.4, 0.1),
            6: (0.95, 0.6, 0.2),
        },
        honours_of_a_long_suit=(0.8, 0.35),
        ruffs=(0.95, 0.9, 0.7, 0.3),
        rounds=4,
    ),
}
# What each rank adds to the chance that a nil's card is forced to win, above the rank that is safe.
_RISK_A_CARD_TOO_HIGH = 0.055
_SPADE_RISK_A_CARD_TOO_HIGH = 0.09


def depths(deck: Deck, held: Cards, suit: str) -> list[int]:
    """How far below the top of the suit each card is, the highest first.

    >>> depths(Deck(), ("AH", "QH", "2H", "KC"), "H")
    [0, 2, 12]
    """
    whole_suit = deck.of_suit(deck.cards, suit)
    return [whole_suit.index(card) for card in deck.of_suit(held, suit)]


def likely_tricks(position: Position, held: Cards) -> float:
    deck, odds = position.deck, _ODDS[position.variant.size]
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


def nil_chance(position: Position, held: Cards) -> float:
    """A rough chance of taking no trick: the three lowest cards of each suit must be able to duck."""
    deck = position.deck
    spades = depths(deck, held, SPADES)
    if 0 in spades:
        return 0.0
    chance = 0.3 ** max(len(spades) - 3, 0)
    for suit in SUITS:
        lowest_first = depths(deck, held, suit)[::-1]
        risk = _SPADE_RISK_A_CARD_TOO_HIGH if suit == SPADES else _RISK_A_CARD_TOO_HIGH
        for safe_depth, depth in zip((8, 6, 5 if suit == SPADES else 3), lowest_first, strict=False):
            chance *= 1 - risk * max(safe_depth - depth, 0)
    return chance
