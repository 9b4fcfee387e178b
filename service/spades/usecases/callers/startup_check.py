"""What must hold before a replica serves.

With the wrong SPADES_SECRET_KEY it would answer 401 to good tokens.
On a Redis that evicts, games would vanish.
"""

import time
from collections.abc import Callable

from spades.failures import StoreUnavailable
from spades.monitoring.logs import log
from spades.store.health.server import Server
from spades.store.health.signers import LIFETIME_MS, Signers
from spades.table.refusals import Misconfigured

CHECK_SECONDS = 2
# After this many checks, a replica that had another key has either renewed its entry or stopped.
CHECKS_TO_WAIT = 4
_ANY_AGE_MS = 2**53
ADVICE = {
    "secret_key_differs": "other API replicas are running with another SPADES_SECRET_KEY: give them all the "
    "same and restart this one, or change it in the three steps of docs/operations/rotating-keys.md",
    "redis_evicts": "nothing is served, since Redis's maxmemory-policy evicts games: set it to noeviction",
}


class StartupCheck:
    def __init__(self, server: Server, signers: Signers, fingerprints: Callable[[], str]) -> None:
        self._server, self._signers, self._fingerprints = server, signers, fingerprints
        self._has_passed = self._is_waiting_for_redis = False
        # A key of ADVICE.
        self._problem: str | None = None
        self._conflicts_in_a_row = 0

    def is_serving(self) -> bool:
        return not (self._problem or self._is_waiting_for_redis)

    def require(self) -> None:
        """Raises unless this process may serve. It serves as soon as a Redis that was down is back."""
        if self._is_waiting_for_redis:
            self._ask_redis()
        if self._problem:
            raise Misconfigured(self._problem)

    def keep_checking(self) -> None:
        """A replica that has met a running one with another key gives up: that one may only be restarting."""
        while self._conflicts_in_a_row <= CHECKS_TO_WAIT:
            time.sleep(CHECK_SECONDS)
            self.check()

    def check(self) -> None:
        try:
            self._ask_redis()
            is_conflict = self._problem == "secret_key_differs"
        except StoreUnavailable:
            self._is_waiting_for_redis, is_conflict = not (self._has_passed or self._problem), False
        self._conflicts_in_a_row = self._conflicts_in_a_row + 1 if is_conflict else 0

    def _ask_redis(self) -> None:
        if self._has_passed:
            self._signers.register(self._fingerprints(), unless_conflict_within_ms=0)
            return
        problem = self._find_problem()
        if problem and problem != self._problem:
            log.error(problem, message=ADVICE[problem])
        self._problem, self._has_passed, self._is_waiting_for_redis = problem, not problem, False

    def _find_problem(self) -> str | None:
        if self._server.may_evict_games():
            return "redis_evicts"
        # An old entry counts at first, since an outage of Redis may have kept its replica from renewing it.
        within_ms = LIFETIME_MS if self._conflicts_in_a_row == CHECKS_TO_WAIT else _ANY_AGE_MS
        return None if self._signers.register(self._fingerprints(), within_ms) else "secret_key_differs"
