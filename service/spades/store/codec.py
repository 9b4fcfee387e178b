"""Records as bytes. The first byte of each is its kind's format; tests/store/formats pins every one."""

import zlib
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import astuple

from spades.rules import events as play
from spades.rules.events import Event
from spades.rules.frozen import Frozen
from spades.rules.sheet import FinishedHand
from spades.store.errors import Damaged, NewerFormat
from spades.table import events as around
from spades.table.events import Logged
from spades.table.notices import Notice
from spades.table.table import Table

# By the name that a kind of record has in its key. Raising one leaves the rest open to an older process.
FORMATS = {"game": 2, "log": 2, "hands": 1, "receipt": 1, "notice": 2, "invite": 1, "pointer": 1}
COMMIT_ID_BYTES = 12

# An event is stored as its place in this list, so the list only ever grows at the end.
EVENT_TYPES: tuple[type[Event], ...] = (
    around.GameCreated,
    play.HandDealt,
    play.BlindNilDecided,
    play.BidMade,
    play.CardsPassed,
    play.CardPlayed,
    play.TrickWon,
    play.HandScored,
    play.GameFinished,
    around.PlayerJoined,
    around.BotSeated,
    around.PlayerLeft,
    around.PlayerRemoved,
    around.PlayerResigned,
    around.PlayerErased,
    around.TokenReissued,
    around.TurnTimedOut,
    around.AutopilotChanged,
    around.SeatsSwapped,
    around.RematchOpened,
    around.GamePaused,
    around.GameResumed,
    around.ClockExtended,
)
_EVENT_PLACES = {kind: bytes([place]) for place, kind in enumerate(EVENT_TYPES)}

_pack = msgspec.msgpack.Encoder().encode
T = TypeVar("T")


class Grant(Frozen):
    """A seat token that a request was given. The nonce alone is no credential."""

    seat: int
    nonce: str


class Receipt(Frozen):
    """What a request with an idempotency key leaves, so that its repeat can be answered."""

    fingerprint: str
    game_id: str
    grants: tuple[Grant, ...] = ()
    ended_caller: bool = False


class Plain(Generic[T]):
    """A kind of record that is one value, in MessagePack."""

    def __init__(self, kind: str, holds: type[T]) -> None:
        self._kind, self._holds = kind, holds

    def encode(self, value: T) -> bytes:
        return _record(self._kind, _pack(value))

    def decode(self, record: bytes) -> T:
        return _unpack(_body(self._kind, record), self._holds)


RECEIPT = Plain("receipt", Receipt)
NOTICE = Plain("notice", Notice)
INVITE = Plain("invite", str)
POINTER = Plain("pointer", str)


def encode_table(commit_id: bytes, table: Table) -> bytes:
    return _record("game", commit_id + _pack(table))


def commit_id_of(record: bytes) -> bytes:
    """Whatever its format or its state, as the commit script reads it."""
    return record[1 : 1 + COMMIT_ID_BYTES]


def decode_table(record: bytes) -> Table:
    return _unpack(_body("game", record)[COMMIT_ID_BYTES:], Table)


def encode_event(logged: Logged) -> bytes:
    """There are hundreds a game, so no field is named, and the version is the place in the list."""
    event = logged.event
    return _record("log", _EVENT_PLACES[type(event)] + logged.at.to_bytes(6) + _pack(astuple(event)))


def decode_event(version: int, record: bytes) -> Logged:
    body = _body("log", record)
    if not body:
        raise Damaged
    if body[0] >= len(EVENT_TYPES):
        raise NewerFormat
    kind = EVENT_TYPES[body[0]]
    fields = dict(zip(kind.__struct_fields__, _unpack(body[7:], list[Any]), strict=False))
    try:
        return Logged(version, int.from_bytes(body[1:7]), msgspec.convert(fields, kind))
    except msgspec.ValidationError:
        raise Damaged from None


def encode_hand(hand: FinishedHand) -> bytes:
    return _record("hands", zlib.compress(_pack(hand)))


def decode_hand(record: bytes) -> FinishedHand:
    try:
        return _unpack(zlib.decompress(_body("hands", record)), FinishedHand)
    except zlib.error:
        raise Damaged from None


def _record(kind: str, body: bytes) -> bytes:
    return FORMATS[kind].to_bytes() + body


def _body(kind: str, record: bytes) -> bytes:
    if not record:
        raise Damaged
    if record[0] > FORMATS[kind]:
        raise NewerFormat
    return record[1:]


def _unpack(data: bytes, holds: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=holds)
    except (msgspec.DecodeError, UnicodeError):
        raise Damaged from None
