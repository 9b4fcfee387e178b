"""Finding outages. API processes write heartbeats to each Redis master, and a gap in them is an outage."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from spades.failures import StoreUnavailable
from spades.store.health.failed_calls import FailedCalls
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Script
from spades.table.clocks.clock import Outage

HEARTBEAT_MS = 500
SILENCE_MS = 2000
_OUTAGES_KEPT = 50
_HEARTBEAT = Script("heartbeat")
_REPLACE = Script("replace")


class History(NamedTuple):
    last_heartbeat: int
    # The earliest first.
    outages: list[Outage]


class Uptime:
    def __init__(self, client: Client, failed_calls: FailedCalls) -> None:
        self._client, self._failed_calls = client, failed_calls
        # The masters, by their first partition, where the last heartbeat failed.
        self._failing = set[int]()

    def keep_sending_heartbeats(self, is_serving: Callable[[], bool]) -> None:
        """Runs until the store is closed. Each master has its own thread, so a silent one delays no other."""
        nodes, threads = self._client.nodes, dict[int, threading.Thread]()
        while not nodes.closed.is_set():
            for shard in nodes.shards() if is_serving() else ():
                if shard[0] not in threads or not threads[shard[0]].is_alive():
                    threads[shard[0]] = threading.Thread(
                        target=self.send_heartbeat, args=(shard,), daemon=True
                    )
                    threads[shard[0]].start()
            nodes.closed.wait(HEARTBEAT_MS / 1000)

    def send_heartbeat(self, shard: list[int], silence_ms: int = SILENCE_MS) -> None:
        first = shard[0]
        try:
            if first in self._failing:
                self._test_write(first)
            sent = self._client.set_clock(first, *self._client.call(first, ("TIME",)))
            # First, since a worker ends a turn as soon as it sees a heartbeat from after the deadline.
            self._failed_calls.write(set(shard), sent)
            self._client.run(
                _HEARTBEAT, first, [KEYS[first].uptime], (silence_ms, _OUTAGES_KEPT, sent), replicated=True
            )
        except StoreUnavailable:
            self._failing.add(first)
        else:
            self._failing.discard(first)

    def history(self, game_id: str) -> History:
        """The heartbeats and outages of the master that has this game."""
        masters = self._client.nodes.masters
        first = masters.index(masters[partition_of(game_id)])
        (record,) = self._client.call(first, ("GET", KEYS[first].uptime))
        last_heartbeat, *times = map(int, (record or b"0").split())
        return History(last_heartbeat, list(map(Outage, times[::2], times[1::2]))[::-1])

    def _test_write(self, partition: int) -> None:
        """Raises unless the replicas confirm a write that changes nothing.

        A heartbeat can't be the test: it is stored even if its WAIT fails, and would then hide the outage.
        """
        key = KEYS[partition].uptime
        (record,) = self._client.call(partition, ("GET", key))
        if record:
            self._client.run(_REPLACE, partition, [key], [record, record], replicated=True)
