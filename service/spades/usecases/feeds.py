"""One feed for each watched game in a process, so that its watchers share a subscription and a read."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from spades.store.games import Games, Snapshot
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.talk import PRESENCE_CHANGED, Talk, signal_in
from spades.store.wakeups import Wakeups
from spades.table.events import Logged
from spades.table.table import Table
from spades.table.talk import Signal

EVENTS_PER_READ = 1000
# A wake-up can be lost, so what was read this long ago is read again.
_FRESH_SECONDS = 10
_PRESENCE_FRESH_SECONDS = 30
# A watcher that falls further behind than this misses signals.
_MOST_SIGNALS = 40


class Step(NamedTuple):
    before: Table
    snapshot: Snapshot
    events: Sequence[Logged]


class Watcher:
    """One waiting request. It sleeps until it is woken; a wake-up that comes first is kept."""

    __slots__ = ("_asleep", "dismissed", "signals")

    def __init__(self) -> None:
        self._asleep = threading.Lock()
        self._asleep.acquire()
        self.dismissed = False
        # Those yet to be passed on. None for a watcher that wants neither signals nor presence.
        self.signals: list[Signal] | None = None

    def sleep(self, seconds: float) -> bool:
        """Whether it was woken before the time was up."""
        return self._asleep.acquire(timeout=max(seconds, 0))

    def wake(self) -> None:
        with suppress(RuntimeError):  # already woken
            self._asleep.release()

    def hear_of(self, step: Step) -> None:
        """A commit of this process's own. One who can pass it on as it is has no need to wake."""
        self.wake()

    def dismiss(self) -> None:
        """For whoever finds that its client has gone."""
        self.dismissed = True
        self.wake()


class _Known(NamedTuple):
    snapshot: Snapshot | None
    # The events that led to the snapshot, and the version before them.
    events: Sequence[Logged]
    since: int
    # False if there were more events than one read takes.
    is_whole: bool = True


