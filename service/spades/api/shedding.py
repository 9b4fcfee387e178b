"""Refusing calls under overload, and flagging the players whose calls were refused or failed.

Whatever a refusal costs is taken from the calls that are served. So the gunicorn worker asks here before it
builds a WSGI request, and what Flask has to say about a route or a refusal is cached.
"""

import random
import re
from functools import cache, lru_cache
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response
from prometheus_client import Counter
from werkzeug.exceptions import HTTPException

from spades.api.addresses import address_of
from spades.api.overload import Priority
from spades.api.problems import answer_error
from spades.api.service import Service
from spades.monitoring.metrics import QUEUE_SECONDS, SHED
from spades.table.access import Caller
from spades.table.refusals import Overloaded
from spades.table.table import GAME_ID_PATTERN
from spades.usecases.changes import lost_time

_GAME_ID = re.compile(f"(?<=^/v1/games/){GAME_ID_PATTERN}")
_ANY_GAME_ID = "0" * 20


class IncomingCall(NamedTuple):
    """What is known of a request or a socket's message before its body is read."""

    priority: Priority
    address: str
    game_id: str | None
    caller: Caller | None


def refusal_of(app: Flask, environ: WSGIEnvironment, backlog: float) -> bytes | None:
    """The whole HTTP response, if this request is to be shed."""
    if not is_shed(app.extensions["spades"], incoming_call(app, environ), backlog):
        return None
    language, origin = environ.get("HTTP_ACCEPT_LANGUAGE", "")[:100], environ.get("HTTP_ORIGIN", "")[:300]
    head, body = _overloaded(app, language, origin)
    request_id = b"X-Request-Id: %016x\r\n\r\n" % random.getrandbits(64)
    return head + request_id + (b"" if environ["REQUEST_METHOD"] == "HEAD" else body)


def incoming_call(app: Flask, environ: WSGIEnvironment) -> IncomingCall:
    """Makes no call to Redis."""
    service: Service = app.extensions["spades"]
    path, is_socket = environ["PATH_INFO"], environ.get("HTTP_UPGRADE", "").lower() == "websocket"
    game_id = found[0] if (found := _GAME_ID.search(path)) else None
    # With one id in place of every game's, a few cached paths cover nearly all requests.
    any_games_path = path.replace(game_id, _ANY_GAME_ID) if game_id else path
    priority = _route_priority(app, environ["REQUEST_METHOD"], any_games_path, is_socket)
    caller = service.credentials.recognise(environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip())
    address = _address(app, environ.get("REMOTE_ADDR", ""), environ.get("HTTP_X_FORWARDED_FOR", "")[-500:])
    return IncomingCall(priority, address, game_id, caller)


def is_shed(service: Service, call: IncomingCall, backlog: float) -> bool:
    if not service.shedder.refuses(call.priority, call.address, backlog):
        QUEUE_SECONDS.observe(backlog)
        return False
    _shed_counter(call.priority).inc()
    note_failure(service, call)
    return True


def note_failure(service: Service, call: IncomingCall) -> None:
    """A player who could not move, or could not learn that it was their turn, gets more time."""
    priority, address, game_id, caller = call
    if priority in ("move", "watching") and caller and game_id:
        lost_time.note_failure(service.tables.store, game_id, caller, service.shedder.is_flooding(address))


def http_head(response: Response) -> bytes:
    """The status line and headers, for a response that the gunicorn worker writes to the socket itself."""
    lines = [f"HTTP/1.1 {response.status}", *(f"{name}: {value}" for name, value in response.headers), ""]
    return "\r\n".join(lines).encode("latin-1")


@cache
def _shed_counter(priority: Priority) -> Counter:
    return SHED.labels("other" if priority == "watching" else priority)


@lru_cache(maxsize=256)
def _route_priority(app: Flask, method: str, path: str, is_socket: bool) -> Priority:
    try:
        endpoint, _ = app.url_map.bind("").match(path, method, websocket=is_socket)
    except HTTPException:
        return "browsing"
    return getattr(app.view_functions[endpoint], "priority", "browsing")


@lru_cache(maxsize=4096)
def _address(app: Flask, peer: str, forwarded_for: str) -> str:
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded_for}
    return address_of(environ, app.extensions["spades"].proxies)


@lru_cache(maxsize=256)
def _overloaded(app: Flask, accept_language: str, origin: str) -> tuple[bytes, bytes]:
    """The head and body of the 503 as the app would answer it, so with the CORS headers for this origin."""
    headers = {"HTTP_ACCEPT_LANGUAGE": accept_language, "HTTP_ORIGIN": origin}
    with app.test_request_context(environ_base=headers):
        response = app.process_response(answer_error(Overloaded("busy")))
    response.cache_control.no_store = True
    return http_head(response), response.get_data()
