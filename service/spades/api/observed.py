"""What every request gets, whatever answers it: an id, safe headers, a log line, its metrics and its span."""

import re
import secrets
import time
from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram

from spades.api.connections import client_of
from spades.monitoring import tracing
from spades.monitoring.logs import log
from spades.monitoring.metrics import REQUEST_SECONDS, REQUESTS

_is_request_id = re.compile(r"[\w-]{8,64}", re.ASCII).fullmatch
_METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"}
_PROBES = {"/healthz", "/readyz", "/metrics"}


class Observed:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        request_id = environ["spades.request_id"] = (
            given if given and _is_request_id(given) else secrets.token_hex(8)
        )

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            headers += (("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff"))
            if environ["PATH_INFO"].startswith("/v1/"):
                headers.append(("Cache-Control", "no-store"))
            _record(environ, status[:3], time.perf_counter() - started)
            return start_response(status, headers, exc_info)

        if not tracing.is_on() or environ["PATH_INFO"] in _PROBES:
            return self._app(environ, start)
        queued = client.unread_seconds if (client := client_of(environ)) else 0
        with tracing.trace("request", "SERVER", environ.get("HTTP_TRACEPARENT"), queued):
            return self._app(environ, start)


def _record(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    # The route's pattern is logged, since the path is the caller's text and could hold a credential.
    rule = environ["werkzeug.request"].url_rule
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    route, count, duration = _series(method, rule.rule if rule else "unmatched", status)
    count.inc()
    if "spades.waited" not in environ:
        duration.observe(seconds)
    if route in _PROBES and status == "200":
        return
    known = {
        name: environ[key]
        for name, key in (("game_id", "spades.game_id"), ("code", "spades.code"))
        if key in environ
    }
    facts = {
        "request_id": environ["spades.request_id"],
        "method": method,
        "route": route,
        "status": int(status),
    }
    log.info("request", **facts, ms=round(seconds * 1000, 2), **known)
    if tracing.is_on():
        tracing.note(f"{method} {route}", **facts, **known, error=status if status >= "500" else None)


@cache
def _series(method: str, rule: str, status: str) -> tuple[str, Counter, Histogram]:
    route = re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule)
    return route, REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(route)
