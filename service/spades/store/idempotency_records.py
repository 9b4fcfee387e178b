"""What each idempotency key has done, kept for a day.

A game has hundreds, so each of a game's is packed into some 25 bytes, and is deleted with the game. It is an
entry in one of a few sorted sets, which Redis stores tightly while they are small. The member is the start of
the key's digest. The score is the minute of the call, then 27 bits of the request's digest. The few that have
more to say, such as which token was issued, also have a field in a hash.
"""

import zlib
from typing import Any, NamedTuple

from spades.failures import StoreUnavailable
from spades.store.formats.codec import IDEMPOTENCY_RECORD, IdempotencyRecord
from spades.store.ids import partition_by_hash, partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command

IDEMPOTENCY_MS = 24 * 3600 * 1000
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


class IdempotencyRecords:
    """Those of changes are written by their commits, and read with their games."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def find(self, key: IdempotencyKey) -> IdempotencyRecord | None:
        time, *replies = self._client.call(key.partition, ("TIME",), *reads(key, key.partition))
        return found_in(replies, key, self._client.set_clock(key.partition, time))

    def keep(self, key: IdempotencyKey, for_ms: int) -> None:
        """For a call that commits nothing."""
        record = IdempotencyRecord(key.fingerprint, key.game_id or "")
        if for_ms < IDEMPOTENCY_MS:
            write = (
                "SET",
                KEYS[key.partition].idempotency_record(key.id),
                IDEMPOTENCY_RECORD.encode(record),
                "NX",
                "PX",
                for_ms,
            )
            self._client.call(key.partition, write)
        else:
            commands = writes(key, key.partition, record, self._client.now(key.partition), may_trim=True)
            self._client.call(key.partition, *commands, replicated=True)

    def confirm(self, game_id: str, key: IdempotencyKey, record: IdempotencyRecord | None) -> None:
        """Raises unless a master that its replicas still follow has this record, or with None has none."""
        if self._client.min_replicas:
            partition = partition_of(game_id)
            # WAIT needs a write on its own connection to know how far the replicas must have come.
            fence = ("SET", KEYS[partition].fence, "", "PX", 60_000)
            *replies, _ = self._client.call(partition, *reads(key, partition), fence, replicated=True)
            if found_in(replies, key, self._client.now(partition)) != record:
                raise StoreUnavailable


def keys_of(game_id: str) -> list[str]:
    keys = KEYS[partition_of(game_id)]
    return [
        keys.idempotency_records(game_id),
        *(keys.packed_idempotency_records(game_id, part) for part in range(_SETS)),
    ]


def writes(
    key: IdempotencyKey, partition: int, record: IdempotencyRecord, now: int, may_trim: bool
) -> list[Command]:
    """`may_trim` is for a call that can be made without end, since it changes nothing."""
    keys = KEYS[partition]
    if key.game_id is None or (entry := packed_entry(key)) is None:
        return [
            ("SET", keys.idempotency_record(key.id), IDEMPOTENCY_RECORD.encode(record), "PX", IDEMPOTENCY_MS)
        ]
    packed, member = entry
    commands: list[Command] = [
        ("ZADD", packed, packed_score(key, now), member),
        ("PEXPIRE", packed, IDEMPOTENCY_MS),
    ]
    if may_trim:
        commands.append(("ZREMRANGEBYSCORE", packed, 0, lowest_valid_score(now) - 1))
    if record != IdempotencyRecord(key.fingerprint, key.game_id):
        whole = keys.idempotency_records(key.game_id)
        commands += [
            ("HSET", whole, member, IDEMPOTENCY_RECORD.encode(record)),
            ("PEXPIRE", whole, IDEMPOTENCY_MS),
        ]
    return commands


def reads(key: IdempotencyKey, partition: int) -> list[Command]:
    keys, entry = KEYS[partition], packed_entry(key)
    of_game = (
        [("ZSCORE", *entry), ("HGET", keys.idempotency_records(key.game_id), entry[1])]
        if entry and key.game_id
        else []
    )
    return [("GET", keys.idempotency_record(key.id)), *of_game]


def found_in(replies: list[Any], key: IdempotencyKey, now: int) -> IdempotencyRecord | None:
    if replies[0]:
        return IDEMPOTENCY_RECORD.decode(replies[0])
    if not key.game_id or (score := int(float(replies[1] or -1))) < lowest_valid_score(now):
        return None
    if score % (1 << _FINGERPRINT_BITS) != packed_score(key, 0):
        return IdempotencyRecord("", key.game_id)
    return (
        IDEMPOTENCY_RECORD.decode(replies[2])
        if replies[2]
        else IdempotencyRecord(key.fingerprint, key.game_id)
    )


def packed_entry(key: IdempotencyKey) -> tuple[str, str] | None:
    """The sorted set, and the member."""
    if key.game_id is None:
        return None
    return KEYS[key.partition].packed_idempotency_records(key.game_id, ord(key.id[-1]) % _SETS), key.id[
        :_MEMBER_CHARACTERS
    ]


def packed_score(key: IdempotencyKey, now: int) -> int:
    return (
        now // _MINUTE_MS << _FINGERPRINT_BITS
        | zlib.crc32(key.fingerprint.encode()) >> 32 - _FINGERPRINT_BITS
    )


def lowest_valid_score(now: int) -> int:
    """A set lapses as a whole, a day after its last move, so it can hold entries that are older."""
    return (now - IDEMPOTENCY_MS) // _MINUTE_MS << _FINGERPRINT_BITS
