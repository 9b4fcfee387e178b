"""One feed for each watched game in a process, so that its watchers share a subscription and a read."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from spades.store.games import Games, Snapshot
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.store import Store
from spades.table.events import Logged

EVENTS_PER_READ = 1000
# A wake-up can be lost, so what was read this long ago is read again.
_TRUST_SECONDS = 10


class Bell:
    """Lets a watcher sleep until it is rung. A ring that comes first is kept."""

    __slots__ = ("_lock",)

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lock.acquire()

    def ring(self) -> None:
        with suppress(RuntimeError):  # already rung
            self._lock.release()

    def wait(self, seconds: float) -> bool:
        return self._lock.acquire(timeout=max(seconds, 0))


class Feed:
    def __init__(self, games: Games, game_id: str) -> None:
        self._games, self._game_id = games, game_id
        self.bells: set[Bell] = set()
        self._snapshot: Snapshot | None = None
        # The events that led to the snapshot, and the version before them.
        self._events: list[Logged] = []
        self._since = 0
        self._trusted_until = 0.0
        self._reading = threading.Lock()

    def read(self, after: int | None) -> tuple[Snapshot | None, list[Logged]]:
        """The game, and its events after version `after`; with None, no events."""
        with self._reading:
            if time.monotonic() >= self._trusted_until or not self._covers(after):
                self._load(after)
            return self._snapshot, [] if after is None else self._events[after - self._since :]

    def advance(self, seen: Snapshot | None, snapshot: Snapshot | None, events: list[Logged]) -> None:
        known = self._snapshot
        if not self._reading.acquire(blocking=False):
            return self.doubt()
        if known and seen and known.commit_id == seen.commit_id:
            self._snapshot, self._events, self._since = snapshot, events, seen.table.version
        else:
            self.distrust()
        self._reading.release()
        return self.ring()

    def hear(self, commit_id: bytes | None) -> None:
        if commit_id is None or not commit_id.startswith(self._games.signature):
            self.doubt()

    def doubt(self) -> None:
        self.distrust()
        self.ring()

    def distrust(self) -> None:
        self._trusted_until = 0

    def ring(self) -> None:
        for bell in tuple(self.bells):
            bell.ring()

    def _covers(self, after: int | None) -> bool:
        if after is None or self._snapshot is None:
            return True
        return self._since <= after and self._since + len(self._events) >= self._snapshot.table.version

    def _load(self, after: int | None) -> None:
        # Set before the read, so that a wake-up during it is not lost.
        self._trusted_until = time.monotonic() + _TRUST_SECONDS
        try:
            loaded = self._games.load(
                self._game_id, after=after or 0, limit=0 if after is None else EVENTS_PER_READ
            )
        except BaseException:
            self.distrust()
            raise
        previous, self._snapshot, self._events = self._snapshot, loaded.snapshot, loaded.events
        version = loaded.snapshot.table.version if loaded.snapshot else 0
        self._since = version if after is None else after
        if previous and previous.commit_id != (self._snapshot and self._snapshot.commit_id):
            self.ring()


class Feeds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._feeds: dict[str, Feed] = {}
        self._joining = threading.Lock()
        self.draining = False

    @contextmanager
    def watch(self, game_id: str, bell: Bell) -> Iterator[Feed]:
        partition = partition_of(game_id)
        channel = KEYS[partition].game(game_id)
        with self._joining:
            if (feed := self._feeds.get(game_id)) is None:
                feed = self._feeds[game_id] = Feed(self._store.games, game_id)
                self._store.wakeups.listen(partition, channel, feed.hear)
            feed.bells.add(bell)
        # A newcomer may know of a commit that the feed has not heard of yet.
        feed.distrust()
        try:
            yield feed
        finally:
            with self._joining:
                feed.bells.remove(bell)
                if not feed.bells:
                    del self._feeds[game_id]
                    self._store.wakeups.forget(channel)

    def advance(
        self, game_id: str, seen: Snapshot | None, after: Snapshot | None, events: list[Logged]
    ) -> None:
        """Hands this process's own commit to its watchers, with no trip to Redis."""
        if feed := self._feeds.get(game_id):
            feed.advance(seen, after, events)

    def doubt(self, game_id: str) -> None:
        if feed := self._feeds.get(game_id):
            feed.doubt()

    def drain(self) -> None:
        """Ends every wait and stream, so that their clients carry on elsewhere."""
        self.draining = True
        for feed in list(self._feeds.values()):
            feed.ring()
