"""One long poll, stream or socket: what it has been sent, and so what it is to be sent next."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Literal, NamedTuple

from spades.failures import StoreUnavailable
from spades.live.feeds import Read
from spades.live.live import Live
from spades.live.presence import nonce_of
from spades.monitoring.metrics import OPEN_SOCKETS, OPEN_STREAMS, OPEN_WAITS
from spades.rules.refusals import Refusal
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.refusals import Overloaded
from spades.table.responses.presence import Presence, Signal, presence_at
from spades.table.responses.times import Moment, rfc3339
from spades.table.responses.view import shows_server_time
from spades.table.table import Snapshot, Table

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS, _RENEW_SECONDS = 1, 20
# A subscription with this many unsent signals misses any more.
_MOST_SIGNALS = 40

Transport = Literal["wait", "stream", "socket"]
_GAUGES = {"wait": OPEN_WAITS, "stream": OPEN_STREAMS, "socket": OPEN_SOCKETS}


class Update(NamedTuple):
    snapshot: Snapshot
    events: Sequence[Logged]
    seat: int | None
    cursor: int
    server_time: Moment | None


News = Update | Presence | Signal


class Subscription:
    """Until it is closed, it counts towards the connection caps and shows its player as present."""

    def __init__(
        self,
        live: Live,
        table: Table,
        caller: Caller,
        address: str,
        transport: Transport,
        after: int | None = None,
        with_extras: bool = False,
    ) -> None:
        self._live, self._game_id, self._caller, self._transport = live, table.id, caller, transport
        self._seat = access.seat_if_any(table, caller)
        if live.is_draining:
            raise Overloaded("draining")
        self._cap_groups = live.caps.admit(table.id, caller, address)
        _GAUGES[transport].inc()
        # The last version, game and presence that were sent; and the signals that are yet to be.
        self.cursor = after
        self.snapshot: Snapshot | None = None
        self._presence: Presence | None = None
        self._signals: list[Signal] | None = [] if with_extras else None
        # The inputs from which the seat and the presence were last computed, to notice when they change.
        self._access_basis: object = None
        self._presence_basis: object = None
        # The player whom it should show as present, and the one whom it does show.
        self._nonce, self._renew_at = nonce_of(table, self._seat, self._caller), 0.0
        self._counted_as: str | None = None
        # If set, the notifying thread sends cached news through this, and need not wake the subscriber.
        self.push: Callable[[News], None] | None = None
        self._asleep = threading.Lock()
        self._asleep.acquire()
        # Set by a subscriber that waits in its own way, such as on a socket. It ends that wait.
        self.interrupt: Callable[[], None] | None = None
        self._keep_present()
        self._feed = live.feeds.join(table.id, self)

    @property
    def is_behind(self) -> bool:
        return self.snapshot is None or self.cursor != self.snapshot.table.version

    def follow(self, wait: Callable[[float], object]) -> Iterator[News | None]:
        """The game now and then each change, with None before each `wait`. Raises once access has ended."""
        while self._cap_groups:
            try:
                yield from self._news()
                pause = (
                    0 if self.is_behind else min(self._seconds_until_presence_is_stale(), HEARTBEAT_SECONDS)
                )
            except StoreUnavailable:
                # Streams and sockets outlive an outage, since a browser never reconnects after a 503.
                if self._transport == "wait":
                    raise
                pause = _RETRY_SECONDS
            yield None
            if self._live.is_draining:
                return
            self._keep_present()
            wait(pause)

    def until(self, is_ready: Callable[[Table], bool], seconds: float) -> Snapshot | None:
        """The game as soon as it is ready, or as it is when the time is up. None if the client had gone."""
        deadline = monotonic() + seconds
        for news in self.follow(lambda pause: self.sleep(min(pause, deadline - monotonic()))):
            if news is None and self.snapshot and (is_ready(self.snapshot.table) or monotonic() >= deadline):
                break
        return self.snapshot

    def with_heartbeats(self) -> Iterator[News | None]:
        """Until the game is over. None is a heartbeat."""
        beat_at = monotonic() + HEARTBEAT_SECONDS

        def wait(pause: float) -> None:
            self.sleep(min(pause, beat_at - monotonic()))

        for news in self.follow(wait):
            if news is not None:
                yield news
            elif self.snapshot and self.snapshot.table.finished and not self.is_behind:
                return
            elif monotonic() >= beat_at:
                beat_at = monotonic() + HEARTBEAT_SECONDS
                yield None

    def sleep(self, seconds: float) -> bool:
        """Whether it was woken. A wake-up that comes first is kept."""
        return self._asleep.acquire(timeout=max(seconds, 0))

    def hang_up(self) -> None:
        """For when the client has gone. It frees the caps at once, so that a phone can reconnect."""
        self._live.caps.release(self._cap_groups)
        self._wake()

    def close(self) -> None:
        self._live.caps.release(self._cap_groups)
        _GAUGES[self._transport].dec()
        self._live.feeds.leave(self._game_id, self)
        self._nonce = None
        self._keep_present()

    def notify(self) -> None:
        cached = self._feed.cached(self.cursor) if self.push else None
        if self.push and cached and self._seconds_until_presence_is_stale() > 0:
            try:
                for news in self._news(cached):
                    self.push(news)
                if self._nonce == self._counted_as:
                    return
            except Refusal:
                pass  # `follow` will raise it too
        self._wake()

    def notify_of_extra(self, signal: Signal | None) -> None:
        if self._signals is not None:
            if signal and len(self._signals) < _MOST_SIGNALS:
                self._signals.append(signal)
            self.notify()

    def _news(self, cached: Read | None = None) -> Iterator[News]:
        cursor, last = self.cursor, self.snapshot
        snapshot, events = cached or self._feed.read(None if self._transport == "wait" else cursor)
        if snapshot is None:
            raise access.missing(self._caller)
        table = snapshot.table
        # `self.snapshot` has moved on if `notify` pushed this update while the read waited.
        if last is self.snapshot and (
            events or last is None or (last is not snapshot and last.table != table)
        ):
            # Access depends on these alone, and most changes leave them as they were.
            if (access_basis := (table.setup, table.seats, table.spectator_nonce)) != self._access_basis:
                self._seat, self._access_basis = access.seat_if_any(table, self._caller), access_basis
                self._nonce = nonce_of(table, self._seat, self._caller)
            self.snapshot, self.cursor = snapshot, events[-1].version if events else table.version
            now = rfc3339(self._live.feeds.now(self._game_id)) if shows_server_time(table) else None
            yield Update(snapshot, events, self._seat, self.cursor, now)
        if self._signals is not None and self.snapshot:
            present = self._feed.present()
            if (basis := (self._access_basis, present)) != self._presence_basis:
                before, self._presence_basis = self._presence, basis
                self._presence = presence_at(self.snapshot.table, present)
                if self._presence != before:
                    yield self._presence
            while self._signals:
                yield self._signals.pop(0)

    def _seconds_until_presence_is_stale(self) -> float:
        """Presence can expire, and Redis sends no wake-up for that."""
        return math.inf if self._signals is None else self._feed.presence_fresh_until - monotonic()

    def _keep_present(self) -> None:
        if self._transport == "wait" or (self._nonce == self._counted_as and monotonic() < self._renew_at):
            return
        (old, new), presences = (self._counted_as, self._nonce), self._live.presences
        self._counted_as = new
        if old and old != new:
            presences.count(self._game_id, old, -1)
        is_recorded = not new or presences.count(self._game_id, new, int(old != new))
        self._renew_at = monotonic() + (_RENEW_SECONDS if is_recorded else _RETRY_SECONDS)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # already woken
            (self.interrupt or self._asleep.release)()
