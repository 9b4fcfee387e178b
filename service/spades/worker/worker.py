"""The worker's threads: some for each kind of job, and one that keeps their agendas true."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from spades.monitoring import metrics
from spades.monitoring.logs import log
from spades.store.errors import StoreUnavailable
from spades.store.keys import KEYS
from spades.store.queues import SWEEP_MS
from spades.store.store import Store
from spades.table.jobs import OUTBOX
from spades.worker.agenda import Agenda
from spades.worker.kinds import JobKind

# A job that raises is left this long, so that one broken game can't keep a thread from the others.
BACK_OFF_MS = 30_000
_STOP_SECONDS = 2


class Worker:
    def __init__(self, store: Store, kinds: Sequence[JobKind]) -> None:
        self._store = store
        self._crews = [(kind, Agenda(store.queues, kind.queues, kind.lease_ms)) for kind in kinds]
        self._agendas = {queue: agenda for kind, agenda in self._crews for queue in kind.queues}
        self._look_again = threading.Event()
        self._stopping = False

    def run(self) -> None:
        """Works until `stop` is called."""
        threads = [
            threading.Thread(target=self._work, args=(kind, agenda), daemon=True)
            for kind, agenda in self._crews
            for _ in range(kind.threads)
        ]
        for thread in threads:
            thread.start()
        for partition, keys in enumerate(KEYS):
            for channel in set(map(keys.queue_channel, self._agendas)):
                self._store.wakeups.listen(partition, channel, partial(self._on_wake_up, partition))

        while not self._stopping:
            self._look_again.clear()
            self._sweep()
            time.sleep(0.1)  # a reconnect asks once for each partition
            self._look_again.wait(SWEEP_MS / 1000)

        for agenda in self._agendas.values():
            agenda.close()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def stop(self) -> None:
        self._stopping = True
        self._look_again.set()

    def _on_wake_up(self, partition: int, message: bytes | None) -> None:
        if message is None:
            self._look_again.set()
            return
        queue, at = message.decode().split()
        # A kind of job that a later release has added is left to its workers.
        if agenda := self._agendas.get(queue):
            agenda.expect(queue, partition, int(at))

    def _sweep(self) -> None:
        queues, backlog = self._store.queues, 0
        lag_ms = dict.fromkeys(self._agendas, 0)
        for partitions in self._store.shards():
            with suppress(StoreUnavailable):  # the other shards' games go on
                for queue, agenda in self._agendas.items():
                    for partition, (at, size) in queues.heads(queue, partitions).items():
                        if at is not None:
                            agenda.expect(queue, partition, at)
                            lag_ms[queue] = max(lag_ms[queue], queues.now(partition) - at)
                            backlog += size if queue == OUTBOX else 0
                metrics.WORKER_SWEPT_AT.set(time.time())
        metrics.WEBHOOK_BACKLOG.set(backlog)
        for queue, lag in lag_ms.items():
            metrics.DUE_LAG.labels(queue).set(lag / 1000)

    def _work(self, kind: JobKind, agenda: Agenda) -> None:
        while not self._stopping:
            # After an outage, the next sweep finds the job again, once its lease has run out.
            with suppress(StoreUnavailable):
                if (claim := agenda.next_claim()) is None:
                    return
                try:
                    again_in_ms = kind.handler(claim)
                except StoreUnavailable:
                    raise
                except Exception:
                    metrics.DUE_FAILURES.labels(claim.queue).inc()
                    log.exception("due_work_failed", queue=claim.queue, id=claim.job_id)
                    again_in_ms = BACK_OFF_MS
                if again_in_ms is not None:
                    agenda.postpone(claim, again_in_ms)
