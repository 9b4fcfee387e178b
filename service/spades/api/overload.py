"""Load shedding: which calls to refuse, by their priority and how long they have queued."""

import time
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from spades.monitoring.metrics import QUEUE_SECONDS
from spades.monitoring.recent_use import RecentUse

# From the first to be shed to the last. `watching` is any read from which a player learns of their turn.
Priority = Literal["browsing", "other", "watching", "move", "probe"]
View = TypeVar("View", bound=Callable[..., Any])

# The share of the queueing limit at which each priority is refused. A probe never is.
_THRESHOLDS: dict[Priority, float] = {"browsing": 0.25, "other": 0.5, "watching": 0.5, "move": 1}
# An address is flooding if it made at least this many, and this share, of the calls that recently queued.
_FLOOD_CALLS, _FLOOD_SHARE = 30, 1 / 3


def shed_as(priority: Priority) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.__dict__["priority"] = priority
        return view

    return declare


class Shedder:
    def __init__(self, limit_seconds: float, queued_for_redis: Callable[[], float]) -> None:
        self._limit, self._queued_for_redis = limit_seconds, queued_for_redis
        # When the current stretch of queueing began, and when a call last queued.
        self._queueing_since = self._queueing_at = 0.0
        self._calls = RecentUse(half_life_seconds=1, least=1)

    def backlog(self, unread_seconds: float) -> float:
        """How long a call has queued, in its socket and for Redis. 0 if that is too short to shed it."""
        queued = unread_seconds + self._queued_for_redis()
        if self._limit and queued > self._limit * _THRESHOLDS["browsing"]:
            return queued
        QUEUE_SECONDS.observe(queued)
        return 0

    def refuses(self, priority: Priority, address: str, backlog: float) -> bool:
        """For a request that has a `backlog`."""
        now = time.monotonic()
        if now - self._queueing_at > self._limit:
            self._queueing_since = now
        self._queueing_at = now
        self._calls.add(address, 1)
        # A burst or a hiccup that is soon worked off is no overload.
        if priority == "probe" or now - self._queueing_since < self._limit:
            return False
        # Whoever floods goes first, if there is anybody else to serve.
        crowds_out_others = self.is_flooding(address) and self._calls.of(address) < self._calls.total
        return crowds_out_others or backlog > self._limit * _THRESHOLDS[priority]

    def is_flooding(self, address: str) -> bool:
        return self._calls.of(address) >= max(_FLOOD_CALLS, _FLOOD_SHARE * self._calls.total)
