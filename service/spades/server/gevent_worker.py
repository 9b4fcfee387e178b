"""gunicorn's gevent worker, taught to shed load, drain quickly, drop stuck clients and speak JSON."""

import gc
import logging
import math
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache, partial
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

import gevent
from gunicorn import glogging
from gunicorn.http.errors import ParseException
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from spades.api.connections import NextProtocol, unread_seconds
from spades.api.yielding import let_others_run
from spades.monitoring.logs import log
from spades.server.process import die_with_parent

# How long a client may leave data unread or unacknowledged, and how long one read or write may take.
_UNREAD_MS = 30_000
_SOCKET_SECONDS = 80
# How long a whole body may take to arrive.
BODY_SECONDS = 20
_READABLE = 1
# A request that is read this soon after the answer before it did not wait for that.
_PIPELINED_SECONDS = 0.0001
_HEADERS_FOR_SHEDDING = {
    name: "HTTP_" + name.replace("-", "_")
    for name in ("ACCEPT-LANGUAGE", "AUTHORIZATION", "ORIGIN", "UPGRADE", "X-FORWARDED-FOR")
}


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def access(self, *_: Any) -> None:
        """The app logs each request itself."""


class _Client:
    """A client's socket, as a request sees it: see api/connections.py.

    It also sends a response's head together with its body, in one packet rather than two.
    """

    __slots__ = ("_count", "_hang_up", "_head", "_socket", "next_protocol", "unread_seconds")

    def __init__(self, client: socket.socket, unread: float, count: Callable[[int], None]) -> None:
        self._socket, self.unread_seconds, self._count = client, unread, count
        # None until the head is written, and empty once it is sent.
        self._head: bytes | None = None
        self._hang_up: Any = None
        self.next_protocol: NextProtocol | None = None

    def hand_over(self, next_protocol: NextProtocol) -> None:
        self.next_protocol = next_protocol

    def on_hang_up(self, callback: Callable[[], None]) -> None:
        def readable() -> None:
            self._hang_up.stop()
            with suppress(OSError):
                if self._socket.recv(1, socket.MSG_PEEK):  # the client's next request, so it is still there
                    return
            callback()

        self._hang_up = gevent.get_hub().loop.io(self._socket.fileno(), _READABLE)
        self._hang_up.start(readable)

    def finish(self) -> None:
        if self._hang_up:
            self._hang_up.stop()
            self._hang_up.close()
        self.sendall(b"")  # a head with no body

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        elif data := self._head + data:
            self._head = b""
            self._count(len(data))
            _send(self._socket, data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)


