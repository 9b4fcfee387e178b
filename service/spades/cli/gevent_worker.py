"""gunicorn's gevent worker, taught to drain quickly, drop stuck clients, and speak as the rest does."""

import gc
import logging
import secrets
import socket
from contextlib import suppress
from typing import Any

import gevent
import msgspec
from gunicorn import glogging
from gunicorn.http.errors import ParseException
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from spades.cli.process import die_with_parent
from spades.monitoring.logs import log

# How long a client may leave data unread or unacknowledged, and how long one read or write may take.
_UNREAD_MS = 30_000
_SOCKET_SECONDS = 80


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def access(self, *_: Any) -> None:
        """The app logs each request itself."""


class _Writer:
    """A client's socket that sends a response's head together with its body: one packet rather than two."""

    __slots__ = ("_head", "_socket")

    def __init__(self, client: socket.socket) -> None:
        self._socket = client
        # None until the head is written, and empty once it is sent.
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        elif data := self._head + data:
            self._head = b""
            if (sent := self._socket.send(data)) < len(data):
                self._socket.sendall(data[sent:])

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._idle: set[socket.socket] = set()

    def run(self) -> None:
        die_with_parent()
        # What was made at start lives for ever, so the collector need not look at it again.
        gc.freeze()
        gc.set_threshold(20_000)
        # gunicorn looks its settings up the slow way, dozens of times a request.
        self.cfg.__dict__.update({name: setting.get() for name, setting in self.cfg.settings.items()})
        super().run()

    def handle_exit(self, signal: int, frame: Any) -> None:
        super().handle_exit(signal, frame)
        if hasattr(self, "wsgi"):
            gevent.spawn(self._drain)

    def _drain(self) -> None:
        """gunicorn only stops accepting. Streams, waits and connections kept alive would hold it up."""
        self.wsgi.extensions["spades"].use_cases.watching.drain()
        for client in list(self._idle):
            # Through a copy, or gevent would raise in the greenlet that is reading it.
            with suppress(OSError), client.dup() as same:
                same.shutdown(socket.SHUT_RD)

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        client.settimeout(_SOCKET_SECONDS)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MS)
        try:
            AsyncWorker.handle(self, listener, client, address)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener: Any, request: Any, client: socket.socket, address: Any) -> None:
        self._idle.discard(client)
        writer = _Writer(client)
        with suppress(TimeoutError):
            try:
                super().handle_request(listener, request, writer, address)
            finally:
                writer.sendall(b"")  # a head with no body
            if self.alive:
                return self._idle.add(client)
        raise StopIteration  # gunicorn's word for "close this connection"

    def handle_error(self, request: Any, client: socket.socket, address: Any, error: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log the line it choked on, which may be a credential."""
        from spades.api import problems

        if not isinstance(error, Exception):
            return
        request_id, is_malformed = secrets.token_hex(8), isinstance(error, ParseException)
        if is_malformed:
            log.info("malformed_request", request_id=request_id, error=type(error).__name__)
        else:
            log.error("request_failed", request_id=request_id, exc_info=error)
        problem = problems.problem(problems.MalformedRequest() if is_malformed else problems.InternalError())
        body = msgspec.json.encode(problem)
        head = (
            f"HTTP/1.1 {problem.status} {problem.title}\r\nContent-Type: {problems.MEDIA_TYPE}\r\n"
            f"Content-Length: {len(body)}\r\nX-Request-Id: {request_id}\r\nConnection: close\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
