"""The queues of jobs. A claim moves a job's time ahead by a lease, so a dead worker's job comes back."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from spades.store.client import Client, Command, Script
from spades.store.keys import KEYS

_CLAIM = Script("claim")
_POSTPONE = Script("postpone")


class Place(NamedTuple):
    """Each partition has its part of a queue."""

    queue: str
    partition: int


class Claim(NamedTuple):
    queue: str
    partition: int
    job_id: str
    # When it was made, and when its lease ends.
    at: int
    until: int


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.now, self.knows_time = client.now, client.knows_time

    def owned(self, partitions: Iterable[int]) -> list[Place]:
        """The callers' own queues that may have jobs. A claim takes an empty one off this list."""
        reads = {n: [("ZRANGE", KEYS[n].owned_queues, 0, -1)] for n in partitions}
        found = self._client.gather(reads, partial=True)
        return [
            Place(queue.decode(), partition) for partition, (queues,) in found.items() for queue in queues
        ]

    def heads(self, places: Iterable[Place]) -> dict[Place, int]:
        """When the first job is due, for those that have one."""
        firsts = self._read(places, lambda key: ("ZRANGE", key, 0, 0, "WITHSCORES"))
        return {place: int(float(first[1])) for place, first in firsts.items() if first}

    def size(self, places: Iterable[Place]) -> int:
        return sum(self._read(places, lambda key: ("ZCARD", key)).values())

    def claim(self, queue: str, partition: int, lease_ms: int) -> tuple[Claim | None, int | None]:
        """A due job if there is one, and when the queue's next is due."""
        keys = [KEYS[partition].queue(queue), KEYS[partition].owned_queues]
        time, next_at, job_id, until = self._client.run(_CLAIM, partition, keys, [lease_ms, queue])
        self._client.set_clock(partition, time)
        claim = (
            Claim(queue, partition, job_id.decode(), int(until) - lease_ms, int(until)) if job_id else None
        )
        return claim, int(float(next_at)) if next_at else None

    def postpone(self, claim: Claim, until: int) -> None:
        key = KEYS[claim.partition].queue(claim.queue)
        self._client.run(_POSTPONE, claim.partition, [key], [claim.job_id, claim.until, until])

    def drop(self, claim: Claim) -> None:
        key = KEYS[claim.partition].queue(claim.queue)
        self._client.run(_POSTPONE, claim.partition, [key], [claim.job_id, claim.until])

    def _read(self, places: Iterable[Place], command: Callable[[str], Command]) -> dict[Place, Any]:
        queues_of = defaultdict(list)
        for queue, partition in places:
            queues_of[partition].append(queue)
        reads = {
            n: [("TIME",), *(command(KEYS[n].queue(queue)) for queue in queues)]
            for n, queues in queues_of.items()
        }
        found: dict[Place, Any] = {}
        for partition, (time, *replies) in self._client.gather(reads, partial=True).items():
            self._client.set_clock(partition, time)
            found |= {
                Place(queue, partition): reply
                for queue, reply in zip(queues_of[partition], replies, strict=True)
            }
        return found
