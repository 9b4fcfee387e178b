"""A replica with the wrong SPADES_SECRET_KEY would answer 401 to good tokens, so it must not serve at all.

Those that are serving keep noting their keys in Redis. A newcomer joins them only if each can check the
other's tokens, or once they have gone quiet.
"""

import time
from collections.abc import Callable

from spades.monitoring.logs import log
from spades.store.errors import StoreUnavailable
from spades.store.signers import Signers

CHECK_SECONDS = 2
# It is counted in checks of one's own, so that an outage of Redis does not make the others seem gone.
QUIET_CHECKS = 4
_FORGET_MS = 60_000
ADVICE = (
    "other API replicas are running with another SPADES_SECRET_KEY: give them all the same, "
    "or change it in the three steps of docs/operations.md"
)


def can_work_together(one: str, other: str) -> bool:
    """Each is a list of fingerprints, with that of the key that signs first.

    >>> can_work_together("new old", "old new"), can_work_together("new old", "old")
    (True, False)
    """
    return one.split()[0] in other.split() and other.split()[0] in one.split()


class KeyAgreement:
    def __init__(self, signers: Signers, fingerprints: Callable[[], str]) -> None:
        self._signers, self._fingerprints = signers, fingerprints
        self.is_at_odds = self._has_joined = False
        self._rivals: dict[str, int] = {}
        self._quiet_checks = 0

    def keep_checking(self) -> None:
        while True:
            time.sleep(CHECK_SECONDS)
            self.check()

    def rivals(self) -> dict[str, int]:
        """How many milliseconds ago each list of keys that this one can't work with was in use."""
        own, (in_use, now) = self._fingerprints(), self._signers.read()
        return {keys: now - at for keys, at in in_use.items() if not can_work_together(own, keys)}

    def check(self) -> None:
        try:
            self._check()
        except StoreUnavailable:
            self._quiet_checks = 0

    def _check(self) -> None:
        own, (in_use, now) = self._fingerprints(), self._signers.read()
        rivals = {keys: at for keys, at in in_use.items() if not can_work_together(own, keys)}
        self._quiet_checks = self._quiet_checks + 1 if rivals == self._rivals else 0
        self._rivals = rivals
        if rivals and not self._has_joined and self._quiet_checks < QUIET_CHECKS:
            if not self.is_at_odds:
                log.error("secret_key_differs", message=ADVICE)
            self.is_at_odds = True
            return
        recent = {keys: at for keys, at in in_use.items() if now - at < _FORGET_MS and keys not in rivals}
        if self._signers.replace(in_use, recent | {own: now}):
            self.is_at_odds, self._has_joined = False, True
        elif not self._has_joined:  # two started at once, and the other may be a rival
            self._check()
