"""One socket's life: the hello, then each message in turn, until either side closes."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from flask import request

from spades.api import identity
from spades.api.body import decode_json
from spades.api.call import current_address
from spades.api.overload import Priority
from spades.api.problems import Trouble, as_trouble
from spades.api.render import encode
from spades.api.schemas.fields import load
from spades.api.service import service, tables
from spades.api.shedding import IncomingCall, is_shed, note_failure
from spades.api.sockets import messages
from spades.api.sockets.brief import BriefUpdates
from spades.api.sockets.checking import load_move
from spades.api.sockets.messages import CALLS, MessageType, SocketDone, SocketPong
from spades.api.sockets.wire import Wire
from spades.api.words import language_of
from spades.api.yielding import with_pauses
from spades.failures import StoreFailure, StoreUnavailable
from spades.live.subscription import News, Subscription, Update
from spades.monitoring import tracing
from spades.monitoring.logs import log
from spades.monitoring.metrics import SOCKET_MESSAGES, SOCKET_MOVE_SECONDS
from spades.rules.refusals import Fault, Invalid, Refusal
from spades.table.access import Caller
from spades.table.refusals import Overloaded, Unauthorized
from spades.table.responses.presence import Signal
from spades.table.responses.times import rfc3339
from spades.usecases.changes.calls import Answer, Call, call_with_key
from spades.usecases.games import lookup
from spades.usecases.play import playing, signals

T = TypeVar("T")

HELLO_SECONDS = 10
PING_SECONDS, SILENCE_SECONDS = 15, 35
# For the rematch and the goodbyes.
AFTER_THE_END_MS = 600_000
_TICK_SECONDS = 10
_DONE, _STOPPING, _SERVER_ERROR = 1000, 1012, 4500

_HELLO, _PING = messages.SocketHelloRequest(), messages.SocketPingRequest()
_ACCEPTED = SOCKET_MESSAGES.labels("done")


class Session:
    def __init__(self, game_id: str, query: dict[str, Any]) -> None:
        """It keeps what it needs of the HTTP request, which has ended by the time that it runs."""
        self._service, self._tables = service(), tables()
        self._game_id, self._query = game_id, query
        self._address, self._language = current_address(), language_of(request)
        self._authorization = request.headers.get("Authorization")
        self._request_id = request.environ["spades.request_id"]
        self._traceparent = request.environ.get("HTTP_TRACEPARENT")
        self._caller, self._pinged_at = Caller(), 0.0
        self._brief = BriefUpdates() if query.get("updates") == "brief" else None

    def run(self, wire: Wire) -> None:
        self._wire = wire
        try:
            if first := self._await_hello():
                with closing(self._subscribe(first[0])) as self._subscription:
                    self._follow(first[1:])
        except Exception as error:
            problem = messages.problem_of(as_trouble(error, self._request_id), self._language)
            wire.send(encode(problem))
            wire.close(4000 + problem.problem.status)
        finally:
            wire.close(_STOPPING if self._service.live.is_draining else _DONE)
            wire.finish()
            log.info("socket_closed", request_id=self._request_id, close_code=wire.close_code)

    def _await_hello(self) -> list[bytes]:
        """Empty if the peer has gone."""
        deadline = time.monotonic() + HELLO_SECONDS
        while self._wire.is_open:
            if (left := deadline - time.monotonic()) <= 0:
                raise Unauthorized("hello", seconds=HELLO_SECONDS)
            if received := self._wire.receive(left):
                return received
        return []

    def _subscribe(self, first: bytes) -> Subscription:
        game_id, address, query = self._game_id, self._address, self._query
        hello = load(_HELLO, decode_json(first))
        header = f"Bearer {hello['token']}" if "token" in hello else self._authorization
        caller = identity.identify(self._service, header, lambda: address, game_id)
        self._caller = caller = identity.acting_for(caller, query.get("seat"), query.get("presence", True))
        table = self._unless_shed("watching", lambda: lookup.snapshot(self._tables, game_id, caller)).table
        return Subscription(
            self._service.live, table, caller, address, "socket", hello.get("after"), with_extras=True
        )

    def _follow(self, early: list[bytes]) -> None:
        self._subscription.push, self._subscription.interrupt = self._push, self._wire.interrupt
        for news in self._subscription.follow(wait=self._listen):
            if news is not None:
                self._push(news)
                continue
            while early:
                self._answer(early.pop(0))
            if not self._is_worth_keeping():
                return

    def _push(self, news: News) -> None:
        """It never raises, since it may run in the middle of somebody else's request."""
        try:
            brief = self._brief and isinstance(news, Update) and self._brief.message(news, self._caller)
            text = brief or messages.of_news(news, self._caller)
            if isinstance(news, Signal):  # another player chose its text
                self._wire.send_plain(text)
            else:
                self._wire.send(text, is_in_play=isinstance(news, Update) and bool(news.events))
        except Exception:
            log.exception("request_failed", request_id=self._request_id)
            self._wire.close(_SERVER_ERROR)

    def _listen(self, seconds: float) -> None:
        if self._subscription.is_behind:  # a long way, and the peer may be slow
            self._wire.wait_until_sent()
        received = self._wire.receive(min(seconds, _TICK_SECONDS))
        # Even those that came with a Close frame.
        for message in with_pauses(received) if len(received) > 1 else received:
            self._answer(message)

    def _is_worth_keeping(self) -> bool:
        wire, now, snapshot = self._wire, time.monotonic(), self._subscription.snapshot
        if now - wire.heard_at > SILENCE_SECONDS and self._pinged_at > wire.heard_at:
            wire.drop()
        elif now - max(wire.heard_at, self._pinged_at) > PING_SECONDS:
            wire.ping()
            self._pinged_at = now
        finished = snapshot.table.finished if snapshot else None
        return wire.is_open and not (finished and self._now() > finished.at + AFTER_THE_END_MS)

    def _answer(self, message: bytes) -> None:
        document: Any = None
        try:
            if not isinstance(document := decode_json(message), dict):
                raise Invalid(Fault("body", "object"))
            if (name := document.get("type")) == "ping":
                load(_PING, document)
                pong = SocketPong("pong", self._subscription.cursor or 0, rfc3339(self._now()))
                self._wire.send(encode(pong))
                return
            if not isinstance(name, str) or (kind := CALLS.get(name)) is None:
                raise Invalid(Fault("type", "choice", {"choices": (*CALLS, "ping")}))
        except (Refusal, StoreFailure) as trouble:
            self._refuse(trouble, document)
            return
        with tracing.trace(f"socket {name}", "SERVER", self._traceparent, self._wire.unread_seconds):
            tracing.note(request_id=self._request_id, game_id=self._game_id)
            self._carry_out(kind, document)

    def _carry_out(self, kind: MessageType, document: dict[str, Any]) -> None:
        started = time.perf_counter()
        try:
            answer = self._unless_shed("move" if kind.move else "other", partial(self._call, kind, document))
            if "id" in document:
                version = answer.snapshot.table.version
                self._wire.send(encode(SocketDone("done", document["id"], version, answer.replayed or None)))
            _ACCEPTED.inc()
            if kind.move:
                SOCKET_MOVE_SECONDS.observe(time.perf_counter() - started)
        except (Refusal, StoreFailure) as trouble:
            self._refuse(trouble, document)

    def _refuse(self, trouble: Trouble, document: Any) -> None:
        SOCKET_MESSAGES.labels(trouble.code).inc()
        sent_id = document.get("id") if isinstance(document, dict) else None
        self._wire.send(encode(answer := messages.problem_of(trouble, self._language, sent_id)))
        tracing.note(code=trouble.code, error=trouble.code if answer.problem.status >= 500 else None)

    def _call(self, kind: MessageType, document: dict[str, Any]) -> Answer:
        game_id, caller = self._game_id, self._caller
        if caller.role == "anonymous":
            raise Unauthorized
        fields = (load_move if kind.move else load)(kind.schema, document)
        del fields["type"]
        key = fields.pop("id", None)
        path, body = f"/v1/games/{game_id}/{kind.path}", {name: document[name] for name in fields}
        call = call_with_key(caller, key, game_id, path, body) if key else Call(caller)
        if kind.move is None:
            return signals.send(self._tables, game_id, call, **fields)
        expected_version = fields.pop("expected_version", None)
        return playing.move(self._tables, game_id, call, kind.move(**fields), expected_version)

    def _unless_shed(self, priority: Priority, act: Callable[[], T]) -> T:
        incoming = partial(IncomingCall, priority, self._address, self._game_id, self._caller)
        backlog = self._service.shedder.backlog(self._wire.unread_seconds)
        if backlog and is_shed(self._service, incoming(), backlog):
            raise Overloaded("busy")
        try:
            return act()
        except StoreUnavailable:
            note_failure(self._service, incoming())
            raise

    def _now(self) -> int:
        return self._tables.now(self._game_id)
