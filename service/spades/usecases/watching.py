"""Waiting for a game to change: long polls and streams. Neither holds a Redis connection while it waits."""

import time
from collections.abc import Callable, Generator
from typing import NamedTuple

from spades.store.errors import NewerFormat, StoreUnavailable
from spades.store.games import Snapshot
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.table import Table
from spades.usecases.feeds import Bell
from spades.usecases.tables import Tables

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1


class Watcher(Bell):
    """One waiting request. Whoever finds that its client has gone dismisses it."""

    __slots__ = ("dismissed",)

    def __init__(self) -> None:
        super().__init__()
        self.dismissed = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.ring()


class Update(NamedTuple):
    snapshot: Snapshot
    events: list[Logged]
    seat: int | None
    cursor: int


def wait_until(
    tables: Tables,
    game_id: str,
    caller: Caller,
    ready: Callable[[Table], bool],
    seconds: float,
    watcher: Watcher,
) -> Snapshot:
    """The game as soon as it is `ready`, or as it is when the time is up."""
    deadline = time.monotonic() + seconds
    with tables.feeds.watch(game_id, watcher) as feed:
        while True:
            snapshot = tables.readable(feed.read(None)[0], caller)
            left = deadline - time.monotonic()
            if ready(snapshot.table) or left <= 0 or tables.feeds.draining or watcher.dismissed:
                return snapshot
            watcher.wait(min(left, HEARTBEAT_SECONDS))


def updates(
    tables: Tables, game_id: str, caller: Caller, cursor: int | None, watcher: Watcher
) -> Generator[Update | None]:
    """The game now, then each change until it is over; None is a heartbeat. Raises once access is lost."""
    sent: Table | None = None
    beat_at = time.monotonic() + HEARTBEAT_SECONDS
    with tables.feeds.watch(game_id, watcher) as feed:
        while not watcher.dismissed:
            pause: float = HEARTBEAT_SECONDS
            try:
                found, events = feed.read(cursor)
            except NewerFormat:
                return  # so that the client reconnects, to an upgraded replica
            except StoreUnavailable:
                # The stream outlives an outage, since a browser gives up for good on a 503.
                pause = _RETRY_SECONDS
            else:
                snapshot = tables.readable(found, caller)
                table = snapshot.table
                if events or (table is not sent and table != sent):
                    sent, cursor = table, events[-1].version if events else table.version
                    yield Update(snapshot, events, access.seat_if_any(table, caller), cursor)
                    if cursor < table.version:
                        continue
                    if table.finished_at is not None:
                        return
            if tables.feeds.draining:
                return
            if not watcher.wait(min(pause, beat_at - time.monotonic())) and time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
                yield None
