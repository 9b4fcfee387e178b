"""The queues of jobs. A claim moves a job's time ahead by a lease, so a dead worker's job comes back."""

from typing import NamedTuple

from spades.store.client import Client, Script
from spades.store.keys import KEYS

# How often a worker looks over every queue, whatever wake-ups it has had.
SWEEP_MS = 3000

_CLAIM = Script("claim")
_POSTPONE = Script("postpone")


class Claim(NamedTuple):
    queue: str
    partition: int
    job_id: str
    # When it was made, and when its lease ends.
    at: int
    until: int


class Head(NamedTuple):
    """When a queue's first job is due, and how many it has."""

    at: int | None
    size: int


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.now = client.now

    def heads(self, queue: str, partitions: list[int]) -> dict[int, Head]:
        keys = {partition: KEYS[partition].queue(queue) for partition in partitions}
        reads = {
            n: [("TIME",), ("ZRANGE", key, 0, 0, "WITHSCORES"), ("ZCARD", key)] for n, key in keys.items()
        }
        heads = {}
        for partition, (time, first, size) in self._client.gather(reads, partial=True).items():
            self._client.set_clock(partition, time)
            heads[partition] = Head(int(float(first[1])) if first else None, size)
        return heads

    def claim(self, queue: str, partition: int, lease_ms: int) -> tuple[Claim | None, int | None]:
        """A due job if there is one, and when the queue's next is due."""
        key = KEYS[partition].queue(queue)
        time, next_at, job_id, until = self._client.run(_CLAIM, partition, [key], [lease_ms])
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
