"""One socket's life: the hello, then each message in turn, until either side closes."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple, TypeVar

from spades.api import identity
from spades.api.body import decode_json
from spades.api.call import call_with_key
from spades.api.overload import Priority
from spades.api.problems import InternalError
from spades.api.render import encode
from spades.api.service import Service
from spades.api.sharing import giving_way
from spades.api.sockets.checking import load, load_move
from spades.api.sockets.messages import (
    DOORS,
    Door,
    SocketDone,
    SocketHelloRequest,
    SocketPingRequest,
    SocketPong,
)
from spades.api.sockets.pushing import Pusher, close_with, send_problem
from spades.api.sockets.wire import Wire
from spades.api.turning_away import Attempt, is_shed, note_refusal
from spades.api.waiting import visitor_of
from spades.monitoring.logs import log
from spades.monitoring.metrics import OPEN_SOCKETS, SOCKET_MESSAGES
from spades.rules.refusals import Fault, Invalid, Refusal
from spades.table import access
from spades.table.access import Caller
from spades.table.refusals import Unauthorized
from spades.table.times import rfc3339
from spades.usecases.calls import Answer, Call
from spades.usecases.following import Follower
from spades.usecases.presence import LINGER_MS, Connection
from spades.usecases.refusals import Overloaded

T = TypeVar("T")

HELLO_SECONDS = 10
PING_SECONDS, SILENCE_SECONDS = 15, 35
# For the rematch and the goodbyes.
AFTER_THE_END_MS = 600_000
# Nothing wakes a socket that waits for its peer, so it looks up often enough to see a presence lapse on time.
_TICK_SECONDS = LINGER_MS / 1000
_RETRY_SECONDS = 1
_DONE, _STOPPING = 1000, 1012

_HELLO, _PING = SocketHelloRequest(), SocketPingRequest()
_ACCEPTED = SOCKET_MESSAGES.labels("done")


class Upgrade(NamedTuple):
    """What is kept of the HTTP request."""

    game_id: str
    seat: int | None
    authorization: str | None
    address: str
    language: str
    request_id: str


class Session:
    def __init__(
        self, service: Service, upgrade: Upgrade, connection: socket.socket, already_read: bytes
    ) -> None:
        self._service, self._cases, self._upgrade = service, service.use_cases, upgrade
        self._wire = Wire(connection, already_read)
        self._caller = Caller()

    def run(self) -> None:
        wire, upgrade = self._wire, self._upgrade
        try:
            with ExitStack() as stack:
                if messages := self._await_hello():
                    self._serve(*self._enter(stack, messages[0]), messages[1:])
        except Refusal as refusal:
            close_with(wire, refusal, upgrade.language)
        except Exception:
            log.exception("request_failed", request_id=upgrade.request_id)
            close_with(wire, InternalError(), upgrade.language)
        finally:
            wire.close(_STOPPING if self._cases.watching.is_draining else _DONE)
            wire.finish()
            log.info("socket_closed", request_id=upgrade.request_id, close_code=wire.close_code)

    def _await_hello(self) -> list[bytes]:
        """Empty if the peer has gone."""
        deadline = time.monotonic() + HELLO_SECONDS
        while self._wire.is_open:
            if (left := deadline - time.monotonic()) <= 0:
                raise Unauthorized("hello", seconds=HELLO_SECONDS)
            if messages := self._wire.receive(left):
                return messages
        return []

    def _enter(self, stack: ExitStack, first: bytes) -> tuple[Pusher, Follower, Connection]:
        game_id, seat, authorization, address, language, _ = self._upgrade
        hello = load(_HELLO, decode_json(first))
        header = f"Bearer {hello['token']}" if "token" in hello else authorization
        caller = identity.identify(self._service, header, lambda: address, game_id)
        self._caller = caller = identity.acting_for(caller, seat)
        table = self._unless_shed("watching", lambda: self._cases.reading.snapshot(game_id, caller)).table
        access.seat_if_any(table, caller)
        if self._cases.watching.is_draining:
            raise Overloaded("draining")

        pusher = Pusher(self._wire, game_id, caller, language)
        visitor = visitor_of(game_id, caller, address)
        stack.callback(self._service.waiting_room.admit(visitor, pusher, None, OPEN_SOCKETS))
        presence = stack.enter_context(closing(self._cases.presences.connect(table, caller)))
        pusher.follower = stack.enter_context(
            self._cases.watching.follow(game_id, caller, hello.get("after"), pusher)
        )
        pusher.catch_up()
        return pusher, pusher.follower, presence

    def _serve(self, pusher: Pusher, follower: Follower, presence: Connection, messages: list[bytes]) -> None:
        wire, pinged_at = self._wire, 0.0
        while wire.is_open:
            for message in giving_way(messages) if len(messages) > 1 else messages:
                self._answer(message, follower)
            if pusher.is_cut_off or follower.is_behind or not follower.is_at_hand:
                pusher.catch_up()
            presence.keep_up()

            now, table = time.monotonic(), follower.table
            if now - wire.heard_at > SILENCE_SECONDS and pinged_at > wire.heard_at:
                return wire.drop()
            if now - max(wire.heard_at, pinged_at) > PING_SECONDS:
                wire.ping()
                pinged_at = now
            if (
                table
                and table.finished_at
                and self._cases.reading.now(table.id) > table.finished_at + AFTER_THE_END_MS
            ):
                return None
            messages = wire.receive(
                _RETRY_SECONDS if pusher.is_cut_off else min(follower.quiet_seconds, _TICK_SECONDS)
            )
        return None

    def _answer(self, message: bytes, follower: Follower) -> None:
        if not self._wire.is_open:
            return
        document: Any = None
        try:
            document = decode_json(message)
            if isinstance(document, dict) and document.get("type") == "ping":
                load(_PING, document)
                now = rfc3339(self._cases.reading.now(self._upgrade.game_id))
                self._wire.send(encode(SocketPong("pong", follower.cursor or 0, now)))
                return
            answer = self._act(document)
            if "id" in document:
                done = SocketDone(
                    "done", document["id"], answer.snapshot.table.version, answer.replayed or None
                )
                self._wire.send(encode(done))
            _ACCEPTED.inc()
        except Refusal as refusal:
            SOCKET_MESSAGES.labels(refusal.code).inc()
            message_id = document.get("id") if isinstance(document, dict) else None
            message_id = message_id if isinstance(message_id, str) else None
            send_problem(self._wire, refusal, self._upgrade.language, message_id)

    def _act(self, document: Any) -> Answer:
        if not isinstance(document, dict):
            raise Invalid(Fault("body", "object"))
        if not isinstance(kind := document.get("type"), str) or (door := DOORS.get(kind)) is None:
            raise Invalid(Fault("type", "choice", {"choices": (*DOORS, "ping")}))
        return self._unless_shed("move" if door.move else "other", lambda: self._call(door, document))

    def _unless_shed(self, priority: Priority, act: Callable[[], T]) -> T:
        attempt = partial(Attempt, priority, self._upgrade.address, self._upgrade.game_id, self._caller)
        backlog = self._service.shedder.backlog(self._wire.unread_seconds)
        if backlog and is_shed(self._service, attempt(), backlog):
            raise Overloaded("busy")
        try:
            return act()
        except Refusal as refusal:
            note_refusal(self._service, attempt(), refusal)
            raise

    def _call(self, door: Door, document: dict[str, Any]) -> Answer:
        game_id, caller = self._upgrade.game_id, self._caller
        path = f"/v1/games/{game_id}/{door.path}"
        if caller.role == "anonymous":
            raise Unauthorized

        fields = (load_move if door.move else load)(door.schema, document)
        del fields["type"]
        key = fields.pop("id", None)
        body = {name: document[name] for name in fields}
        call = call_with_key(caller, key, game_id, path, body) if key else Call(caller)
        if door.move is None:
            return self._cases.signals.send(game_id, call, **fields)
        expected_version = fields.pop("expected_version", None)
        return self._cases.playing.move(game_id, call, door.move(**fields), expected_version)
