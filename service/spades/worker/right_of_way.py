"""Letting work that a person waits for go first, when a worker's threads have to share a core."""

import threading
from collections.abc import Callable

from spades.store.queues import Claim
from spades.table.clock import URGENT
from spades.table.jobs import HINTS

Handler = Callable[[Claim], int | None]

# So that a review still ends within its lease on a worker that is never idle.
LONGEST_WAIT_SECONDS = 0.015


class RightOfWay:
    def __init__(self) -> None:
        self._under_way = 0
        self._changed = threading.Condition()

    def given_to(self, handler: Handler) -> Handler:
        """The same handler, with the right of way for each job that a person waits for."""

        def handle(claim: Claim) -> int | None:
            is_awaited = claim.queue in (URGENT, HINTS)
            self._count(is_awaited)
            try:
                return handler(claim)
            finally:
                self._count(-is_awaited)

        return handle

    def give_way(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._under_way, LONGEST_WAIT_SECONDS)

    def _count(self, step: int) -> None:
        with self._changed:
            self._under_way += step
            self._changed.notify_all()
