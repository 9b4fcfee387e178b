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
from spades.store.keys import KEYS, Keys, keys_for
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

    @property
    def member(self) -> str:
        return self.id[:_MEMBER_CHARACTERS]

    def sorted_set(self, game_id: str) -> str:
        return keys_for(game_id).packed_idempotency_records(game_id, ord(self.id[-1]) % _SETS)


class IdempotencyRecords:
    """Those of changes are written by their commits, and read with their games."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def find(self, key: IdempotencyKey) -> IdempotencyRecord | None:
        keys = KEYS[key.partition]
        time, *replies = self._client.call(keys.partition, ("TIME",), *reads(key, keys))
        return found_in(replies, key, self._client.set_clock(keys.partition, time))

    def keep(self, key: IdempotencyKey, for_ms: int) -> None:
        """For a call that commits nothing."""
        keys, record = KEYS[key.partition], IdempotencyRecord(key.fingerprint, key.game_id or "")
        if for_ms < IDEMPOTENCY_MS:
            encoded = IDEMPOTENCY_RECORD.encode(record)
            self._client.command("SET", keys.idempotency_record(key.id), encoded, "NX", "PX", for_ms)
        else:
            commands = writes(key, keys, record, self._client.now(keys.partition), may_trim=True)
            self._client.call(keys.partition, *commands, replicated=True)

    def confirm(self, game_id: str, key: IdempotencyKey, record: IdempotencyRecord | None) -> None:
        """Raises unless a master that its replicas still follow has this record, or with None has none."""
        if self._client.min_replicas:
            keys = keys_for(game_id)
            # WAIT needs a write on its own connection to know how far the replicas must have come.
            fence = ("SET", keys.fence, "", "PX", 60_000)
            *replies, _ = self._client.call(keys.partition, *reads(key, keys), fence, replicated=True)
            if found_in(replies, key, self._client.now(keys.partition)) != record:
                raise StoreUnavailable


def keys_of(game_id: str) -> list[str]:
    keys = keys_for(game_id)
    sorted_sets = [keys.packed_idempotency_records(game_id, part) for part in range(_SETS)]
    return [keys.idempotency_records(game_id), *sorted_sets]


def writes(
    key: IdempotencyKey, keys: Keys, record: IdempotencyRecord, now: int, may_trim: bool
) -> list[Command]:
    """`may_trim` is for a call that can be made without end, since it changes nothing."""
    if key.game_id is None:
        encoded = IDEMPOTENCY_RECORD.encode(record)
        return [("SET", keys.idempotency_record(key.id), encoded, "PX", IDEMPOTENCY_MS)]
    packed = key.sorted_set(key.game_id)
    score = now // _MINUTE_MS << _FINGERPRINT_BITS | _short_fingerprint(key)
    commands: list[Command] = [("ZADD", packed, score, key.member), ("PEXPIRE", packed, IDEMPOTENCY_MS)]
    if may_trim:
        commands.append(("ZREMRANGEBYSCORE", packed, 0, lowest_valid_score(now) - 1))
    if record != IdempotencyRecord(key.fingerprint, key.game_id):
        whole = keys.idempotency_records(key.game_id)
        commands.append(("HSET", whole, key.member, IDEMPOTENCY_RECORD.encode(record)))
        commands.append(("PEXPIRE", whole, IDEMPOTENCY_MS))
    return commands


def reads(key: IdempotencyKey, keys: Keys) -> list[Command]:
    commands: list[Command] = [("GET", keys.idempotency_record(key.id))]
    if key.game_id:
        commands.append(("ZSCORE", key.sorted_set(key.game_id), key.member))
        commands.append(("HGET", keys.idempotency_records(key.game_id), key.member))
    return commands


def found_in(replies: list[Any], key: IdempotencyKey, now: int) -> IdempotencyRecord | None:
    if replies[0]:
        return IDEMPOTENCY_RECORD.decode(replies[0])
    if not key.game_id or (score := int(float(replies[1] or -1))) < lowest_valid_score(now):
        return None
    if score % (1 << _FINGERPRINT_BITS) != _short_fingerprint(key):
        return IdempotencyRecord("", key.game_id)
    if replies[2]:
        return IDEMPOTENCY_RECORD.decode(replies[2])
    return IdempotencyRecord(key.fingerprint, key.game_id)


def lowest_valid_score(now: int) -> int:
    """A set lapses as a whole, a day after its last move, so it can hold entries that are older."""
    return (now - IDEMPOTENCY_MS) // _MINUTE_MS << _FINGERPRINT_BITS


def _short_fingerprint(key: IdempotencyKey) -> int:
    return zlib.crc32(key.fingerprint.encode()) >> 32 - _FINGERPRINT_BITS
