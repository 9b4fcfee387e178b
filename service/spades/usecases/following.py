"""What one stream or socket has been sent, and so what it is to be sent next."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spades.store.games import Snapshot
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.table import Table
from spades.table.talk import Presence, Signal, presence_at
from spades.usecases.feeds import Feed, Watcher
from spades.usecases.reading import Reading


class Update(NamedTuple):
    snapshot: Snapshot
    events: Sequence[Logged]
    seat: int | None
    cursor: int


News = Update | Presence | Signal


class Follower:
    __slots__ = ("_caller", "_feed", "_presence", "_presence_of", "_reading", "_watcher", "cursor", "table")

    def __init__(
        self, feed: Feed, watcher: Watcher, reading: Reading, caller: Caller, cursor: int | None
    ) -> None:
        self._feed, self._watcher, self._reading, self._caller = feed, watcher, reading, caller
        # The last version and table that were sent.
        self.cursor = cursor
        self.table: Table | None = None
        self._presence: Presence | None = None
        self._presence_of: object = None

    @property
    def is_behind(self) -> bool:
        return self.table is None or self.cursor != self.table.version

    @property
    def is_at_hand(self) -> bool:
        """Whether `news` would answer without waiting for Redis."""
        return self._feed.is_at_hand(self.cursor) and self.quiet_seconds > 0

    @property
    def quiet_seconds(self) -> float:
        """Until somebody's presence may have lapsed, of which no wake-up tells."""
        return (
            math.inf if self._watcher.signals is None else self._feed.presence_fresh_until - time.monotonic()
        )

    def news(self) -> Iterator[News]:
        """Raises once the caller's access has ended."""
        cursor = self.cursor
        found, events = self._feed.read(cursor)
        snapshot = self._reading.readable(found, self._caller)
        table = snapshot.table
        # Unless it was sent from elsewhere while the read waited.
        if cursor == self.cursor and (events or (table is not self.table and table != self.table)):
            self.table, self.cursor = table, events[-1].version if events else table.version
            yield Update(snapshot, events, access.seat_if_any(table, self._caller), self.cursor)
        if (signals := self._watcher.signals) is not None:
            yield from self._changed_presence()
            while signals:
                yield signals.pop(0)

    def _changed_presence(self) -> Iterator[Presence]:
        present = self._feed.present()
        if self.table and (seen := (self.table.seats, present)) != self._presence_of:
            self._presence_of = seen
            if (presence := presence_at(self.table, present)) != self._presence:
                self._presence = presence
                yield presence
