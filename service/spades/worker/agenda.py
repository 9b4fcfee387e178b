"""The worker's scheduler: when each queue next has a job due, and which caller's job runs next."""

import heapq
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from spades.failures import StoreUnavailable
from spades.store.jobs.queues import Lease, QueuePart, Queues
from spades.store.redis.location import Address
from spades.table.jobs.queues import kind_of, owner_of
from spades.worker.kinds import JobKind

_LONGEST_SLEEP_MS = 3000
_RETRY_SECONDS = 1
# The next job goes to the lightest user among this many of the callers who have waited longest.
_CALLERS_COMPARED = 32
# One in this many of a caller's jobs is their oldest rather than their most pressing, so that none starves.
OLDEST_EVERY = 8


class _Waiting(NamedTuple):
    """One caller's queue parts that have a job due, each with its due time; and a count of jobs taken."""

    parts: dict[QueuePart, int]
    jobs_taken: int = 0


class Agenda:
    def __init__(self, queues: Queues, kind: JobKind) -> None:
        self._queues, self._kind = queues, kind
        self._ranks = {name: rank for rank, name in enumerate(kind.queues)}
        # When each part's first job is due. The part is in `_later` until then, and in `_waiting` after.
        self._times: dict[QueuePart, int] = {}
        # A heap for each Redis master, since their clocks may differ.
        self._later = defaultdict[Address | None, list[tuple[int, QueuePart]]](list)
        self._waiting: dict[str, _Waiting] = {}
        self._threads_of = Counter[str]()
        self._changed = threading.Condition()
        self._closed = False

    def expect(self, part: QueuePart, at: int) -> None:
        with self._changed:
            if at < self._times.get(part, at + 1):
                self._times[part] = at
                heapq.heappush(self._later[self._queues.known_master(part.partition)], (at, part))
                self._changed.notify()

    def look_again(self) -> None:
        """For when Redis's clock may have stepped forward."""
        with self._changed:
            self._changed.notify()

    def expected(self) -> dict[QueuePart, int]:
        with self._changed:
            return self._times.copy()

    def postpone(self, lease: Lease, delay_ms: int) -> None:
        until = self._queues.now(lease.partition) + delay_ms
        self._queues.postpone(lease, until)
        self.expect(QueuePart(lease.queue, lease.partition), until)

    def leases(self) -> Iterator[Lease]:
        """Claims jobs for one thread. The time until it asks for the next is charged to the job's owner."""
        while part := self._wait():
            try:
                with self._kind.shares.working_on(part.queue):
                    if lease := self._claim(part):
                        yield lease
            finally:
                with self._changed:
                    self._threads_of -= Counter([owner_of(part.queue)])

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _claim(self, part: QueuePart) -> Lease | None:
        try:
            lease, next_at = self._queues.claim(*part, self._kind.lease_ms)
        except StoreUnavailable:
            # After a delay, so that a Redis master that is down doesn't keep the threads from other masters.
            retry = threading.Timer(_RETRY_SECONDS, self.expect, (part, self._queues.now(part.partition)))
            retry.daemon = True
            retry.start()
            return None
        if next_at is not None:
            self.expect(part, next_at)
        return lease

    def _wait(self) -> QueuePart | None:
        with self._changed:
            while not self._closed:
                sleep_ms = min([_LONGEST_SLEEP_MS, *map(self._gather_due, self._later.values())])
                if part := self._pick_next():
                    # Another thread may be asleep past the next time.
                    self._changed.notify()
                    return part
                self._changed.wait(sleep_ms / 1000)
        return None

    def _gather_due(self, heap: list[tuple[int, QueuePart]]) -> int:
        """Moves the parts that are due to `_waiting`. Gives the milliseconds until the next one is."""
        while heap:
            at, part = heap[0]
            if self._times.get(part) == at:
                wait_ms = at - self._queues.now(part.partition)
                # A claim is also how a master's time is first learnt.
                if wait_ms > 0 and self._queues.clock_age(part.partition) < math.inf:
                    return wait_ms
                self._waiting.setdefault(owner_of(part.queue), _Waiting({})).parts[part] = at
            heapq.heappop(heap)
        return _LONGEST_SLEEP_MS

    def _pick_next(self) -> QueuePart | None:
        free = (owner for owner in self._waiting if self._threads_of[owner] < self._kind.threads)
        owner = min(islice(free, _CALLERS_COMPARED), key=self._kind.shares.used_by, default=None)
        if owner is None:
            return None
        parts, jobs_taken = self._waiting.pop(owner)
        by_rank = (jobs_taken + 1) % OLDEST_EVERY != 0
        part = min(parts, key=lambda each: (by_rank and self._ranks[kind_of(each.queue)], parts[each]))
        del parts[part], self._times[part]
        if parts:
            self._waiting[owner] = _Waiting(parts, jobs_taken + 1)
        self._threads_of[owner] += 1
        return part
