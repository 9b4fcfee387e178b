"""Turning requests away, before they cost anything, once work has queued too long."""

import re
import time
from collections.abc import Callable
from typing import Literal

Kind = Literal["browsing", "other", "move"]

# The share of the limit at which each kind is refused.
_SHARES: dict[Kind, float] = {"browsing": 0.25, "other": 0.5, "move": 1}
_PROBES = ("/healthz", "/readyz", "/metrics")
_is_move = re.compile(r"/v1/games/[^/]+/(bids|plays|blind-nil|passes|autopilot)").fullmatch
# Without these, a player can't learn that it is their turn.
_is_watching = re.compile(r"/v1/games/[^/]+/(view|stream|events|socket)").fullmatch
_is_browsing = re.compile(r"/v1/(games|quick-match|games/[^/]+/(hands.*|record))|(?!/v1/).*").fullmatch


def kind_of(path: str) -> Kind | None:
    """None for a probe, which is never refused.

    >>> [kind_of(path) for path in ("/v1/games", "/v1/games/x/view", "/v1/games/x/bids", "/readyz")]
    ['browsing', 'other', 'move', None]
    """
    if path in _PROBES:
        return None
    return "move" if _is_move(path) else "browsing" if _is_browsing(path) else "other"


class Shedder:
    def __init__(
        self,
        limit_seconds: float,
        queued_for_redis: Callable[[], float],
        on_hindered_player: Callable[[], None],
    ) -> None:
        self._limit, self._queued_for_redis = limit_seconds, queued_for_redis
        self._on_hindered_player = on_hindered_player
        # The run of requests that have all queued: when it began, and when the latest came.
        self._queueing_since = self._queueing_at = 0.0

    def refuses(self, path: str, unread_seconds: float) -> Kind | None:
        """The kind of the request, if it is to be refused. It lay in its socket for `unread_seconds`."""
        queued = unread_seconds + self._queued_for_redis()
        if not self._limit or queued <= self._limit * _SHARES["browsing"]:
            return None
        now = time.monotonic()
        if now - self._queueing_at > self._limit:
            self._queueing_since = now
        self._queueing_at = now
        # A burst or a hiccup that is soon worked off is no overload.
        if now - self._queueing_since < self._limit:
            return None
        kind = kind_of(path)
        if kind is None or queued <= self._limit * _SHARES[kind]:
            return None
        if kind == "move" or _is_watching(path):
            self._on_hindered_player()
        return kind
