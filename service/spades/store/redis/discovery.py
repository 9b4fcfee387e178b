"""Asking the Sentinels, or a Cluster's nodes, which server is the master of each partition."""

from collections import deque
from collections.abc import Callable
from typing import Any

import redis
from redis.connection import AbstractConnection
from redis.crc import key_slot

from spades.store.redis.location import Address, Location
from spades.store.redis.partitions import PARTITIONS, PREFIXES

_SLOTS = [key_slot(prefix.encode()) for prefix in PREFIXES]


class Discovery:
    """A source is a Sentinel or a Cluster node. One is used until it fails, to save TLS handshakes."""

    def __init__(self, location: Location, connect: Callable[..., AbstractConnection]) -> None:
        self._location, self._connect = location, connect
        # To the first source.
        self._connection: AbstractConnection | None = None
        # In the order to try them. A Cluster's other nodes are added, since they may outlive every seed.
        self._sources = deque(location.addresses)
        self._confirmed: Address | None = None

    def masters(self) -> tuple[Address, ...]:
        ask = self._ask_sentinel if self._location.mode == "sentinel" else self._ask_cluster
        failures = []
        for address in list(self._sources):
            try:
                return ask(address)
            except (redis.RedisError, OSError) as error:
                failures.append(f"{address[0]}:{address[1]}: {error}")
                self.try_next_source()
        raise redis.ConnectionError("; ".join(failures))

    def try_next_source(self) -> None:
        self.close()
        self._sources.rotate(-1)
        self._confirmed = None

    def close(self) -> None:
        if self._connection:
            self._connection.disconnect()
            self._connection = None

    def _ask_sentinel(self, address: Address) -> tuple[Address, ...]:
        # Sentinels have a login of their own, and no databases.
        login = {"username": None, "password": None, "db": 0} | self._location.sentinel_login
        self._connection = self._connection or self._connect(address, **login)
        name = self._location.master_name
        if (named := _call(self._connection, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)) is None:
            raise redis.ResponseError(f"it knows no master named {name}")
        master = named[0].decode(), int(named[1])
        if master != self._confirmed and self._is_a_replica(master):
            raise redis.ResponseError(f"it names {master[0]}:{master[1]}, which is a replica")
        self._confirmed = master
        return (master,) * PARTITIONS

    def _is_a_replica(self, address: Address) -> bool:
        connection = self._connect(address)
        try:
            return bool(_call(connection, "ROLE")[0] != b"master")
        except redis.ResponseError:  # ROLE is barred. A replica still shows itself later, by READONLY.
            return False
        finally:
            connection.disconnect()

    def _ask_cluster(self, address: Address) -> tuple[Address, ...]:
        self._connection = self._connection or self._connect(address)
        # A node with no host of its own is on the host that was asked.
        ranges = [
            (first, last, [((host or b"").decode() or address[0], port) for host, port, *_ in nodes])
            for first, last, *nodes in _call(self._connection, "CLUSTER", "SLOTS")
        ]
        masters = tuple(nodes[0] for slot in _SLOTS for first, last, nodes in ranges if first <= slot <= last)
        if len(masters) != PARTITIONS:
            raise redis.ResponseError("it does not know a master for every slot")
        known = dict.fromkeys(
            [address, *self._location.addresses, *(node for *_, nodes in ranges for node in nodes)]
        )
        self._sources = deque(dict.fromkeys([*(each for each in self._sources if each in known), *known]))
        return masters


def _call(connection: AbstractConnection, *command: str) -> Any:
    connection.send_command(*command)
    return connection.read_response()
