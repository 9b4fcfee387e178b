"""What one stream or socket has been sent, and so what it is to be sent next."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spades.store.games import Snapshot
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.retention import has_expired
from spades.table.table import Table
from spades.table.talk import Presence, Signal, presence_at
from spades.usecases.feeds import Feed, Step, Watcher


class Update(NamedTuple):
    snapshot: Snapshot
    events: Sequence[Logged]
    seat: int | None
    cursor: int
    now: int


News = Update | Presence | Signal


class Follower:
    def __init__(
        self, feed: Feed, watcher: Watcher, clock: Callable[[], int], caller: Caller, cursor: int | None
    ) -> None:
        self._feed, self._watcher, self._clock, self._caller = feed, watcher, clock, caller
        # The last version and table that were sent.
        self.cursor = cursor
        self.table: Table | None = None
        # The caller's seat and the last presence sent, each with what it was worked out from.
        self._seat: int | None = None
        self._seat_among: object = None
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

    def take(self, step: Step) -> Update | None:
        """A short way to the `news` of a plain move, for one who is up to date; otherwise None."""
        before, snapshot, events = step
        table = snapshot.table
        is_up_to_date = self.table is before and self.cursor == before.version
        if not (is_up_to_date and events and (table.setup, table.seats) == self._seat_among):
            return None
        self.table, self.cursor = table, table.version
        return Update(snapshot, events, self._seat, table.version, self._clock())

    def news(self) -> Iterator[News]:
        """Raises once the caller's access has ended."""
        cursor = self.cursor
        (snapshot, events), now = self._feed.read(cursor), self._clock()
        if snapshot is None or has_expired(table := snapshot.table, now):
            raise access.missing(self._caller)
        # Access depends on these alone, and most changes leave them as they were.
        if (company := (table.setup, table.seats)) != self._seat_among:
            self._seat, self._seat_among = access.seat_if_any(table, self._caller), company
        # Unless it was sent from elsewhere while the read waited.
        if cursor == self.cursor and (events or (table is not self.table and table != self.table)):
            self.table, self.cursor = table, events[-1].version if events else table.version
            yield Update(snapshot, events, self._seat, self.cursor, now)
        if (signals := self._watcher.signals) is not None:
            if presence := self._changed_presence():
                yield presence
            while signals:
                yield signals.pop(0)

    def _changed_presence(self) -> Presence | None:
        present = self._feed.present()
        if self.table is None or (seen := (self.table.seats, present)) == self._presence_of:
            return None
        before, self._presence, self._presence_of = self._presence, presence_at(self.table, present), seen
        return self._presence if self._presence != before else None
