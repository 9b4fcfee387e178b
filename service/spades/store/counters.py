"""Counts in fixed windows, shared by every replica, for rate limits."""

from spades.store.ids import digest
from spades.store.keys import keys_by_hash
from spades.store.redis.client import Client, Script

_COUNT = Script("count")


class Counters:
    def __init__(self, client: Client) -> None:
        self._client = client

    def add(self, name: tuple[str, ...], amount: int, window_ms: int) -> tuple[int, int]:
        """The new count, and the milliseconds left in its window."""
        hashed = digest(*name)
        keys = keys_by_hash(hashed)
        count, left = self._client.run(_COUNT, keys.partition, [keys.counter(hashed)], [amount, window_ms])
        return count, left
