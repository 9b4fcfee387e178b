"""Cards, written as rank and suit, and the ways people type them."""

from typing import Annotated

Card = Annotated[str, "Rank and suit, such as `AS`, `TD` or `2C`; or a joker, `BJ` or `LJ`."]
Cards = tuple[Card, ...]
Deal = tuple[Cards, ...]

RANKS = "AKQJT98765432"
SUITS = "SHCD"
SPADES = "S"
JOKERS = ("BJ", "LJ")
PLAIN_CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)

_SPELLINGS = {card: card for card in PLAIN_CARDS + JOKERS} | {card[::-1]: card for card in PLAIN_CARDS}
_SYMBOLS = str.maketrans("♠♥♣♦♤♡♧♢", SUITS * 2, "\ufe0e\ufe0f")


class NotACard(ValueError):
    """The text names no card in any deck, which is another matter than a card that can't be played."""


def parse_card(text: str) -> Card:
    """
    >>> [parse_card(text) for text in ("as", "10D", "SA", " A♠ ", "bj")]
    ['AS', 'TD', 'AS', 'AS', 'BJ']
    """
    letters = text.translate(_SYMBOLS).strip()
    card = _SPELLINGS.get(letters.upper().replace("10", "T"))
    if card is None or not letters.isascii():
        raise NotACard(text)
    return card
