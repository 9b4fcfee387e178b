"""Asking the Sentinels, or a Cluster's nodes, which server is the master of each partition."""

from collections.abc import Callable
from typing import Any

import redis
from redis.connection import AbstractConnection
from redis.crc import key_slot

from spades.store.ids import PARTITIONS
from spades.store.keys import KEYS
from spades.store.location import Address, Location

_SLOTS = [key_slot(keys.prefix.encode()) for keys in KEYS]


class Discovery:
    """Keeps its connection to the last server that answered, since a TLS handshake is dear."""

    def __init__(self, location: Location, connect: Callable[[Address], AbstractConnection]) -> None:
        self._location, self._connect = location, connect
        self._connections: dict[Address, AbstractConnection] = {}
        # A Cluster's nodes when it was last asked, replicas too: they may outlive every seed and master.
        self._members: list[Address] = []

    def masters(self) -> tuple[Address, ...]:
        ask = self._ask_sentinel if self._location.mode == "sentinel" else self._ask_cluster
        failures = []
        for address in dict.fromkeys([*self._connections, *self._location.addresses, *self._members]):
            try:
                return ask(address)
            except (redis.RedisError, OSError) as error:
                failures.append(f"{address[0]}:{address[1]}: {error}")
                self.close()
        raise redis.ConnectionError("; ".join(failures))

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].disconnect()

    def _ask_sentinel(self, address: Address) -> tuple[Address, ...]:
        name = self._location.master_name
        if (master := self._call(address, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)) is None:
            raise redis.ResponseError(f"it knows no master named {name}")
        return ((master[0].decode(), int(master[1])),) * PARTITIONS

    def _ask_cluster(self, address: Address) -> tuple[Address, ...]:
        # A node with no host of its own is on the host that was asked.
        ranges = [
            (first, last, [((host or b"").decode() or address[0], port) for host, port, *_ in nodes])
            for first, last, *nodes in self._call(address, "CLUSTER", "SLOTS")
        ]
        masters = tuple(nodes[0] for slot in _SLOTS for first, last, nodes in ranges if first <= slot <= last)
        if len(masters) != PARTITIONS:
            raise redis.ResponseError("it does not know a master for every slot")
        self._members = [node for *_, nodes in ranges for node in nodes]
        return masters

    def _call(self, address: Address, *command: str) -> Any:
        if address not in self._connections:
            self._connections[address] = self._connect(address)
        self._connections[address].send_command(*command)
        return self._connections[address].read_response()
