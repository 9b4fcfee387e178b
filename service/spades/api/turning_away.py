"""Shedding a call through either door, and noting the players whom the service has failed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Flask
from werkzeug.exceptions import HTTPException

from spades.api import identity
from spades.api.overload import Priority, priority_of
from spades.api.service import Service
from spades.monitoring.metrics import SHED
from spades.rules.refusals import Refusal
from spades.store.errors import StoreUnavailable, Unreadable
from spades.table.access import Caller


class Attempt(NamedTuple):
    """A call, as far as it is known before its body is read."""

    priority: Priority
    address: str
    game_id: str | None
    caller: Caller | None


def attempt_in(app: Flask, environ: Mapping[str, Any]) -> Attempt:
    """For a request that has not reached Flask. It asks Redis nothing."""
    service: Service = app.extensions["spades"]
    view, path = None, dict[str, Any]()
    with suppress(HTTPException):
        is_socket = environ.get("HTTP_UPGRADE", "").lower() == "websocket"
        endpoint, found = app.url_map.bind("").match(
            environ["PATH_INFO"], environ["REQUEST_METHOD"], websocket=is_socket
        )
        view, path = app.view_functions[endpoint], dict(found)
    caller = service.credentials.recognise(environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip())
    return Attempt(priority_of(view), service.limits.address_of(environ), path.get("game_id"), caller)


def is_shed(service: Service, attempt: Attempt, backlog: float) -> bool:
    if not service.shedder.refuses(attempt.priority, attempt.address, backlog):
        return False
    SHED.labels("other" if attempt.priority == "watching" else attempt.priority).inc()
    _note(service, attempt, backlog)
    return True


def note_refusal(service: Service, attempt: Attempt, refusal: Refusal) -> None:
    if isinstance(refusal, StoreUnavailable) and not isinstance(refusal, Unreadable):
        _note(service, attempt, 0)


def _note(service: Service, attempt: Attempt, waited_seconds: float) -> None:
    priority, address, game_id, caller = attempt
    if priority in ("move", "watching") and caller and game_id and identity.is_game_id(game_id):
        is_flooding = service.shedder.is_flooding(address)
        service.use_cases.lost_time.note_failure(game_id, caller, waited_seconds, is_flooding)
