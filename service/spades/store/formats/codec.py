"""Records as bytes. The first byte of each is its kind's format; tests/store/formats pins every one.

An earlier format is converted here as it is read, so that nothing else need know of it.
"""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple

from spades.failures import Damaged, NewerFormat
from spades.rules import events as play
from spades.rules.cards import JOKERS, PLAIN_CARDS, Cards, Deal
from spades.rules.events import Event
from spades.rules.frozen import Frozen
from spades.rules.hand import PassedCards
from spades.rules.scoring import ScoreLine
from spades.rules.sheet import FinishedHand, SheetLine
from spades.store.formats import earlier
from spades.table import events as around
from spades.table.coaching.findings import Review, Tip
from spades.table.events import Logged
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
# In the place of an event's type, for a record that holds many events.
_PACKED = b"\xff"
# A read unpacks whole blocks, so this bounds what it costs beyond the events that it asked for.
_BLOCK_EVENTS = 1000
_CARDS = PLAIN_CARDS + JOKERS
_CARD_BYTES = {card: number for number, card in enumerate(_CARDS)}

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
    around.MoveUndone,
    play.BlindBidDecided,
    around.HostAway,
    around.PauseAsked,
    around.PauseWithdrawn,
    around.ResignationWithdrawn,
    around.TimeAdded,
    around.ScoreAdjusted,
    around.GameUnsealed,
)
_EVENT_PLACES = {kind: bytes([place]) for place, kind in enumerate(EVENT_TYPES)}

_pack = msgspec.msgpack.Encoder().encode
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
        return _record(self.kind, _pack(value))

    def decode(self, record: bytes) -> T:
        return _unpack(_body(self.kind, record), self._holds)


IDEMPOTENCY_RECORD = Plain("receipt", IdempotencyRecord)
PENDING_WEBHOOK = Plain("notice", PendingWebhook)
INVITE = Plain("invite", str)
DEAL: Plain[Deal] = Plain("deals", Deal)
POINTER = Plain("pointer", str)
REVIEW = Plain("reviews", Review)
HINT = Plain("hints", Tip)


def encode_table(commit_id: bytes, table: Table) -> bytes:
    """A finished one is kept for weeks and hardly ever written, so it is worth compressing."""
    packed = _pack(table)
    return _record("game", commit_id + (zlib.compress(packed) if table.finished else packed))


def commit_id_of(record: bytes) -> bytes:
    """Whatever its format or its state, as the commit script reads it."""
    return record[1 : 1 + COMMIT_ID_BYTES]


def decode_table(record: bytes) -> Table:
    packed = _body("game", record)[COMMIT_ID_BYTES:]
    packed = _decompress(packed) if packed.startswith(_ZLIB) else packed
    if (stored_format := earlier_format_of(record)) is None:
        return _unpack(packed, Table)
    try:
        return earlier.table_of(_unpack(packed, earlier.Stored), stored_format)
    except (KeyError, TypeError, msgspec.ValidationError):
        raise Damaged from None


def earlier_format_of(table_record: bytes) -> int | None:
    return table_record[0] if table_record[0] < _TABLES_HAVE_PHASES else None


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


class _Columns(NamedTuple):
    # The different events, less their times. Then for each event: which it is, and the ms since the last.
    kinds: list[bytes]
    places: list[int]
    gaps: list[int]


class LogLayout(NamedTuple):
    """A log is a list: its first `packed` events in blocks, and then one entry for each later event."""

    packed: int = 0
    block_events: int = _BLOCK_EVENTS

    def locate(self, index: int) -> tuple[int, int]:
        """The entry that holds an event, and how many events come before it in that entry."""
        if index < self.packed:
            return divmod(index, self.block_events)
        return math.ceil(self.packed / self.block_events) + index - self.packed, 0


