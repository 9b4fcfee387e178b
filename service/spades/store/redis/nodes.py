"""Which Redis server is the master of each partition, and connections to it."""

import ssl
import threading
from collections import defaultdict
from functools import partial
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from spades.monitoring.logs import log
from spades.store.redis.discovery import Discovery
from spades.store.redis.location import Address, Location
from spades.store.redis.partitions import PARTITIONS
from spades.store.redis.pipeline import Command, Pipeline

TIMEOUT_SECONDS = 1.2
_DISCOVERY_TIMEOUT_SECONDS = 0.5
_DISCOVERY_INTERVAL_SECONDS = 0.5
_FIRST_DISCOVERY_SECONDS = 5


def _tls_value(name: str, value: Any) -> Any:
    return [ssl.VerifyFlags[flag] for flag in value] if name.endswith("_verify_flags") else value


class Nodes:
    """Under Sentinel and on Cluster a thread keeps `masters` current, so no request waits on discovery."""

    def __init__(self, location: Location) -> None:
        self.location = location
        # By partition. It is replaced whole, and only when it changes.
        self.masters: tuple[Address, ...] = ()
        self.closed = threading.Event()
        self._found = threading.Event()
        self._source_is_suspect = False
        self.discovery_failure = ""
        self._pipelines: dict[tuple[Address, str, Command | None], Pipeline] = {}
        if location.mode == "standalone":
            self._set_masters(location.addresses * PARTITIONS)
        else:
            threading.Thread(target=self._keep_discovering, name="redis-discovery", daemon=True).start()

    def master_of(self, partition: int) -> Address:
        if not self.masters and not self._found.wait(_DISCOVERY_TIMEOUT_SECONDS):
            raise redis.ConnectionError("no master is known yet")
        return self.masters[partition]

    def wait_for_masters(self) -> bool:
        """For a command that has just started, and can wait for every Sentinel or seed to be tried."""
        return self._found.wait(_FIRST_DISCOVERY_SECONDS)

    def shards(self) -> list[list[int]]:
        """The partitions, grouped by their master."""
        shards = defaultdict(list)
        for partition, address in enumerate(self.masters):
            shards[address].append(partition)
        return list(shards.values())

    def pipeline(self, address: Address, lane: str = "", after_each_batch: Command | None = None) -> Pipeline:
        """A lane is a named connection, so that its calls never queue behind those of another lane."""
        if (key := (address, lane, after_each_batch)) not in self._pipelines:
            self._pipelines.setdefault(key, Pipeline(partial(self.connect, address), after_each_batch))
        return self._pipelines[key]

    def queued_seconds(self) -> float:
        """Leaves out the pipelines that wait for replicas: those are slow when one is down, not from load."""
        return max([0, *[lane.queued_seconds() for key, lane in self._pipelines.items() if key[-1] is None]])

    def connect(self, address: Address, timeout: float | None = None, **overrides: Any) -> AbstractConnection:
        """A new connection, for its caller to close."""
        location, timeout = self.location, timeout or TIMEOUT_SECONDS
        options = location.options | location.current_login() | overrides
        options |= {"socket_timeout": timeout, "socket_connect_timeout": timeout}
        # No retries: a command that may have run is never sent again behind its caller's back.
        options |= {"retry": Retry(NoBackoff(), 0), "protocol": 2, "driver_info": None}
        options |= {name: _tls_value(name, value) for name, value in (location.tls or {}).items()}
        kind: Any = redis.UnixDomainSocketConnection
        if "path" not in options:
            kind = redis.Connection if location.tls is None else redis.SSLConnection
            options["host"], options["port"] = address
        connection: AbstractConnection = kind(**options)
        connection.connect()
        return connection

    def moved(self, partition: int, address: Address) -> None:
        self._set_masters((*self.masters[:partition], address, *self.masters[partition + 1 :]))

    def try_next_source(self) -> None:
        """After a master has failed: the Sentinel or node that named it may be cut off from the others."""
        self._source_is_suspect = True

    def close(self) -> None:
        self.closed.set()
        for pipeline in list(self._pipelines.values()):
            pipeline.close()

    def _set_masters(self, masters: tuple[Address, ...]) -> None:
        if masters != self.masters:
            if self.masters:
                addresses = sorted({f"{host}:{port}" for host, port in masters})
                log.warning("redis_masters_changed", masters=addresses)
            self.masters = masters
            self._found.set()

    def _keep_discovering(self) -> None:
        discovery = Discovery(self.location, partial(self.connect, timeout=_DISCOVERY_TIMEOUT_SECONDS))
        while not self.closed.is_set():
            try:
                if self._source_is_suspect:
                    self._source_is_suspect = False
                    discovery.try_next_source()
                self._set_masters(discovery.masters())
                self.discovery_failure = ""
            except redis.ConnectionError as error:
                if not self.discovery_failure:
                    log.warning("redis_discovery_failed", message=str(error)[:600])
                self.discovery_failure = str(error)[:600]
            self.closed.wait(_DISCOVERY_INTERVAL_SECONDS)
        discovery.close()
