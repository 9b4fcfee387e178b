"""What a hand is worth before a card is played."""

from spades.rules.cards import SPADES, SUITS, Cards
from spades.rules.deck import Deck

# The chance that an ace, a king and a queen win a trick, by the length of their side suit.
_HONOURS = {
    1: (1.0, 0.2, 0.0),
    2: (1.0, 0.7, 0.15),
    3: (0.95, 0.7, 0.3),
    4: (0.95, 0.6, 0.2),
    5: (0.9, 0.45, 0.1),
}
_HONOURS_OF_A_LONG_SUIT = (0.75, 0.2, 0.0)
# The chance to ruff the first, second and third round of a suit that one has run out of.
_RUFFS = (0.95, 0.75, 0.3)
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


def likely_tricks(deck: Deck, held: Cards) -> float:
    spades = depths(deck, held, SPADES)
    # A high spade wins if there are enough small ones to throw under those that beat it.
    high = sum(depth < 4 and depth - place < len(spades) - place for place, depth in enumerate(spades))
    long = max(min(len(spades) - 3, len(spades) - high), 0)
    tricks = high + 0.9 * long
    ruffs: list[float] = []
    for suit in SUITS[1:]:
        cards = depths(deck, held, suit)
        chances = _HONOURS.get(len(cards), _HONOURS_OF_A_LONG_SUIT)
        tricks += sum(chances[depth] for depth in cards if depth < len(chances))
        ruffs += _RUFFS[len(cards) :]
    return tricks + sum(sorted(ruffs, reverse=True)[: len(spades) - high - long])


def nil_chance(deck: Deck, held: Cards) -> float:
    """A rough chance of taking no trick: the three lowest cards of each suit must be able to duck."""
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
