"""Short texts that all replicas agree on, each kept for 24 hours from its last use."""

from spades.failures import Damaged
from spades.store.formats import damage
from spades.store.formats.codec import POINTER
from spades.store.idempotency_records import IDEMPOTENCY_MS
from spades.store.ids import partition_by_hash
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Script

_SWAP = Script("swap")
_CLEAR = Script("clear")


class SharedValues:
    def __init__(self, client: Client) -> None:
        self._client = client

    def get(self, name: str) -> str | None:
        partition, key = _locate(name)
        (record,) = self._client.call(partition, ("GET", key))
        return POINTER.decode(record) if record else None

    def compare_and_set(self, name: str, old: str | None, new: str) -> str:
        """Sets `name` to `new` if it is unset or `old`. Gives its value in the end."""
        partition, key = _locate(name)
        arguments = (POINTER.encode(old or ""), POINTER.encode(new), IDEMPOTENCY_MS)
        try:
            return POINTER.decode(
                record := self._client.run(_SWAP, partition, [key], arguments, replicated=True)
            )
        except Damaged as error:
            # Each use renews it, so it would otherwise stay for ever.
            damage.report(key, error)
            self._client.run(_CLEAR, partition, [key], [record])
            return self.compare_and_set(name, old, new)


def _locate(name: str) -> tuple[int, str]:
    partition = partition_by_hash(name)
    return partition, KEYS[partition].pointer(name)
