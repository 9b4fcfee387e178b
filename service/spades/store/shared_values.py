"""Short texts that all replicas agree on, each kept for 24 hours from its last use."""

from contextlib import suppress

from spades.failures import Damaged
from spades.store.formats import damage
from spades.store.formats.codec import POINTER
from spades.store.idempotency_records import IDEMPOTENCY_MS
from spades.store.keys import keys_by_hash
from spades.store.redis.client import Client, Script

_SWAP = Script("swap")


class SharedValues:
    def __init__(self, client: Client) -> None:
        self._client = client

    def get(self, name: str) -> str | None:
        record = self._client.command("GET", keys_by_hash(name).pointer(name))
        return POINTER.decode(record) if record else None

    def compare_and_set(self, name: str, old: str | None, new: str) -> str:
        """Sets `name` to `new` if it is unset or `old`. Gives its value in the end."""
        keys, record = keys_by_hash(name), POINTER.encode(old or "")
        while True:
            arguments = (record, POINTER.encode(new), IDEMPOTENCY_MS)
            record = self._client.run(_SWAP, keys.partition, [keys.pointer(name)], arguments, replicated=True)
            # A damaged value is replaced in the next round. Each use renews it, so it would stay for ever.
            with suppress(Damaged), damage.reported(keys.pointer(name)):
                return POINTER.decode(record)
