"""A game's events as bytes: one record each while it is played, and compressed blocks once it is over."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

from spades.failures import Damaged, NewerFormat
from spades.rules import events as play
from spades.rules.events import Event
from spades.store.formats.codec import body_of, decompress, pack, record_of, unpack
from spades.table import events as around
from spades.table.events import Logged

# In the place of an event's type, for a record that holds many events.
_PACKED = b"\xff"
# A read unpacks whole blocks, so this bounds what it costs beyond the events that it asked for.
_BLOCK_EVENTS = 1000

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


def encode_event(logged: Logged) -> bytes:
    """There are hundreds a game, so no field is named, and the version is the place in the list."""
    event = logged.event
    return record_of("log", _EVENT_PLACES[type(event)] + logged.at.to_bytes(6) + pack(astuple(event)))


def decode_event(version: int, record: bytes) -> Logged:
    body = body_of("log", record)
    if not body:
        raise Damaged
    if body[0] >= len(EVENT_TYPES):
        raise NewerFormat
    kind = EVENT_TYPES[body[0]]
    fields = dict(zip(kind.__struct_fields__, unpack(body[7:], list[Any]), strict=False))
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
    return LogLayout(int.from_bytes(body_of("log", first_entry)[1:5]))


def pack_events(log: Sequence[Logged]) -> list[bytes]:
    """A whole log as blocks. Each starts with the number of events in them all."""
    head = _PACKED + len(log).to_bytes(4)
    blocks = (log[first : first + _BLOCK_EVENTS] for first in range(0, len(log), _BLOCK_EVENTS))
    return [record_of("log", head + zlib.compress(pack(_columns_of(block)), 9)) for block in blocks]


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
    return unpack(decompress(body_of("log", block)[1 if block[0] == 2 else 5 :]), _Columns)
