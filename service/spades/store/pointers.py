"""Names that point at a game for 24 hours: a pool's open table, or where an idempotency key was seated."""

from spades.store import codec
from spades.store.batch import RECEIPT_MS
from spades.store.client import Client, Script
from spades.store.ids import partition_by_hash
from spades.store.keys import KEYS

_SWAP = Script("swap")
_CLEAR = Script("clear")


class Pointers:
    def __init__(self, client: Client) -> None:
        self._client = client

    def get(self, name: str) -> str | None:
        partition, key = _locate(name)
        (record,) = self._client.call(partition, ("GET", key))
        return codec.decode(record, str) if record else None

    def swap(self, name: str, old: str | None, new: str) -> str:
        """Points `name` at `new` if it is unset or at `old`. Gives what it points at in the end."""
        partition, key = _locate(name)
        arguments = (codec.encode(old or ""), codec.encode(new), RECEIPT_MS)
        return codec.decode(self._client.run(_SWAP, partition, [key], arguments, replicated=True), str)

    def clear(self, name: str, old: str) -> None:
        partition, key = _locate(name)
        self._client.run(_CLEAR, partition, [key], [codec.encode(old)])


def _locate(name: str) -> tuple[int, str]:
    partition = partition_by_hash(name)
    return partition, KEYS[partition].pointer(name)
