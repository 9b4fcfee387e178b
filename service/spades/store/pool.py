"""Connections to one master. redis-py's own pool checks and meters each one at a cost near that of a move."""

import queue
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
import redis
from redis.connection import AbstractConnection

_SIZE = 64
# With the socket's time-out, this wait for a free connection keeps a 503 within two seconds.
_QUEUE_SECONDS = 0.6
# A connection that answered this recently is used unchecked. At worst, that is a 503 and a retry.
_FRESH_SECONDS = 0.1


class Pool:
    def __init__(self, connect: Callable[[], AbstractConnection]) -> None:
        self._connect = connect
        # Each place holds a connection or none, and when it last answered. The busiest are reused first.
        self._free: queue.LifoQueue[tuple[AbstractConnection | None, float]] = queue.LifoQueue()
        for _ in range(_SIZE):
            self._free.put((None, 0))

    def send(self, commands: Sequence[tuple[Any, ...]]) -> list[Any]:
        try:
            connection, answered_at = self._free.get(timeout=_QUEUE_SECONDS)
        except queue.Empty:
            raise redis.TimeoutError("every connection is busy") from None
        try:
            if connection is None or (
                time.monotonic() - answered_at > _FRESH_SECONDS and _drop_if_closed(connection)
            ):
                connection = self._connect()
            connection.send_packed_command(
                [b"".join(map(hiredis.pack_command, commands))], check_health=False
            )
            return [connection.read_response() for _ in commands]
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


def _drop_if_closed(connection: AbstractConnection) -> bool:
    with suppress(redis.ConnectionError):
        if not connection.can_read():
            return False
    connection.disconnect()
    return True
