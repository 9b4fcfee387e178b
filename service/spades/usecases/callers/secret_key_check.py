"""A replica with the wrong SPADES_SECRET_KEY would answer 401 to good tokens, so it must not serve at all."""

import time
from collections.abc import Callable

from spades.failures import StoreUnavailable
from spades.monitoring.logs import log
from spades.store.health.signers import LIFETIME_MS, Signers
from spades.table.refusals import Misconfigured

CHECK_SECONDS = 2
# After this many checks, a replica that had another key has either renewed its entry or stopped.
CHECKS_TO_WAIT = 4
_ANY_AGE_MS = 2**53
ADVICE = (
    "other API replicas are running with another SPADES_SECRET_KEY: give them all the same and "
    "restart this one, or change it in the three steps of docs/operations.md"
)


class SecretKeyCheck:
    def __init__(self, signers: Signers, fingerprints: Callable[[], str]) -> None:
        self._signers, self._fingerprints = signers, fingerprints
        self._has_passed = self._has_failed = self._is_waiting_for_redis = False
        self._failed_checks = 0

    def is_serving(self) -> bool:
        return not (self._has_failed or self._is_waiting_for_redis)

    def require(self) -> None:
        """Raises unless this process may serve. It serves as soon as a Redis that was down is back."""
        if self._is_waiting_for_redis:
            self._register()
        if self._has_failed:
            raise Misconfigured

    def keep_checking(self) -> None:
        """A replica that has met a running one with another key gives up: that one may only be restarting."""
        while self._failed_checks <= CHECKS_TO_WAIT:
            time.sleep(CHECK_SECONDS)
            self.check()

    def check(self) -> None:
        try:
            self._register()
            self._failed_checks = self._failed_checks + 1 if self._has_failed else 0
        except StoreUnavailable:
            self._is_waiting_for_redis = not (self._has_passed or self._has_failed)
            self._failed_checks = 0

    def _register(self) -> None:
        # An old entry counts at first, since an outage of Redis may have kept its replica from renewing it.
        within_ms = LIFETIME_MS if self._failed_checks == CHECKS_TO_WAIT else _ANY_AGE_MS
        self._has_passed = self._signers.register(self._fingerprints(), 0 if self._has_passed else within_ms)
        if not self._has_passed and not self._has_failed:
            log.error("secret_key_differs", message=ADVICE)
        self._has_failed, self._is_waiting_for_redis = not self._has_passed, False