class _BodyWithDeadline:
    """One deadline for the whole body. A time-out for each read would let it trickle in for ever."""

    __slots__ = ("_body", "_request")

    def __init__(self, request: Any) -> None:
        self._request, self._body = request, request.body

    def read(self, size: int | None = None) -> Any:
        try:
            with gevent.Timeout(BODY_SECONDS, TimeoutError):
                return self._body.read(size)
        except TimeoutError:
            self._request.force_close()
            raise


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # The connections that are waiting for a request, and since when.
        self._idle: dict[socket.socket, float] = {}

    def run(self) -> None:
        # Imported here, after gevent has patched this process.
        from spades.api.shedding import refusal_of
        from spades.monitoring.metrics import SENT_BYTES

        self._service, self._refusal_of = self.wsgi.extensions["spades"], partial(refusal_of, self.wsgi)
        self._count_sent = SENT_BYTES.labels("http").inc
        die_with_parent()
        # What was made at start lives for ever, so the collector need not look at it again.
        gc.freeze()
        gc.set_threshold(20_000)
        # gunicorn looks its settings up the slow way, dozens of times a request.
        self.cfg.__dict__.update({name: setting.get() for name, setting in self.cfg.settings.items()})
        # gunicorn asks a listener for its name at each connection, even once a SIGTERM has closed it.
        self._listeners = {
            each: SimpleNamespace(getsockname=cache(each.getsockname)) for each in self.sockets
        }
        for each in self._listeners.values():
            each.getsockname()
        super().run()

    def handle_exit(self, signal: int, frame: Any) -> None:
        super().handle_exit(signal, frame)
        if hasattr(self, "_service"):
            gevent.spawn(self._drain)

    # Ctrl-C drains too. gunicorn's own exits from a greenlet, and gevent prints that as a traceback.
    handle_quit = handle_exit

    def _drain(self) -> None:
        """gunicorn only stops accepting. Streams, waits and connections kept alive would hold it up."""
        self._service.live.drain()
        self._close_idle(before=math.inf)

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """gunicorn sets a keep-alive timer for each request. One sweep a second, in `notify`, costs less."""
        return nullcontext()

    def notify(self) -> None:
        super().notify()
        self._close_idle(before=time.monotonic() - self.cfg.keepalive)

    def _close_idle(self, before: float) -> None:
        for client in [client for client, since in self._idle.items() if since <= before]:
            # Through a copy, or gevent would raise in the greenlet that is reading it.
            with suppress(OSError), client.dup() as same:
                same.shutdown(socket.SHUT_RD)

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        self._idle[client] = time.monotonic()
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MS)
        try:
            AsyncWorker.handle(self, self._listeners[listener], client, address)
        finally:
            self._idle.pop(client, None)

    def handle_request(self, listener: Any, request: Any, client: socket.socket, address: Any) -> None:
        idle_since = self._idle.pop(client)
        # A connection's first request may also have waited for the connection to be accepted.
        ready_since = idle_since if request.req_number > 1 else 0
        client.settimeout(_SOCKET_SECONDS)
        # A client that sends without waiting for its answers would otherwise never let another in.
        if time.monotonic() - ready_since < _PIPELINED_SECONDS:
            let_others_run()
        with suppress(TimeoutError):
            backlog = self._service.shedder.backlog(unread := unread_seconds(client, ready_since))
            if backlog and (refusal := self._refusal_of(_brief_environ(request, address), backlog)):
                _send(client, refusal)
            else:
                self._answer(listener, request, client, address, unread)
            if self.alive and not request.should_close():
                self._idle[client] = time.monotonic()
                client.settimeout(None)
                return
        raise StopIteration  # which makes gunicorn close the connection

    def _answer(
        self, listener: Any, request: Any, connection: socket.socket, address: Any, unread: float
    ) -> None:
        client, body = _Client(connection, unread, self._count_sent), request.body
        request.body = _BodyWithDeadline(request)
        try:
            super().handle_request(listener, request, client, address)
        finally:
            request.body = body
            client.finish()
        if client.next_protocol:
            request.force_close()
            self._idle[connection] = math.inf  # so that only draining closes it
            client.next_protocol(connection, request.unreader.take_buffered())

    def handle_error(self, request: Any, client: socket.socket, address: Any, error: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log the line it choked on, which may be a credential."""
        from spades.api import problems
        from spades.api.shedding import http_head

        if not isinstance(error, Exception):
            return
        request_id, is_malformed = secrets.token_hex(8), isinstance(error, ParseException)
        if is_malformed:
            log.info("malformed_request", request_id=request_id, error=type(error).__name__)
        else:
            log.error("request_failed", request_id=request_id, exc_info=error)
        refusal = problems.MalformedRequest() if is_malformed else problems.InternalError()
        response = problems.problem_response(refusal, "en")
        response.headers.update({"X-Request-Id": request_id, "Connection": "close"})
        with suppress(OSError):
            client.sendall(http_head(response) + b"\r\n" + response.get_data())


def _send(client: socket.socket, data: bytes) -> None:
    """One `send` nearly always does, and costs much less than gevent's `sendall`."""
    if (sent := client.send(data)) < len(data):
        client.sendall(data[sent:])


def _brief_environ(request: Any, address: Any) -> dict[str, str]:
    """As much of a WSGI environ as shedding needs."""
    environ = {
        "PATH_INFO": unquote(request.path),
        "REQUEST_METHOD": request.method,
        "REMOTE_ADDR": address[0],
    }
    for name, value in request.headers:
        if key := _HEADERS_FOR_SHEDDING.get(name):
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ
