"""Waiting for a game to change: long polls and streams. Neither holds a Redis connection while it waits."""

import time
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from spades.store.errors import StoreUnavailable, Unreadable
from spades.store.games import Snapshot
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.table import Table
from spades.usecases.feeds import Feeds, Watcher
from spades.usecases.reading import Reading

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1


class Update(NamedTuple):
    snapshot: Snapshot
    events: Sequence[Logged]
    seat: int | None
    cursor: int


class Watching:
    def __init__(self, feeds: Feeds, reading: Reading) -> None:
        self._feeds, self._reading = feeds, reading

    @property
    def is_draining(self) -> bool:
        return self._feeds.draining

    def drain(self) -> None:
        self._feeds.drain()

    def wait_until(
        self, game_id: str, caller: Caller, ready: Callable[[Table], bool], seconds: float, watcher: Watcher
    ) -> Snapshot:
        """The game as soon as it is `ready`, or as it is when the time is up."""
        deadline = time.monotonic() + seconds
        with self._feeds.watch(game_id, watcher) as feed:
            while True:
                snapshot = self._reading.readable(feed.read(None)[0], caller)
                left = deadline - time.monotonic()
                if ready(snapshot.table) or left <= 0 or self.is_draining or watcher.dismissed:
                    return snapshot
                watcher.sleep(min(left, HEARTBEAT_SECONDS))

    def updates(
        self, game_id: str, caller: Caller, cursor: int | None, watcher: Watcher
    ) -> Generator[Update | None]:
        """The game now, then each change until it is over; None is a heartbeat. Raises once access ends."""
        sent: Table | None = None
        beat_at = time.monotonic() + HEARTBEAT_SECONDS
        with self._feeds.watch(game_id, watcher) as feed:
            while not watcher.dismissed:
                pause: float = HEARTBEAT_SECONDS
                try:
                    found, events = feed.read(cursor)
                except Unreadable:
                    return  # the client reconnects, and is told why or reaches an upgraded replica
                except StoreUnavailable:
                    # The stream outlives an outage, since a browser gives up for good on a 503.
                    pause = _RETRY_SECONDS
                else:
                    snapshot = self._reading.readable(found, caller)
                    table = snapshot.table
                    if events or (table is not sent and table != sent):
                        sent, cursor = table, events[-1].version if events else table.version
                        yield Update(snapshot, events, access.seat_if_any(table, caller), cursor)
                        if cursor < table.version:
                            continue
                        if table.finished_at is not None:
                            return
                if self.is_draining:
                    return
                if not watcher.sleep(min(pause, beat_at - time.monotonic())) and time.monotonic() >= beat_at:
                    beat_at = time.monotonic() + HEARTBEAT_SECONDS
                    yield None
