"""Which secret keys the running API processes have, by fingerprint, so that one with others can tell."""

import msgspec

from spades.store.keys import SIGNERS
from spades.store.redis.client import Client, Script

_REPLACE = Script("replace")


class Signers:
    def __init__(self, client: Client) -> None:
        self._client = client

    def read(self) -> tuple[dict[str, int], int]:
        """When each list of fingerprints was last in use, and Redis's time."""
        time, record = self._client.call(0, ("TIME",), ("GET", SIGNERS))
        self._client.set_clock(0, time)
        try:
            return msgspec.json.decode(record or b"{}", type=dict[str, int]), self._client.now(0)
        except msgspec.DecodeError:  # the running processes will soon write it again
            self._client.call(0, ("DEL", SIGNERS))
            return {}, self._client.now(0)

    def replace(self, old: dict[str, int], new: dict[str, int]) -> bool:
        """False if someone else has written meanwhile."""
        before, after = (msgspec.json.encode(each) if each else b"" for each in (old, new))
        return bool(self._client.run(_REPLACE, 0, [SIGNERS], [before, after]) == after)
