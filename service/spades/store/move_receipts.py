"""The receipt of a move, in some 25 bytes. There are hundreds a game, and each is kept for a day.

It is an entry in one of a game's few sorted sets, which Redis packs tightly while they are small. The member
is the start of the key's digest. The score is the minute of the move, then 27 bits of the request's digest.
"""

import zlib
from typing import NamedTuple

from spades.store.ids import partition_of
from spades.store.keys import KEYS

RECEIPT_MS = 24 * 3600 * 1000
_SETS = 8
_MEMBER_CHARACTERS = 12
_FINGERPRINT_BITS = 27
_MINUTE_MS = 60_000


class IdempotencyKey(NamedTuple):
    # Digests: of the key with its caller and its scope, and of the request that it came with.
    id: str
    fingerprint: str
    # The game that is its scope, unless it was sent to create or to find one.
    game_id: str | None = None


def entry_of(key: IdempotencyKey) -> tuple[str, str] | None:
    """The sorted set, and the member."""
    if key.game_id is None:
        return None
    receipts = KEYS[partition_of(key.game_id)].move_receipts(key.game_id, ord(key.id[-1]) % _SETS)
    return receipts, key.id[:_MEMBER_CHARACTERS]


def score_of(key: IdempotencyKey, now: int) -> int:
    return (
        now // _MINUTE_MS << _FINGERPRINT_BITS
        | zlib.crc32(key.fingerprint.encode()) >> 32 - _FINGERPRINT_BITS
    )


def lowest_valid_score(now: int) -> int:
    """A set lapses as a whole, a day after its last move, so it can hold entries that are older."""
    return (now - RECEIPT_MS) // _MINUTE_MS << _FINGERPRINT_BITS


def is_for_same_request(score: int, key: IdempotencyKey) -> bool:
    return score % (1 << _FINGERPRINT_BITS) == score_of(key, 0)
