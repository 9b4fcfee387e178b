"""Records as bytes. The first byte of each is its kind's format; tests/store/formats pins every one.

An earlier format is converted as it is read, so that nothing outside this folder need know of it.
"""

import zlib
from typing import Generic, TypeVar

import msgspec

from spades.failures import Damaged, NewerFormat
from spades.rules.cards import Deal
from spades.rules.frozen import Frozen
from spades.store.formats import earlier
from spades.table.coaching.findings import Review, Tip
from spades.table.jobs.webhooks import PendingWebhook
from spades.table.table import Table

# By the name that a kind of record has in its key. Raising one leaves the rest open to an older process.
FORMATS = {
    "game": 4,
    "log": 4,
    "hands": 3,
    "deals": 1,
    "receipt": 4,
    "notice": 4,
    "invite": 1,
    "pointer": 1,
    "reviews": 2,
    "hints": 2,
}
COMMIT_ID_BYTES = 12
# From this format of `game` on.
_TABLES_HAVE_PHASES = 4
# What starts a zlib stream, and no MessagePack map.
_ZLIB = b"\x78"

pack = msgspec.msgpack.Encoder().encode
T = TypeVar("T")


class Grant(Frozen):
    """A seat token that a request was given. The nonce alone is no credential."""

    seat: int
    nonce: str


class IdempotencyRecord(Frozen):
    """What a request with an idempotency key leaves, so that its repeat can be answered."""

    fingerprint: str
    game_id: str
    grants: tuple[Grant, ...] = ()
    ended_caller: bool = False
    # The seat that the caller's token had, if the request ended that token.
    ended_seat: int | None = None


class Plain(Generic[T]):
    """A kind of record that is one value, in MessagePack."""

    def __init__(self, kind: str, holds: type[T]) -> None:
        self.kind, self._holds = kind, holds

    def encode(self, value: T) -> bytes:
        return record_of(self.kind, pack(value))

    def decode(self, record: bytes) -> T:
        return unpack(body_of(self.kind, record), self._holds)


IDEMPOTENCY_RECORD = Plain("receipt", IdempotencyRecord)
PENDING_WEBHOOK = Plain("notice", PendingWebhook)
INVITE = Plain("invite", str)
DEAL: Plain[Deal] = Plain("deals", Deal)
POINTER = Plain("pointer", str)
REVIEW = Plain("reviews", Review)
HINT = Plain("hints", Tip)


def encode_table(commit_id: bytes, table: Table) -> bytes:
    """A finished one is kept for weeks and hardly ever written, so it is worth compressing."""
    packed = pack(table)
    return record_of("game", commit_id + (zlib.compress(packed) if table.finished else packed))


def commit_id_of(record: bytes) -> bytes:
    """Whatever its format or its state, as the commit script reads it."""
    return record[1 : 1 + COMMIT_ID_BYTES]


def decode_table(record: bytes) -> Table:
    packed = body_of("game", record)[COMMIT_ID_BYTES:]
    packed = decompress(packed) if packed.startswith(_ZLIB) else packed
    if (stored_format := earlier_format_of(record)) is None:
        return unpack(packed, Table)
    try:
        return earlier.table_of(unpack(packed, earlier.Stored), stored_format)
    except (KeyError, TypeError, msgspec.ValidationError):
        raise Damaged from None


def earlier_format_of(table_record: bytes) -> int | None:
    return table_record[0] if table_record[0] < _TABLES_HAVE_PHASES else None


def decompress(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except zlib.error:
        raise Damaged from None


def record_of(kind: str, body: bytes) -> bytes:
    return FORMATS[kind].to_bytes() + body


def body_of(kind: str, record: bytes) -> bytes:
    if not record:
        raise Damaged
    if record[0] > FORMATS[kind]:
        raise NewerFormat
    return record[1:]


def unpack(data: bytes, holds: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=holds)
    except (msgspec.DecodeError, UnicodeError):
        raise Damaged from None
