"""An open WebSocket. The `websockets` package speaks the protocol, and this moves its bytes under gevent.

One greenlet reads. Any greenlet may send, and never waits for the peer: a commit is written to all the
table's sockets by whoever made it.
"""

import os
import socket
import time
from contextlib import suppress
from functools import lru_cache

import gevent
from gevent.event import Event
from gevent.hub import Waiter
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from spades.api.body import MAX_BYTES
from spades.api.compression import Deflater
from spades.api.connections import unread_seconds
from spades.monitoring.metrics import SENT_BYTES

# Small, so that a flood of tiny messages is read a little at a time.
_READ_BYTES = 4096
# Each 80 of these can inflate to a whole message.
_DEFLATED_READ_BYTES = 256
# Beyond what the kernel holds. A peer that leaves more than this unread is dropped.
MAX_UNSENT_BYTES = 256 * 1024
_GOODBYE_SECONDS = 1
_READABLE = 1
_DEFLATED = 0x40
_SENT = SENT_BYTES.labels("websocket")
# The sockets that have messages waiting to be written, as an ordered set.
_unflushed: dict["Wire", None] = {}


class _Protocol(Protocol):
    def fail(self, code: CloseCode | int, reason: str = "") -> None:
        super().fail(4413 if code == CloseCode.MESSAGE_TOO_BIG else code, reason)


@lru_cache(maxsize=2048)
def _header_for(length: int, is_deflated: bool) -> bytes:
    """A server's frames are not masked, so all of one length start alike. Texts are never empty."""
    header = Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]
    return bytes([header[0] | _DEFLATED * is_deflated]) + header[1:]


class Wire:
    def __init__(self, connection: socket.socket, already_read: bytes, deflater: Deflater | None) -> None:
        self._connection, self._descriptor = connection, connection.fileno()
        self._loop = gevent.get_hub().loop
        self._readable = self._loop.io(self._descriptor, _READABLE)
        self._protocol = _Protocol(Side.SERVER, max_size=MAX_BYTES)
        self._deflater, self._read_bytes = deflater, _DEFLATED_READ_BYTES if deflater else _READ_BYTES
        if deflater:  # to inflate, and so with no context of its own
            self._protocol.extensions = [PerMessageDeflate(True, True, 15, 15)]
        self._already_read, self._fragments = already_read, bytearray()
        self._unsent = bytearray()
        self._sent_all: Event | None = None
        self._waiter = Waiter()
        self._is_broken = False
        self.has_peer_stopped = False
        self.heard_at = time.monotonic()
        # How long the messages last received had waited for this process.
        self.unread_seconds = 0.0

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._is_broken and not self.has_peer_stopped

    @property
    def close_code(self) -> int | None:
        return self._protocol.close_sent.code if self._protocol.close_sent else None

    def receive(self, seconds: float) -> list[bytes]:
        """The messages that come within this time; at most one read's worth."""
        ready_since = time.monotonic()
        if not (data := self._read(seconds)):
            return []
        self.heard_at, self.unread_seconds = time.monotonic(), unread_seconds(self._connection, ready_since)
        self._protocol.receive_data(data)
        if self._protocol.writes:  # a pong, or a close
            self._flush()
        messages = []
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    messages.append(bytes(self._fragments))
                    self._fragments.clear()
        return messages

    def send(self, text: bytes, is_in_play: bool = False) -> None:
        if self._deflater:
            # Every message ends in the same four bytes, which the protocol leaves out.
            self._write(self._deflater.compress(text, is_in_play)[:-4], True)
        else:
            self._write(text, False)

    def send_plain(self, text: bytes) -> None:
        self._write(text, False)

    def interrupt(self) -> None:
        """Ends the `receive` that is under way, or else the next."""
        self._loop.run_callback(self._waiter.switch, False)

    def wait_until_sent(self) -> None:
        self._flush()
        if self._sent_all:
            self._sent_all.wait()

    def ping(self) -> None:
        if self.is_open:
            self._protocol.send_ping(b"")
            self._flush()

    def close(self, code: int) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
            self._flush()

    def drop(self) -> None:
        self._is_broken = True
        # Through a copy, or gevent would raise in the greenlet that is reading it.
        with suppress(OSError), self._connection.dup() as same:
            same.shutdown(socket.SHUT_RDWR)

    def finish(self) -> None:
        """Lets the peer answer a close, since hanging up on unread bytes could lose it the code."""
        deadline = time.monotonic() + _GOODBYE_SECONDS
        while (
            not (self._protocol.close_rcvd or self.has_peer_stopped)
            and (left := deadline - time.monotonic()) > 0
        ):
            self.receive(left)
        self.drop()
        self.wait_until_sent()
        self._readable.close()

    def _write(self, payload: bytes, is_deflated: bool) -> None:
        """It is written once the work in hand is done, so a move's update and its `done` go in one write."""
        if self._protocol.state is State.OPEN:
            if not _unflushed:
                self._loop.run_callback(_flush_all)
            _unflushed[self] = None
            self._protocol.writes += _header_for(len(payload), is_deflated), payload

    def _read(self, seconds: float) -> bytes:
        if data := self._already_read:
            self._already_read = data[self._read_bytes :]
            return data[: self._read_bytes]
        if not self._wait_until_readable(seconds):
            if self._deflater:
                self._deflater.free_if_idle()
            return b""
        try:
            data = os.read(self._descriptor, self._read_bytes)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        self.has_peer_stopped = not data
        return data

    def _wait_until_readable(self, seconds: float) -> bool:
        """Always by way of the event loop, so that a busy socket takes its turn with the others."""
        waiter = self._waiter
        with self._loop.timer(max(seconds, 0)) as timer:
            timer.start(waiter.switch, False)
            self._readable.start(waiter.switch, True)
            try:
                return bool(waiter.get())
            finally:
                self._readable.stop()
                self._waiter = Waiter()

    def _flush(self) -> None:
        _SENT.inc(self.write_out())

    def write_out(self) -> int:
        """Writes what the peer will take now, and queues the rest. Gives the size of both together."""
        data = b"".join(self._protocol.data_to_send())
        if self._is_broken or not data:
            return 0
        try:
            written = 0 if self._sent_all else os.write(self._descriptor, data)
        except BlockingIOError:
            written = 0
        except OSError:
            self.drop()
            return 0
        if written < len(data):
            self._queue(data[written:])
        return len(data)

    def _queue(self, data: bytes) -> None:
        if len(self._unsent) > MAX_UNSENT_BYTES:
            self.drop()
            return
        self._unsent += data
        if self._sent_all is None:
            self._sent_all = Event()
            gevent.spawn(self._send_the_rest, self._sent_all)

    def _send_the_rest(self, sent_all: Event) -> None:
        try:
            while self._unsent:
                del self._unsent[: self._connection.send(bytes(self._unsent[:65_536]))]
        except OSError:
            self.drop()
        finally:
            self._sent_all = None
            sent_all.set()


def _flush_all() -> None:
    """Writes every waiting socket, and adds their bytes to the metric once, since each addition is costly."""
    wires = list(_unflushed)
    _unflushed.clear()
    _SENT.inc(sum(map(Wire.write_out, wires)))
