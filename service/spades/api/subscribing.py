"""Subscribing the current request to its game."""

from collections.abc import Callable
from contextlib import closing

from flask import request

from spades.api.call import current_address
from spades.api.connections import client_of
from spades.api.service import service, tables
from spades.live.subscription import Subscription, Transport
from spades.table.access import Caller
from spades.table.table import Snapshot, Table
from spades.usecases.games import lookup


def subscribe(
    caller: Caller, table: Table, transport: Transport, after: int | None = None, with_extras: bool = False
) -> Subscription:
    request.environ["spades.waited"] = True
    subscription = Subscription(
        service().live, table, caller, current_address(), transport, after, with_extras
    )
    if client := client_of(request.environ):
        client.on_hang_up(subscription.hang_up)
    return subscription


def wait_until(caller: Caller, table: Table, is_ready: Callable[[Table], bool], seconds: float) -> Snapshot:
    with closing(subscribe(caller, table, "wait")) as subscription:
        return subscription.until(is_ready, seconds) or lookup.snapshot(tables(), table.id, caller)
