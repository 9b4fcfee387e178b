"""Holding a request open while it waits for its game, within the waiting room's caps."""

from collections.abc import Callable

from flask import request
from prometheus_client import Gauge

from spades.api.service import service, use_cases
from spades.api.waiting import visitor_of
from spades.monitoring.metrics import OPEN_WAITS
from spades.store.games import Snapshot
from spades.table.access import Caller
from spades.table.table import Table
from spades.usecases.feeds import Watcher
from spades.usecases.refusals import Overloaded


def admit(game_id: str, caller: Caller, gauge: Gauge) -> tuple[Watcher, Callable[[], None]]:
    if use_cases().watching.is_draining:
        raise Overloaded("draining")
    environ = request.environ
    environ["spades.waited"] = True
    visitor = visitor_of(game_id, caller, service().limits.address_of(environ))
    watcher = Watcher()
    return watcher, service().waiting_room.admit(visitor, watcher, environ.get("gunicorn.socket"), gauge)


def hold(game_id: str, caller: Caller, is_ready: Callable[[Table], bool], seconds: float) -> Snapshot:
    watcher, release = admit(game_id, caller, OPEN_WAITS)
    try:
        return use_cases().watching.wait_until(game_id, caller, is_ready, seconds, watcher)
    finally:
        release()
