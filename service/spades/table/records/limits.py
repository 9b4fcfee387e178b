"""The API's own limits, which a record must meet before any time is spent on replaying it."""

import unicodedata
from collections.abc import Iterator

from spades.table.play.directing import MAX_ADJUSTMENTS
from spades.table.records.record import Record

_MOST_HANDS, _MOST_TRICKS, _MOST_CARDS, _MOST_SEATS = 100, 17, 52, 4
_LONGEST_SEED = _LONGEST_ENTROPY = 64
# An editor may split each accented letter into up to this many characters.
_LONGEST_DECOMPOSITION = 4


def sizes_in(record: Record) -> Iterator[tuple[str, int, int]]:
    """What is counted, how many the record has, and how many a game can have."""
    yield "characters of seed", len(record.seed or ""), _LONGEST_SEED
    for seat in record.seats:
        yield "characters of entropy for a seat", _length_of(seat.entropy or ""), _LONGEST_ENTROPY
    yield "resignations", len(record.resignations or ()), _MOST_SEATS
    yield "adjustments", len(record.adjustments or ()), MAX_ADJUSTMENTS
    yield "hands", len(record.hands), _MOST_HANDS
    for hand in record.hands:
        yield "tricks in a hand", len(hand.tricks), _MOST_TRICKS
        yield "plays in a hand", len(hand.moves().played), _MOST_CARDS
    if record.unfinished_hand:
        yield "plays in a hand", len(record.unfinished_hand.plays), _MOST_CARDS


def _length_of(entropy: str) -> int:
    """Normalising a run of accents takes quadratic time, so a hopelessly long text is not normalised."""
    if _LONGEST_ENTROPY < len(entropy) <= _LONGEST_ENTROPY * _LONGEST_DECOMPOSITION:
        return len(unicodedata.normalize("NFC", entropy))
    return len(entropy)
