"""A feed is a process's cached copy of a watched game. Its subscribers share one channel and one read."""

import threading
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, Protocol

from spades.store.channels import PRESENCE_CHANGED, Channels
from spades.store.games import Games
from spades.table.clocks.timers import has_expired
from spades.table.events import Logged
from spades.table.responses.presence import Signal
from spades.table.table import Commit, Snapshot

EVENTS_PER_READ = 1000
# A wake-up can be lost, so what was read this long ago is read again.
FRESH_SECONDS, _PRESENCE_FRESH_SECONDS = 10, 30


# A game, and its events after the version that was asked for. If none was, there are no events.
Read = tuple[Snapshot | None, Sequence[Logged]]


class Subscriber(Protocol):
    def notify(self) -> None: ...

    def notify_of_extra(self, signal: Signal | None) -> None:
        """Of a signal; or with None, of a change in presence."""


class _Cached(NamedTuple):
    snapshot: Snapshot | None
    # The events that led to the snapshot, and the version before them.
    events: Sequence[Logged]
    since: int
    # False if there were more events than one read takes.
    has_all_events: bool = True

    def read(self, after: int | None) -> Read:
        return self.snapshot, () if after is None else self.events[after - self.since :]


class Feed:
    def __init__(self, games: Games, channels: Channels, game_id: str) -> None:
        self._games, self._channels, self._game_id = games, channels, game_id
        self.subscribers: set[Subscriber] = set()
        # The ids of this process's own commits. They are handed over directly, so their wake-ups are ignored.
        self.relayed: set[bytes] = set()
        self._cached, self._present = _Cached(None, [], 0), frozenset[str]()
        self._fresh_until = self.presence_fresh_until = 0.0
        self._reading = threading.Lock()
        self.close = channels.listen(game_id, self._on_message)

    def cached(self, after: int | None) -> Read | None:
        """What `read` would give, unless that needs Redis."""
        cached = self._cached
        if self._reading.locked() or not self._is_fresh_for(after) or cached is not self._cached:
            return None
        return cached.read(after)

    def read(self, after: int | None) -> Read:
        if found := self.cached(after):
            return found
        with self._reading:
            has_changed = not self._is_fresh_for(after) and self._load(after)
            cached = self._cached
        if has_changed:
            self.notify()
        return cached.read(after)

    def present(self) -> frozenset[str]:
        """The nonces of the players who are connected."""
        if monotonic() >= self.presence_fresh_until or self._reading.locked():
            with self._reading:
                if (now := monotonic()) >= self.presence_fresh_until:
                    self._load_presence(now)
        return self._present

    def advance(self, seen: Snapshot | None, after: Snapshot | None, events: Sequence[Logged]) -> None:
        if self._reading.acquire(blocking=False):
            cached = self._cached.snapshot
            if cached and seen and after and cached.commit_id == seen.commit_id:
                self._cached = _Cached(after, events, seen.table.version)
            else:
                self._fresh_until = 0
            self._reading.release()
        else:
            self._fresh_until = 0
        self.notify()

    def invalidate(self) -> None:
        self._fresh_until = self.presence_fresh_until = 0

    def notify(self) -> None:
        for subscriber in tuple(self.subscribers):
            subscriber.notify()

    def _on_message(self, message: bytes | Signal | None) -> None:
        if isinstance(message, Signal) or message == PRESENCE_CHANGED:
            if not isinstance(message, Signal):
                message, self.presence_fresh_until = None, 0
            for subscriber in tuple(self.subscribers):
                subscriber.notify_of_extra(message)
        elif message in self.relayed:
            self.relayed.discard(message)
        else:
            if message is None:
                self.relayed.clear()
                self.invalidate()
            self._fresh_until = 0
            self.notify()

    def _is_fresh_for(self, after: int | None) -> bool:
        snapshot, _, since, has_all_events = self._cached
        covers = after is None or snapshot is None or (has_all_events and since <= after)
        return covers and monotonic() < self._fresh_until

    def _load(self, after: int | None) -> bool:
        """Reads the game from Redis, and gives whether it has changed."""
        # Set before the read, so that a wake-up during it is not lost.
        self._fresh_until = monotonic() + FRESH_SECONDS
        try:
            snapshot, _, events = self._games.load(
                self._game_id, None, after or 0, 0 if after is None else EVENTS_PER_READ
            )
        except BaseException:
            self.invalidate()
            raise
        if snapshot and has_expired(snapshot.table, self._games.now(self._game_id)):
            snapshot = None
        previous, version = self._cached.snapshot, snapshot.table.version if snapshot else 0
        since = version if after is None else after
        self._cached = _Cached(snapshot, events, since, since + len(events) >= version)
        return previous is not None and previous.commit_id != (snapshot and snapshot.commit_id)

    def _load_presence(self, now: float) -> None:
        self.presence_fresh_until = now + _PRESENCE_FRESH_SECONDS
        try:
            seconds_left = self._channels.present(self._game_id)
        except BaseException:
            self.invalidate()
            raise
        self._present = frozenset(seconds_left)
        self.presence_fresh_until = min(
            [self.presence_fresh_until, *(now + each for each in seconds_left.values())]
        )


class Feeds:
    def __init__(self, games: Games, channels: Channels) -> None:
        self._games, self._channels, self.now = games, channels, games.now
        self.by_game: dict[str, Feed] = {}
        self._joining = threading.Lock()

    def join(self, game_id: str, subscriber: Subscriber) -> Feed:
        with self._joining:
            if (feed := self.by_game.get(game_id)) is None:
                feed = self.by_game[game_id] = Feed(self._games, self._channels, game_id)
            feed.invalidate()  # a newcomer may know of a change that the feed has not heard of yet
            feed.subscribers.add(subscriber)
        return feed

    def leave(self, game_id: str, subscriber: Subscriber) -> None:
        with self._joining:
            self.by_game[game_id].subscribers.remove(subscriber)
            if not self.by_game[game_id].subscribers:
                self.by_game.pop(game_id).close()

    def relay(
        self, commit: Commit, make: Callable[[], bool], seen: Snapshot | None, after: Snapshot | None
    ) -> bool:
        """Makes a commit, and hands it to this process's subscribers with no trip to Redis."""
        if (feed := self.by_game.get(commit.table.id)) is None:
            return make()
        feed.relayed.add(commit.id)
        try:
            is_made = make()
        except BaseException:
            # The commit may have succeeded all the same, or may yet, so its wake-up must not be ignored.
            feed.relayed.discard(commit.id)
            feed.advance(None, None, ())
            raise
        if is_made:
            feed.advance(seen, after, commit.events)
        else:
            feed.relayed.discard(commit.id)
        return is_made