class Feed:
    def __init__(self, games: Games, talk: Talk, game_id: str) -> None:
        self._games, self._talk, self._game_id = games, talk, game_id
        self.watchers: set[Watcher] = set()
        self._known = _Known(None, [], 0)
        self._fresh_until = 0.0
        self._reading = threading.Lock()
        self._present: frozenset[str] = frozenset()
        self.presence_fresh_until = 0.0

    def is_at_hand(self, after: int | None) -> bool:
        """Whether `read` would answer without waiting for Redis."""
        return self._knows(after) and not self._reading.locked()

    def read(self, after: int | None) -> tuple[Snapshot | None, Sequence[Logged]]:
        """The game, and its events after version `after`; with None, no events."""
        known = self._known
        if not self._knows(after) or self._reading.locked() or known is not self._known:
            with self._reading:
                if not self._knows(after):
                    self._load(after)
                known = self._known
        return known.snapshot, [] if after is None else known.events[after - known.since :]

    def present(self) -> frozenset[str]:
        """The nonces of the players who are connected."""
        if time.monotonic() < self.presence_fresh_until and not self._reading.locked():
            return self._present
        with self._reading:
            if (now := time.monotonic()) >= self.presence_fresh_until:
                # Set before the read, so that a wake-up during it is not lost.
                self.presence_fresh_until = now + _PRESENCE_FRESH_SECONDS
                try:
                    self._present, seconds_left = self._talk.present(self._game_id)
                except BaseException:
                    self.presence_fresh_until = 0
                    raise
                self.presence_fresh_until = min(self.presence_fresh_until, now + (seconds_left or math.inf))
            return self._present

    def advance(self, seen: Snapshot | None, snapshot: Snapshot | None, events: Sequence[Logged]) -> None:
        known = self._known.snapshot
        if not self._reading.acquire(blocking=False):
            return self.refresh()
        if not (known and seen and snapshot and known.commit_id == seen.commit_id):
            self._reading.release()
            return self.refresh()
        self._known, step = _Known(snapshot, events, seen.table.version), Step(known.table, snapshot, events)
        self._reading.release()
        for watcher in tuple(self.watchers):
            watcher.hear_of(step)
        return None

    def on_wake_up(self, message: bytes | None) -> None:
        """A commit's id, or table talk; None if something may have been missed."""
        if message is None:
            self.presence_fresh_until = 0
            self.refresh()
        elif message.startswith(self._games.signature):
            return  # this process's own commit, which `advance` has had
        elif message == PRESENCE_CHANGED:
            self.presence_fresh_until = 0
            self._tell(None)
        elif signal := signal_in(message):
            self._tell(signal)
        else:
            self.refresh()

    def _tell(self, signal: Signal | None) -> None:
        for watcher in tuple(self.watchers):
            if watcher.signals is not None:
                if signal and len(watcher.signals) < _MOST_SIGNALS:
                    watcher.signals.append(signal)
                watcher.wake()

    def refresh(self) -> None:
        """Has the watchers read the game again."""
        self.mark_stale()
        self.wake_watchers()

    def mark_stale(self) -> None:
        self._fresh_until = 0

    def wake_watchers(self) -> None:
        for watcher in tuple(self.watchers):
            watcher.wake()

    def _knows(self, after: int | None) -> bool:
        snapshot, _, since, is_whole = self._known
        covers = after is None or snapshot is None or (is_whole and since <= after)
        return covers and time.monotonic() < self._fresh_until

    def _load(self, after: int | None) -> None:
        # Set before the read, so that a wake-up during it is not lost.
        self._fresh_until = time.monotonic() + _FRESH_SECONDS
        try:
            loaded = self._games.load(
                self._game_id, after=after or 0, limit=0 if after is None else EVENTS_PER_READ
            )
        except BaseException:
            self.mark_stale()
            raise
        previous, version = self._known.snapshot, loaded.snapshot.table.version if loaded.snapshot else 0
        since = version if after is None else after
        self._known = _Known(loaded.snapshot, loaded.events, since, since + len(loaded.events) >= version)
        if previous and previous.commit_id != (loaded.snapshot and loaded.snapshot.commit_id):
            self.wake_watchers()


class Feeds:
    def __init__(self, games: Games, talk: Talk, wakeups: Wakeups) -> None:
        self._games, self._talk, self._wakeups = games, talk, wakeups
        self._feeds: dict[str, Feed] = {}
        self._joining = threading.Lock()
        self.draining = False

    @contextmanager
    def watch(self, game_id: str, watcher: Watcher) -> Iterator[Feed]:
        partition = partition_of(game_id)
        channel = KEYS[partition].game(game_id)
        with self._joining:
            if (feed := self._feeds.get(game_id)) is None:
                feed = self._feeds[game_id] = Feed(self._games, self._talk, game_id)
                self._wakeups.listen(partition, channel, feed.on_wake_up)
            feed.watchers.add(watcher)
        # A newcomer may know of a commit that the feed has not heard of yet.
        feed.mark_stale()
        try:
            yield feed
        finally:
            with self._joining:
                feed.watchers.remove(watcher)
                if not feed.watchers:
                    del self._feeds[game_id]
                    self._wakeups.forget(channel)

    def advance(
        self, game_id: str, seen: Snapshot | None, after: Snapshot | None, events: Sequence[Logged]
    ) -> None:
        """Hands this process's own commit to its watchers, with no trip to Redis."""
        if feed := self._feeds.get(game_id):
            feed.advance(seen, after, events)

    def refresh(self, game_id: str) -> None:
        if feed := self._feeds.get(game_id):
            feed.refresh()

    def drain(self) -> None:
        """Ends every wait and stream, so that their clients carry on elsewhere."""
        self.draining = True
        for feed in list(self._feeds.values()):
            feed.wake_watchers()
