"""Shedding a call through either door, and noting the players whom the service has failed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Flask
from werkzeug.exceptions import HTTPException

from spades.api import identity
from spades.api.addresses import address_of
from spades.api.overload import Priority, priority_of
from spades.api.service import Service
from spades.monitoring.metrics import SHED
from spades.table.access import Caller


class Arrival(NamedTuple):
    """A call, as far as it is known before its body is read."""

    priority: Priority
    address: str
    game_id: str | None
    caller: Caller | None


def arrival_in(app: Flask, environ: Mapping[str, Any]) -> Arrival:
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
    return Arrival(priority_of(view), address_of(environ, service.proxies), path.get("game_id"), caller)


def is_shed(service: Service, arrival: Arrival, backlog: float) -> bool:
    if not service.shedder.refuses(arrival.priority, arrival.address, backlog):
        return False
    SHED.labels("other" if arrival.priority == "watching" else arrival.priority).inc()
    note_failure(service, arrival, backlog)
    return True


def note_failure(service: Service, arrival: Arrival, waited_seconds: float = 0) -> None:
    priority, address, game_id, caller = arrival
    if priority in ("move", "watching") and caller and game_id and identity.is_game_id(game_id):
        is_flooding = service.shedder.is_flooding(address)
        service.use_cases.lost_time.note_failure(game_id, caller, waited_seconds, is_flooding)
