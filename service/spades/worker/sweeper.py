"""Tells the agendas when jobs are due: from pub/sub wake-ups, and by polling in case one is lost."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from spades.failures import StoreUnavailable
from spades.monitoring import metrics
from spades.store.jobs.queues import QueuePart
from spades.store.keys import KEYS
from spades.store.store import Store
from spades.table.jobs.queues import OUTBOX, kind_of, label_of
from spades.worker.agenda import Agenda

SWEEP_SECONDS = 3
# While wake-ups work, a sweep is a spot check of one partition's owned queues and this many shared ones,
# since rented Redis is paid by the command.
_PARTS_PER_SPOT_CHECK = 6
# Once a wake-up is found to have been lost, every sweep reads every queue for this long.
_FULL_SWEEPS_SECONDS = 600
_FRESH_CLOCK_SECONDS = 0.25


class Sweeper:
    def __init__(self, store: Store, agendas: Mapping[str, Agenda]) -> None:
        self._store, self._agendas = store, agendas
        self._shared = [QueuePart(queue, partition) for partition in range(len(KEYS)) for queue in agendas]
        self._shared_in_turn, self._partitions_in_turn = cycle(self._shared), cycle(range(len(KEYS)))
        self._needs_full_sweep = threading.Event()
        self.full_sweeps_until = 0.0
        self._stopping = False

    def run(self) -> None:
        for keys in KEYS:
            self._store.wakeups.listen(keys.jobs_channel, partial(self._on_wake_up, keys.partition))
        all_masters_answered = False
        while not self._stopping:
            wake_ups_work = time.monotonic() > self.full_sweeps_until and not self._store.wakeups.are_failing
            if self._needs_full_sweep.is_set() or not all_masters_answered or not wake_ups_work:
                self._needs_full_sweep.clear()
                all_masters_answered = self.sweep()
            else:
                all_masters_answered = self.sweep(is_spot_check=True)
            time.sleep(0.1)  # a reconnect asks once for each partition
            self._needs_full_sweep.wait(SWEEP_SECONDS)

    def stop(self) -> None:
        self._stopping = True
        self._needs_full_sweep.set()

    def sweep(self, is_spot_check: bool = False) -> bool:
        """Reads when the queues' first jobs are due. Gives whether every Redis master answered."""
        partitions = [next(self._partitions_in_turn)] if is_spot_check else range(len(KEYS))
        shared = list(islice(self._shared_in_turn, _PARTS_PER_SPOT_CHECK)) if is_spot_check else self._shared
        queues, shards, answered = self._store.queues, self._store.shards(), 0
        expected = self._expected()
        for shard in shards:
            with suppress(StoreUnavailable):  # the other shards' games go on
                queues.read_clock(shard[0])
                for part, at in self._heads(set(shard), partitions, shared).items():
                    is_overdue = queues.now(part.partition) - at > 1000 * SWEEP_SECONDS
                    if is_spot_check and is_overdue and at < expected.get(part, at + 1):
                        self.full_sweeps_until = time.monotonic() + _FULL_SWEEPS_SECONDS
                    self._agendas[kind_of(part.queue)].expect(part, at)
                metrics.WORKER_SWEPT_AT.set(time.time())
                answered += 1
        for agenda in set(self._agendas.values()):
            agenda.look_again()
        self._measure()
        return 0 < answered == len(shards)

    def _heads(
        self, shard: set[int], partitions: Sequence[int], shared: Sequence[QueuePart]
    ) -> dict[QueuePart, int]:
        queues = self._store.queues
        listed = queues.owned(shard.intersection(partitions))
        owned = [part for part in listed if kind_of(part.queue) in self._agendas]
        heads = queues.heads([*owned, *(part for part in shared if part.partition in shard)])
        # An empty queue is claimed too, since that takes it off the list.
        return {part: queues.now(part.partition) for part in owned} | heads

    def _on_wake_up(self, partition: int, message: bytes | None) -> None:
        if message is None:
            self._needs_full_sweep.set()
            return
        queue, at = message.decode().split()
        # A kind of job that a later release has added is left to its workers.
        if agenda := self._agendas.get(kind_of(queue)):
            queues, due_at = self._store.queues, int(at)
            # Redis's clock may have stepped since it was read. A claim brings the time, and the job's own.
            if queues.clock_age(partition) > _FRESH_CLOCK_SECONDS:
                due_at = min(due_at, queues.now(partition))
            agenda.expect(QueuePart(queue, partition), due_at)

    def _expected(self) -> dict[QueuePart, int]:
        return {part: at for agenda in set(self._agendas.values()) for part, at in agenda.expected().items()}

    def _measure(self) -> None:
        queues, expected = self._store.queues, self._expected()
        lag_ms = dict.fromkeys(map(label_of, self._agendas), 0)
        for (queue, partition), at in expected.items():
            lag_ms[label_of(queue)] = max(lag_ms[label_of(queue)], queues.now(partition) - at)
        for label, lag in lag_ms.items():
            metrics.DUE_LAG.labels(label).set(lag / 1000)
        with suppress(StoreUnavailable):
            metrics.WEBHOOK_BACKLOG.set(
                queues.size(part for part in expected if label_of(part.queue) == OUTBOX)
            )
