"""A replica with the wrong SPADES_SECRET_KEY would answer 401 to good tokens, so it must not serve at all.

Those that are serving keep noting their keys in Redis. A newcomer joins them only if each can check the
other's tokens, or if they have been quiet ever since it started. Those that it has seen at work may only be
restarting.
"""

import time
from collections.abc import Callable

from spades.failures import StoreUnavailable
from spades.monitoring.logs import log
from spades.store.health.signers import Signers
from spades.table.refusals import Misconfigured

CHECK_SECONDS = 2
# It is counted in checks of one's own, so that an outage of Redis does not make the others seem gone.
QUIET_CHECKS = 4
_FORGET_MS = 60_000
ADVICE = (
    "other API replicas are running with another SPADES_SECRET_KEY: give them all the same and "
    "restart this one, or change it in the three steps of docs/operations.md"
)


def can_work_together(one: str, other: str) -> bool:
    """Each is a list of fingerprints, with that of the key that signs first.

    >>> can_work_together("new old", "old new"), can_work_together("new old", "old")
    (True, False)
    """
    return one.split()[0] in other.split() and other.split()[0] in one.split()


class SecretKeyCheck:
    def __init__(self, signers: Signers, fingerprints: Callable[[], str]) -> None:
        self._signers, self._fingerprints = signers, fingerprints
        self._is_at_odds = self._has_joined = self._has_seen_a_rival_work = False
        # Redis has been away for every check so far.
        self._is_in_doubt = False
        self._rivals: dict[str, int] | None = None
        self._quiet_checks = 0

    def is_serving(self) -> bool:
        return not (self._is_at_odds or self._is_in_doubt)

    def require(self) -> None:
        """Raises unless this process may serve. In doubt it looks now, to serve as soon as Redis is back."""
        if self._is_in_doubt:
            self._look()
        if self._is_at_odds:
            raise Misconfigured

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
            self._quiet_checks, self._is_in_doubt = 0, self._rivals is None

    def _check(self) -> None:
        before = self._rivals
        own, in_use, rivals, now = self._look()
        self._quiet_checks = self._quiet_checks + 1 if rivals == before else 0
        are_gone = self._quiet_checks >= QUIET_CHECKS and not self._has_seen_a_rival_work
        if rivals and not self._has_joined and not are_gone:
            return
        recent = {keys: at for keys, at in in_use.items() if now - at < _FORGET_MS and keys not in rivals}
        if self._signers.replace(in_use, recent | {own: now}):
            self._is_at_odds, self._has_joined = False, True
        elif not self._has_joined:  # two started at once, and the other may be a rival
            self._check()

    def _look(self) -> tuple[str, dict[str, int], dict[str, int], int]:
        """This process's keys, all that are in use, the rivals among them, and the time."""
        own, (in_use, now) = self._fingerprints(), self._signers.read()
        rivals = {keys: at for keys, at in in_use.items() if not can_work_together(own, keys)}
        if self._rivals is not None and any(at > self._rivals.get(keys, 0) for keys, at in rivals.items()):
            self._has_seen_a_rival_work = True
        if rivals and not self._has_joined and not self._is_at_odds:
            self._is_at_odds = True
            log.error("secret_key_differs", message=ADVICE)
        self._rivals, self._is_in_doubt = rivals, False
        return own, in_use, rivals, now
