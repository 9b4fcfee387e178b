"""Deals that anyone can recompute from the seed. docs/fair-deals.md specifies this, so it never changes."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from spades.rules.cards import Cards, Deal
from spades.rules.deck import Deck
from spades.rules.options import Rules
from spades.rules.variant import deck_of


@lru_cache(maxsize=4096)  # every view shows it
def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffled_deal(rules: Rules, seed: str, entropy: Sequence[str], hand_number: int) -> Deal:
    """`entropy` has a text for each seat, empty for one that added none."""
    deck, stream = deck_of(rules), _bytes(seed, "spades-deal-1", *entropy, str(hand_number))
    while True:
        deal = _shuffle(deck, len(entropy), stream)
        if not any(is_misdealt(rules, cards) for cards in deal):
            return deal


def drawn_seat(rules: Rules, seed: str, entropy: Sequence[str]) -> int:
    """Who bids first in the first hand."""
    return _below(len(entropy), _bytes(seed, "spades-seat-1", *entropy)) if rules.first_seat == "drawn" else 0


def is_misdealt(rules: Rules, cards: Cards) -> bool:
    if rules.misdeal == "no_spades_or_faces" and not any(card[0] in "JQKA" for card in cards):
        return True
    return rules.misdeal != "off" and deck_of(rules).spades.isdisjoint(cards)


def _shuffle(deck: Deck, seats: int, stream: Iterator[int]) -> Deal:
    """A Fisher-Yates shuffle."""
    cards = list(deck.cards)
    for last in range(len(cards) - 1, 0, -1):
        pick = _below(last + 1, stream)
        cards[last], cards[pick] = cards[pick], cards[last]
    each = len(cards) // seats
    return tuple(deck.sorted(cards[start : start + each]) for start in range(0, len(cards), each))


def _bytes(seed: str, *lines: str) -> Iterator[int]:
    # Normalised, so that a record still verifies after an editor has respelt its accents.
    label = unicodedata.normalize("NFC", "\n".join(lines))
    for block in count():
        yield from hmac.digest(seed.encode(), f"{label}\n{block}".encode(), "sha256")


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of `bound` would favour the low values.
    limit = 256 - 256 % bound
    return next(byte for byte in stream if byte < limit) % bound
