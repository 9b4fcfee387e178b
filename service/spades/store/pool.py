"""Connections to one master. redis-py's own pool checks and meters each one at a cost near that of a move."""

import queue
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
import redis
from redis.connection import AbstractConnection

from spades.store.errors import QueuedTooLong

_SIZE = 64
# Callers stop queueing once Redis is silent this long. With the socket's time-out, that is a 503 within 2 s.
_SILENCE_SECONDS = 0.6
# While it answers, the queue is only a burst, as when a dead replica's streams all come here at once.
_QUEUE_SECONDS = 5
# A connection that answered this recently is used unchecked. At worst, that is a 503 and a retry.
_FRESH_SECONDS = 0.1


class Pool:
    def __init__(self, connect: Callable[[], AbstractConnection]) -> None:
        self._connect = connect
        # Each place holds a connection or none, and when it last answered. The busiest are reused first.
        self._free: queue.LifoQueue[tuple[AbstractConnection | None, float]] = queue.LifoQueue()
        for _ in range(_SIZE):
            self._free.put((None, 0))
        self._heard_at = 0.0
        # Since when each caller has been waiting for a connection, the longest first.
        self._waiting: dict[object, float] = {}

    def send(self, commands: Sequence[tuple[Any, ...]]) -> list[Any]:
        connection, answered_at = self._take()
        try:
            if connection is None or (
                time.monotonic() - answered_at > _FRESH_SECONDS and _drop_if_closed(connection)
            ):
                connection = self._connect()
            connection.send_packed_command(
                [b"".join(map(hiredis.pack_command, commands))], check_health=False
            )
            replies = [connection.read_response() for _ in commands]
            self._heard_at = time.monotonic()
            return replies
        except BaseException:
            # Replies may be left unread, and the next caller must not take them for its own.
            if connection:
                connection.disconnect()
            connection = None
            raise
        finally:
            self._free.put((connection, time.monotonic()))

    def close(self) -> None:
        for connection, _ in list(self._free.queue):
            if connection:
                connection.disconnect()

    def queued_seconds(self) -> float:
        """How long the queue for a connection is. A silent Redis is no sign of overload, and gives 0."""
        now = time.monotonic()
        return now - next(iter(self._waiting.values()), now) if now - self._heard_at < _SILENCE_SECONDS else 0

    def _take(self) -> tuple[AbstractConnection | None, float]:
        caller, patience = object(), _SILENCE_SECONDS
        since = self._waiting[caller] = time.monotonic()
        try:
            while patience > 0:
                try:
                    return self._free.get(timeout=patience)
                except queue.Empty:
                    patience = gives_up_at(since, self._heard_at) - time.monotonic()
        finally:
            del self._waiting[caller]
        if time.monotonic() - since >= _QUEUE_SECONDS:
            raise QueuedTooLong
        raise redis.TimeoutError("every connection is busy")


def gives_up_at(queued_at: float, heard_at: float) -> float:
    """When a caller stops waiting for a connection, if Redis is not heard from again.

    >>> gives_up_at(100, heard_at=102), gives_up_at(100, heard_at=104.9)
    (102.6, 105)
    """
    return min(heard_at + _SILENCE_SECONDS, queued_at + _QUEUE_SECONDS)


def _drop_if_closed(connection: AbstractConnection) -> bool:
    with suppress(redis.ConnectionError):
        if not connection.can_read():
            return False
    connection.disconnect()
    return True
