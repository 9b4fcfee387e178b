"""What this worker believes of when each queue next has work, and whose turn it is."""

import heapq
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from spades.failures import StoreUnavailable
from spades.store.jobs.queues import Lease, QueuePart, Queues
from spades.table.jobs.queues import kind_of, owner_of
from spades.worker.kinds import JobKind

_LONGEST_SLEEP_MS = 3000
_RETRY_SECONDS = 1
# Of the callers with work due, this many are compared. The rest move up in turn.
_CALLERS_COMPARED = 32
# One in this many of a caller's jobs is their oldest rather than their most pressing, so that none starves.
OLDEST_EVERY = 8


class _Waiting(NamedTuple):
    """One caller's places that have work due, with since when; and how many turns they have had."""

    places: dict[QueuePart, int]
    turns: int = 0


class Agenda:
    def __init__(self, queues: Queues, kind: JobKind) -> None:
        self._queues, self._kind = queues, kind
        self._ranks = {name: rank for rank, name in enumerate(kind.queues)}
        # Each place's time. It is in `_later` until that comes, and then in `_waiting`.
        self._times: dict[QueuePart, int] = {}
        # A heap for each partition, since the masters' clocks may differ.
        self._later = defaultdict[int, list[tuple[int, QueuePart]]](list)
        self._waiting: dict[str, _Waiting] = {}
        self._threads_of = Counter[str]()
        self._changed = threading.Condition()
        self._closed = False

    def expect(self, place: QueuePart, at: int) -> None:
        with self._changed:
            if at < self._times.get(place, at + 1):
                self._times[place] = at
                heapq.heappush(self._later[place.partition], (at, place))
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
        """For one thread, until the agenda is closed. A job's owner pays until the next is asked for."""
        while place := self._wait():
            with self._turn_of(place):
                try:
                    lease, next_at = self._queues.claim(*place, self._kind.lease_ms)
                except StoreUnavailable:
                    self._put_back(place)
                    continue
                if next_at is not None:
                    self.expect(place, next_at)
                if lease:
                    yield lease

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    @contextmanager
    def _turn_of(self, place: QueuePart) -> Iterator[None]:
        try:
            with self._kind.shares.working_on(place.queue):
                yield
        finally:
            with self._changed:
                self._threads_of -= Counter([owner_of(place.queue)])

    def _put_back(self, place: QueuePart) -> None:
        """Later, so that a master that is down keeps no thread from the others."""
        retry = threading.Timer(_RETRY_SECONDS, self.expect, (place, self._queues.now(place.partition)))
        retry.daemon = True
        retry.start()

    def _wait(self) -> QueuePart | None:
        with self._changed:
            while not self._closed:
                sleep_ms = self._gather_due()
                if place := self._take_a_turn():
                    # Another thread may be asleep past the next time.
                    self._changed.notify()
                    return place
                self._changed.wait(sleep_ms / 1000)
        return None

    def _gather_due(self) -> int:
        """Gives the milliseconds until more is due."""
        waits = [self._gather_from(partition, heap) for partition, heap in self._later.items() if heap]
        return min([_LONGEST_SLEEP_MS, *waits])

    def _gather_from(self, partition: int, heap: list[tuple[int, QueuePart]]) -> int:
        now = self._queues.now(partition)
        while heap:
            at, place = heap[0]
            if self._times.get(place) == at:
                # A claim is also how a master's time is first learnt.
                if at > now and self._queues.clock_age(partition) < math.inf:
                    return at - now
                self._waiting.setdefault(owner_of(place.queue), _Waiting({})).places[place] = at
            heapq.heappop(heap)
        return _LONGEST_SLEEP_MS

    def _take_a_turn(self) -> QueuePart | None:
        free = (owner for owner in self._waiting if self._threads_of[owner] < self._kind.threads)
        owner = min(islice(free, _CALLERS_COMPARED), key=self._kind.shares.used_by, default=None)
        if owner is None:
            return None
        places, turns = self._waiting.pop(owner)
        by_rank = (turns + 1) % OLDEST_EVERY != 0
        place = min(places, key=lambda each: (by_rank and self._ranks[kind_of(each.queue)], places[each]))
        del places[place], self._times[place]
        if places:
            self._waiting[owner] = _Waiting(places, turns + 1)
        self._threads_of[owner] += 1
        return place
