"""Waiting for a game to change: long polls and streams. Neither holds a Redis connection while it waits."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from spades.store.errors import StoreUnavailable, Unreadable
from spades.store.games import Snapshot
from spades.table.access import Caller
from spades.table.table import Table
from spades.usecases.feeds import Feeds, Watcher
from spades.usecases.following import Follower, News
from spades.usecases.reading import Reading

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1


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

    @contextmanager
    def follow(
        self, game_id: str, caller: Caller, cursor: int | None, watcher: Watcher
    ) -> Iterator[Follower]:
        with self._feeds.watch(game_id, watcher) as feed:
            yield Follower(feed, watcher, self._reading.clock_of(game_id), caller, cursor)

    def stream(
        self, game_id: str, caller: Caller, cursor: int | None, watcher: Watcher
    ) -> Generator[News | None]:
        """The game now, then each change until it is over; None is a heartbeat. Raises once access ends."""
        beat_at = time.monotonic() + HEARTBEAT_SECONDS
        with self.follow(game_id, caller, cursor, watcher) as follower:
            while not watcher.dismissed:
                try:
                    yield from follower.news()
                except Unreadable:
                    return  # the client reconnects, and is told why or reaches an upgraded replica
                except StoreUnavailable:
                    # The stream outlives an outage, since a browser gives up for good on a 503.
                    pause: float = _RETRY_SECONDS
                else:
                    if follower.is_behind:
                        continue
                    if follower.table and follower.table.finished_at:
                        return
                    pause = follower.quiet_seconds
                if self.is_draining:
                    return
                watcher.sleep(min(pause, beat_at - time.monotonic()))
                if time.monotonic() >= beat_at:
                    beat_at = time.monotonic() + HEARTBEAT_SECONDS
                    yield None
