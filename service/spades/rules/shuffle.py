"""Deals that anyone can recompute from the seed. docs/fair-deals.md specifies this, so it never changes."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from spades.rules.cards import Deal
from spades.rules.deck import Deck


@lru_cache(maxsize=4096)  # every view shows it
def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffled_deal(deck: Deck, seed: str, entropy: Sequence[str], hand_number: int) -> Deal:
    """A Fisher-Yates shuffle. `entropy` has a text for each seat, empty for one that added none."""
    # Normalised, so that a record still verifies after an editor has respelt its accents.
    stream = _bytes(
        seed, unicodedata.normalize("NFC", "\n".join(["spades-deal-1", *entropy, str(hand_number)]))
    )
    cards = list(deck.cards)
    for last in range(len(cards) - 1, 0, -1):
        pick = _below(last + 1, stream)
        cards[last], cards[pick] = cards[pick], cards[last]
    each = len(cards) // len(entropy)
    return tuple(deck.sorted(cards[start : start + each]) for start in range(0, len(cards), each))


def _bytes(seed: str, label: str) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed.encode(), f"{label}\n{block}".encode(), "sha256")


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of `bound` would favour the low values.
    limit = 256 - 256 % bound
    return next(byte for byte in stream if byte < limit) % bound
