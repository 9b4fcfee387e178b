"""Fair sharing of a worker's time: the caller who has recently used the least goes first."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from spades.monitoring.recent_use import RecentUse
from spades.table.jobs.queues import HINTS, REVIEWS, URGENT, kind_of, label_of, owner_of

# The longest that a thread waits at a time, so that a job that keeps giving way still ends within its lease.
PAUSE_SECONDS = 0.01
# A caller gives way to one who has used this many times less. Use below `_LIGHT_SECONDS` hardly counts.
_MUCH_LESS, _LIGHT_SECONDS = 4, 0.05


class Shares:
    def __init__(self) -> None:
        self._seconds = RecentUse(half_life_seconds=5, least=0.001)
        # The queue that each thread is working on.
        self._under_way: dict[int, str] = {}
        self._changed = threading.Condition()
        self._first_in_line = threading.Lock()

    def used_by(self, owner: str) -> float:
        with self._changed:
            return self._seconds.of(owner)

    @contextmanager
    def working_on(self, queue: str) -> Iterator[None]:
        began = time.monotonic()
        with self._changed:
            self._under_way[threading.get_ident()] = queue
        try:
            yield
        finally:
            with self._changed:
                del self._under_way[threading.get_ident()]
                self._seconds.add(owner_of(queue), time.monotonic() - began)
                self._changed.notify_all()

    def give_way(self) -> None:
        """Pauses while another thread runs a job that should go first, since they compete for the GIL."""
        own = self._under_way.get(threading.get_ident())

        def may_go() -> bool:
            return not any(self._goes_before(other, own or "") for other in self._under_way.values())

        with self._changed:
            if own is None or may_go():
                return
        with self._first_in_line, self._changed:
            self._changed.wait_for(may_go, PAUSE_SECONDS)

    def _goes_before(self, other: str, own: str) -> bool:
        theirs, ours = (self._seconds.of(owner_of(queue)) + _LIGHT_SECONDS for queue in (other, own))
        if label_of(own) == REVIEWS and label_of(other) in (URGENT, HINTS):
            return theirs < _MUCH_LESS * ours
        # A review takes long, so even a heavy caller's urgent job doesn't wait for one.
        return _MUCH_LESS * theirs < ours and (kind_of(own), kind_of(other)) != (URGENT, REVIEWS)
