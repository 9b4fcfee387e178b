"""The queues of jobs. A claim moves a job's time ahead by a lease, so a dead worker's job comes back."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command, Script

_CLAIM = Script("claim")
_POSTPONE = Script("postpone")


class QueuePart(NamedTuple):
    """The part of a queue that is in one partition: a sorted set of job ids, by due time."""

    queue: str
    partition: int


class Lease(NamedTuple):
    queue: str
    partition: int
    job_id: str
    # When the job was claimed, and when the lease ends.
    at: int
    until: int


# Takes a job off its queue, or gives the milliseconds after which to try it again.
Handler = Callable[[Lease], int | None]


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.now, self.clock_age, self.known_master = client.now, client.clock_age, client.known_master

    def read_clock(self, partition: int) -> None:
        self._client.set_clock(partition, *self._client.call(partition, ("TIME",)))

    def owned(self, partitions: Iterable[int]) -> list[QueuePart]:
        """The callers' own queues that may have jobs. A claim takes an empty one off this list."""
        reads = {n: [("ZRANGE", KEYS[n].owned_queues, 0, -1)] for n in partitions}
        found = self._client.gather(reads, partial=True)
        return [
            QueuePart(queue.decode(), partition) for partition, (queues,) in found.items() for queue in queues
        ]

    def heads(self, parts: Iterable[QueuePart]) -> dict[QueuePart, int]:
        """When each part's first job is due. Empty parts are left out."""
        firsts = self._read(parts, lambda key: ("ZRANGE", key, 0, 0, "WITHSCORES"))
        return {part: int(float(first[1])) for part, first in firsts.items() if first}

    def size(self, parts: Iterable[QueuePart]) -> int:
        return sum(self._read(parts, lambda key: ("ZCARD", key)).values())

    def claim(self, queue: str, partition: int, lease_ms: int) -> tuple[Lease | None, int | None]:
        """Leases a due job if there is one. Also gives when the queue's next job is due."""
        keys = [KEYS[partition].queue(queue), KEYS[partition].owned_queues]
        time, next_at, job_id, until = self._client.run(_CLAIM, partition, keys, [lease_ms, queue])
        self._client.set_clock(partition, time)
        lease = (
            Lease(queue, partition, job_id.decode(), int(until) - lease_ms, int(until)) if job_id else None
        )
        return lease, int(float(next_at)) if next_at else None

    def postpone(self, lease: Lease, until: int) -> None:
        key = KEYS[lease.partition].queue(lease.queue)
        self._client.run(_POSTPONE, lease.partition, [key], [lease.job_id, lease.until, until])

    def drop(self, lease: Lease) -> None:
        key = KEYS[lease.partition].queue(lease.queue)
        self._client.run(_POSTPONE, lease.partition, [key], [lease.job_id, lease.until])

    def _read(self, parts: Iterable[QueuePart], command: Callable[[str], Command]) -> dict[QueuePart, Any]:
        queues_of = defaultdict(list)
        for queue, partition in parts:
            queues_of[partition].append(queue)
        reads = {
            n: [("TIME",), *(command(KEYS[n].queue(queue)) for queue in queues)]
            for n, queues in queues_of.items()
        }
        found: dict[QueuePart, Any] = {}
        for partition, (time, *replies) in self._client.gather(reads, partial=True).items():
            self._client.set_clock(partition, time)
            for queue, reply in zip(queues_of[partition], replies, strict=True):
                found[QueuePart(queue, partition)] = reply
        return found