def layout_of(first_entry: bytes) -> LogLayout:
    if not is_packed(first_entry):
        return LogLayout()
    if first_entry[0] == 2:  # one block of any size, with no count
        count = len(_columns_in(first_entry).places)
        return LogLayout(count, count)
    return LogLayout(int.from_bytes(_body("log", first_entry)[1:5]))


def pack_events(log: Sequence[Logged]) -> list[bytes]:
    """A whole log as blocks. Each starts with the number of events in them all."""
    head = _PACKED + len(log).to_bytes(4)
    blocks = (log[first : first + _BLOCK_EVENTS] for first in range(0, len(log), _BLOCK_EVENTS))
    return [_record("log", head + zlib.compress(_pack(_columns_of(block)), 9)) for block in blocks]


def is_packed(entry: bytes) -> bool:
    return entry[1:2] == _PACKED


def unpack_events(entries: Iterable[bytes], skip: int = 0) -> Iterator[bytes]:
    """Each event as `encode_event` gave it, less the first `skip` of the first block."""
    for entry in entries:
        if is_packed(entry):
            kinds, places, gaps = _columns_in(entry)
            for place, at in islice(zip(places, accumulate(gaps), strict=True), skip, None):
                yield entry[:1] + kinds[place][:1] + at.to_bytes(6) + kinds[place][1:]
        else:
            yield entry
        skip = 0


def _columns_of(block: Sequence[Logged]) -> _Columns:
    """Like is put with like, and times become gaps, so that it compresses well."""
    records = [encode_event(logged)[1:] for logged in block]
    times = [0, *(logged.at for logged in block)]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    kinds = list(dict.fromkeys(record[:1] + record[7:] for record in records))
    place = {kind: number for number, kind in enumerate(kinds)}
    return _Columns(kinds, [place[record[:1] + record[7:]] for record in records], gaps)


def _columns_in(block: bytes) -> _Columns:
    return _unpack(_decompress(_body("log", block)[1 if block[0] == 2 else 5 :]), _Columns)


class _Hand(Frozen, array_like=True):
    """A finished hand with no field named, and a byte for each card."""

    number: int
    bids: tuple[int, ...]
    blind_seats: tuple[int, ...]
    tricks: tuple[int, ...]
    teams: list[tuple[str, int, int, int, int, int, int, int]]
    first_seat: int
    deal: list[bytes]
    passes: list[tuple[int, bytes]]
    played: bytes
    # By team, under `sets_to_lose`.
    sets: tuple[int, ...] = ()


def encode_hand(hand: FinishedHand) -> bytes:
    line = hand.line
    teams = [astuple(team)[:-1] for team in line.teams]
    passes = [(each.seat, _bytes_of(each.cards)) for each in hand.passes]
    cards = list(map(_bytes_of, hand.deal)), passes, _bytes_of(hand.played)
    sets = [team.sets for team in line.teams if team.sets is not None]
    return _record("hands", _pack((*astuple(line)[:-1], teams, hand.first_seat, *cards, sets)))


def decode_hand(record: bytes) -> FinishedHand:
    body = _body("hands", record)
    if record[0] == 1:
        return _unpack(_decompress(body), FinishedHand)
    hand = _unpack(body, _Hand)
    teams = tuple(ScoreLine(*team, *hand.sets[place : place + 1]) for place, team in enumerate(hand.teams))
    line = SheetLine(hand.number, hand.bids, hand.blind_seats, hand.tricks, teams)
    passes = tuple(PassedCards(seat, _cards_in(cards)) for seat, cards in hand.passes)
    return FinishedHand(
        line, hand.first_seat, tuple(map(_cards_in, hand.deal)), passes, _cards_in(hand.played)
    )


def _bytes_of(cards: Cards) -> bytes:
    return bytes(map(_CARD_BYTES.__getitem__, cards))


def _cards_in(data: bytes) -> Cards:
    if max(data, default=0) >= len(_CARDS):
        raise Damaged
    return tuple(map(_CARDS.__getitem__, data))


def _decompress(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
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
