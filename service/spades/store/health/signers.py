"""The secret keys that the running API processes have, as expiring entries of fingerprints."""

from spades.store.keys import SIGNERS
from spades.store.redis.client import Client, Script

LIFETIME_MS = 6000
_SIGNERS = Script("signers")


class Signers:
    """Two lists of keys conflict unless each has the key that the other signs with."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def conflicts(self, fingerprints: str) -> bool:
        """With those of a running process."""
        return not self._client.run(_SIGNERS, 0, [SIGNERS], [fingerprints, LIFETIME_MS])

    def register(self, fingerprints: str, unless_conflict_within_ms: int) -> bool:
        """Adds or renews an entry, unless one that conflicts with it was renewed that recently."""
        arguments = (fingerprints, unless_conflict_within_ms, LIFETIME_MS)
        return bool(self._client.run(_SIGNERS, 0, [SIGNERS], arguments))
