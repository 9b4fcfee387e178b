"""The due sets. A claim moves a member's time ahead by a lease, so a dead worker's work comes back."""

from typing import NamedTuple

from spades.store.client import Client, Script
from spades.store.keys import KEYS, Queue

# How often a worker looks over every due set, whatever wake-ups it has had.
SWEEP_MS = 3000

_CLAIM = Script("claim")
_POSTPONE = Script("postpone")


class Claim(NamedTuple):
    queue: Queue
    partition: int
    member: str
    until: int


class Head(NamedTuple):
    """When a due set's first member is due, and how many it has."""

    at: int | None
    size: int


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.now = client.now

    def heads(self, queue: Queue, partitions: list[int]) -> dict[int, Head]:
        keys = {partition: KEYS[partition].queue(queue) for partition in partitions}
        reads = {
            n: [("TIME",), ("ZRANGE", key, 0, 0, "WITHSCORES"), ("ZCARD", key)] for n, key in keys.items()
        }
        heads = {}
        for partition, (time, first, size) in self._client.gather(reads, partial=True).items():
            self._client.set_clock(partition, time)
            heads[partition] = Head(int(float(first[1])) if first else None, size)
        return heads

    def claim(self, queue: Queue, partition: int, lease_ms: int) -> tuple[Claim | None, int | None]:
        """A due member if there is one, and when the set's next is due."""
        key = KEYS[partition].queue(queue)
        time, next_at, member, until = self._client.run(_CLAIM, partition, [key], [lease_ms])
        self._client.set_clock(partition, time)
        claim = Claim(queue, partition, member.decode(), int(until)) if member else None
        return claim, int(float(next_at)) if next_at else None

    def postpone(self, claim: Claim, until: int) -> None:
        key = KEYS[claim.partition].queue(claim.queue)
        self._client.run(_POSTPONE, claim.partition, [key], [claim.member, claim.until, until])

    def drop(self, claim: Claim) -> None:
        self._client.call(claim.partition, ("ZREM", KEYS[claim.partition].queue(claim.queue), claim.member))
