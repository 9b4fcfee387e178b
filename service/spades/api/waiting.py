"""Caps on the streams and waits that a process holds, so that moves and health checks always find room."""

import select
import socket
from collections.abc import Callable, Hashable

from prometheus_client import Gauge

from spades.usecases.feeds import Watcher
from spades.usecases.refusals import Overloaded, RateLimited


class WaitingRoom:
    def __init__(self, capacity: int, per_credential: int | None) -> None:
        self._capacity, self._per_credential = capacity, per_credential
        self._count = 0
        self._held: dict[Hashable, dict[Watcher, socket.socket | None]] = {}

    def admit(
        self, credential: Hashable, connection: socket.socket | None, gauge: Gauge
    ) -> tuple[Watcher, Callable[[], None]]:
        """A watcher, and what to call once when its request ends."""
        if self._count >= self._capacity:
            raise Overloaded
        if self._per_credential and self._still_connected(credential, self._per_credential):
            raise RateLimited("waiting", limit=self._per_credential)
        watcher = Watcher()
        held = self._held.setdefault(credential, {})
        held[watcher] = connection
        self._count += 1
        gauge.inc()

        def release() -> None:
            del held[watcher]
            if not held:
                del self._held[credential]
            self._count -= 1
            gauge.dec()

        return watcher, release

    def _still_connected(self, credential: Hashable, count: int) -> bool:
        """Whether that many clients are still there. A phone that reconnects is not kept out by its past."""
        held = self._held.get(credential, {})
        if len(held) < count:
            return False
        for watcher, connection in list(held.items()):
            if connection and not watcher.dismissed and _has_hung_up(connection):
                watcher.dismiss()
        return sum(not watcher.dismissed for watcher in held) >= count


def _has_hung_up(connection: socket.socket) -> bool:
    try:
        poll = select.poll()
        poll.register(connection, select.POLLIN)
        return bool(poll.poll(0)) and not connection.recv(1, socket.MSG_PEEK)
    except (OSError, ValueError):
        return True
