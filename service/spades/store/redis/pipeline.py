"""One connection to a master, shared by all callers. Calls that are ready together travel together."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
import redis
from redis.connection import AbstractConnection

Command = tuple[Any, ...]
Commands = Sequence[Command]

# So that the replies to one batch take Redis far less than the time-out.
_MOST_CALLS = 200
# A connection that answered this recently is used unchecked. At worst, that is a 503 and a retry.
_FRESH_SECONDS = 0.1
_SILENCE_SECONDS = 0.6


class _Call:
    __slots__ = ("commands", "outcome", "queued_at", "turn")

    def __init__(self, commands: Commands) -> None:
        self.commands, self.queued_at = commands, time.monotonic()
        self.outcome: list[Any] | BaseException | None = None
        # Released when the call has its outcome, or is to send the next batch itself.
        self.turn = threading.Lock()


class Pipeline:
    """A caller that finds the connection free sends all the queued calls as one batch.

    Calls that arrive meanwhile queue up, and the first of them sends the next batch.
    """

    def __init__(
        self, connect: Callable[[], AbstractConnection], after_each_batch: Command | None = None
    ) -> None:
        """The reply to `after_each_batch` is added to those of every call in the batch."""
        self._connect, self._after_each_batch = connect, after_each_batch
        self._connection: AbstractConnection | None = None
        self._queue: list[_Call] = []
        self._is_busy = False
        self._lock = threading.Lock()
        self._heard_at = 0.0

    def send(self, commands: Commands) -> list[Any]:
        call = _Call(commands)
        call.turn.acquire()
        with self._lock:
            self._queue.append(call)
            must_wait, self._is_busy = self._is_busy, True
        if must_wait:
            call.turn.acquire()
        if call.outcome is None:
            try:
                time.sleep(0)  # lets the requests that are already running add their calls
            finally:
                self._send_batch()
        if isinstance(call.outcome, list):
            return call.outcome
        raise call.outcome or redis.ConnectionError()

    def queued_seconds(self) -> float:
        """How long the first call has waited. A silent Redis is no sign of overload, and gives 0."""
        if not self._queue or (now := time.monotonic()) - self._heard_at >= _SILENCE_SECONDS:
            return 0
        return now - self._queue[0].queued_at

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.disconnect()

    def _send_batch(self) -> None:
        with self._lock:
            batch, self._queue = self._queue[:_MOST_CALLS], self._queue[_MOST_CALLS:]
        try:
            self._exchange(batch)
        except BaseException as error:
            # Replies may be left unread, and the next batch must not take them for its own.
            self.close()
            if isinstance(error, redis.TimeoutError):  # those who queued would only wait as long again
                with self._lock:
                    batch, self._queue = batch + self._queue, []
            for call in batch:
                call.outcome = error if isinstance(error, Exception) else redis.ConnectionError("interrupted")
            if not isinstance(error, Exception):
                raise
        finally:
            with self._lock:
                next_sender, self._is_busy = self._queue[:1], bool(self._queue)
            for call in (*batch[1:], *next_sender):
                call.turn.release()

    def _exchange(self, batch: list[_Call]) -> None:
        connection, last = self._open_connection(), [self._after_each_batch] if self._after_each_batch else []
        commands = [each for call in batch for each in call.commands] + last
        connection.send_packed_command([b"".join(map(hiredis.pack_command, commands))], check_health=False)
        replies = [[_read(connection) for _ in call.commands] for call in batch]
        shared = [_read(connection) for _ in last]
        self._heard_at = time.monotonic()
        for call, own in zip(batch, replies, strict=True):
            call.outcome = own = own + shared
            for reply in own:
                if isinstance(reply, redis.ResponseError):
                    call.outcome = reply
                    # A failover may have pointed the master's name at another server.
                    if isinstance(reply, redis.ReadOnlyError):
                        self.close()
                    break

    def _open_connection(self) -> AbstractConnection:
        is_fresh = time.monotonic() - self._heard_at <= _FRESH_SECONDS
        if self._connection and not is_fresh and _has_closed(self._connection):
            self.close()
        connection = self._connection = self._connection or self._connect()
        return connection


def _read(connection: AbstractConnection) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as refusal:
        return refusal


def _has_closed(connection: AbstractConnection) -> bool:
    with suppress(redis.ConnectionError):
        return bool(connection.can_read())
    return True
