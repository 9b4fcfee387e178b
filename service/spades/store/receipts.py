"""What each idempotency key has done, kept for a day.

A move's receipt is packed into some 25 bytes, since there are hundreds a game. It is an entry in one of a
game's few sorted sets, which Redis stores tightly while they are small. The member is the start of the key's
digest. The score is the minute of the move, then 27 bits of the request's digest.
"""

import zlib
from typing import Any, NamedTuple

from spades.failures import StoreUnavailable
from spades.store.formats.codec import RECEIPT, Receipt
from spades.store.ids import partition_by_hash, partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command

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

    @property
    def partition(self) -> int:
        return partition_of(self.game_id) if self.game_id else partition_by_hash(self.id)


class Receipts:
    """Those of changes are written by their commits, and read with their games."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def find(self, key: IdempotencyKey) -> Receipt | None:
        time, *replies = self._client.call(key.partition, ("TIME",), *reads(key, key.partition))
        return found_in(replies, key, self._client.set_clock(key.partition, time))

    def keep(self, key: IdempotencyKey, for_ms: int) -> None:
        """For a call that commits nothing."""
        record = RECEIPT.encode(Receipt(key.fingerprint, key.game_id or ""))
        write = ("SET", KEYS[key.partition].receipt(key.id), record, "NX", "PX", for_ms)
        self._client.call(key.partition, write, replicated=for_ms == RECEIPT_MS)

    def confirm(self, game_id: str, key: IdempotencyKey, receipt: Receipt | None) -> None:
        """Raises unless a master that its replicas still follow has this receipt, or with None has none."""
        if self._client.min_replicas:
            partition = partition_of(game_id)
            # WAIT needs a write on its own connection to know how far the replicas must have come.
            fence = ("SET", KEYS[partition].fence, "", "PX", 60_000)
            *replies, _ = self._client.call(partition, *reads(key, partition), fence, replicated=True)
            if found_in(replies, key, self._client.now(partition)) != receipt:
                raise StoreUnavailable


def reads(key: IdempotencyKey, partition: int) -> list[Command]:
    entry = packed_entry(key)
    return [("GET", KEYS[partition].receipt(key.id)), *([("ZSCORE", *entry)] if entry else [])]


def found_in(replies: list[Any], key: IdempotencyKey, now: int) -> Receipt | None:
    if replies[0]:
        return RECEIPT.decode(replies[0])
    if not key.game_id or (score := int(float(replies[1] or -1))) < lowest_valid_score(now):
        return None
    is_same_request = score % (1 << _FINGERPRINT_BITS) == packed_score(key, 0)
    return Receipt(key.fingerprint if is_same_request else "", key.game_id)


def packed_entry(key: IdempotencyKey) -> tuple[str, str] | None:
    """The sorted set, and the member."""
    if key.game_id is None:
        return None
    return KEYS[key.partition].move_receipts(key.game_id, ord(key.id[-1]) % _SETS), key.id[
        :_MEMBER_CHARACTERS
    ]


def packed_score(key: IdempotencyKey, now: int) -> int:
    return (
        now // _MINUTE_MS << _FINGERPRINT_BITS
        | zlib.crc32(key.fingerprint.encode()) >> 32 - _FINGERPRINT_BITS
    )


def lowest_valid_score(now: int) -> int:
    """A set lapses as a whole, a day after its last move, so it can hold entries that are older."""
    return (now - RECEIPT_MS) // _MINUTE_MS << _FINGERPRINT_BITS
