"""Caps on the streams, sockets and waits that a process holds, so that moves and probes always find room."""

import select
import socket
from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from prometheus_client import Gauge

from spades.table.access import Caller
from spades.usecases.feeds import Watcher
from spades.usecases.refusals import Overloaded, RateLimited

# Those with no seat may fill only this much of the room.
_ONLOOKERS_SHARE = 0.75


class Visitor(NamedTuple):
    """What a stream, a socket or a wait is counted under."""

    credential: Hashable
    # None for an API key, whose one address may stand for all its players.
    address: str | None
    is_seated: bool


def visitor_of(game_id: str, caller: Caller, address: str) -> Visitor:
    if caller.role == "key":
        return Visitor((game_id, caller), None, is_seated=caller.acting_for is not None)
    # A credential that many people share is counted by address too.
    shared_from = address if caller.role in ("anonymous", "spectator") else None
    return Visitor((caller.role, caller.game_id, caller.name, shared_from), address, caller.role == "seat")


class WaitingRoom:
    def __init__(
        self, capacity: int, per_credential: int | None = None, per_address: int | None = None
    ) -> None:
        self._capacity, self._per_credential, self._per_address = capacity, per_credential, per_address
        self._count = self._onlookers = 0
        self._count_at: Counter[str | None] = Counter()
        self._held: dict[Hashable, dict[Watcher, socket.socket | None]] = {}

    def admit(
        self, visitor: Visitor, watcher: Watcher, connection: socket.socket | None, gauge: Gauge
    ) -> Callable[[], None]:
        """Gives what to call once, when its request ends."""
        self._refuse_if_full(visitor)
        held = self._held.setdefault(visitor.credential, {})
        held[watcher] = connection
        self._count_in(visitor, gauge, 1)

        def release() -> None:
            del held[watcher]
            if not held:
                del self._held[visitor.credential]
            self._count_in(visitor, gauge, -1)

        return release

    def _refuse_if_full(self, visitor: Visitor) -> None:
        credential, address, is_seated = visitor
        if self._count >= self._capacity or (
            not is_seated and self._onlookers >= _ONLOOKERS_SHARE * self._capacity
        ):
            raise Overloaded
        if self._per_credential and self._still_connected(credential, self._per_credential):
            raise RateLimited("waiting", limit=self._per_credential)
        if self._per_address and address and self._count_at[address] >= self._per_address:
            raise RateLimited("waiting_at_address", limit=self._per_address)

    def _count_in(self, visitor: Visitor, gauge: Gauge, step: int) -> None:
        self._count += step
        self._onlookers += 0 if visitor.is_seated else step
        self._count_at[visitor.address] += step
        if not self._count_at[visitor.address]:
            del self._count_at[visitor.address]
        gauge.inc(step)

    def _still_connected(self, credential: Hashable, count: int) -> bool:
        """Whether that many clients are still there. A phone that reconnects is not kept out by its past."""
        held = self._held.get(credential, {})
        if len(held) < count:
            return False
        for watcher, connection in list(held.items()):
            if connection and not watcher.dismissed and _has_hung_up(connection):
                watcher.dismiss()
        return sum(not watcher.dismissed for watcher in held) >= count


def _has_hung_up(connection: socket.socket) -> bool:
    try:
        poll = select.poll()
        poll.register(connection, select.POLLIN)
        return bool(poll.poll(0)) and not connection.recv(1, socket.MSG_PEEK)
    except (OSError, ValueError):
        return True
