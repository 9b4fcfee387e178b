"""The worker's threads: some for each kind of job, and the sweeper."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from spades.bots.giving_way import wait_for_others
from spades.failures import Damaged, StoreFailure
from spades.monitoring import tracing
from spades.monitoring.failed_jobs import report_failure
from spades.store.store import Store
from spades.table.jobs.queues import label_of
from spades.worker.agenda import Agenda
from spades.worker.kinds import JobKind
from spades.worker.sweeper import Sweeper

# A job that raises is retried after this long, so that one broken game can't occupy a thread.
BACK_OFF_MS = 30_000
# A damaged game is looked at again in case it has been restored, and to count it.
_DAMAGED_PAUSE_MS = 300_000
_STOP_SECONDS = 2


class Worker:
    def __init__(self, store: Store, kinds: Sequence[JobKind]) -> None:
        self._agendas = [(kind, Agenda(store.queues, kind)) for kind in kinds]
        self._sweeper = Sweeper(
            store, {queue: agenda for kind, agenda in self._agendas for queue in kind.queues}
        )
        self.stop = self._sweeper.stop

    def run(self) -> None:
        """Works until `stop` is called."""
        threads = [
            threading.Thread(target=_work, args=(kind, agenda), daemon=True)
            for kind, agenda in self._agendas
            for _ in range(kind.threads + kind.spare_threads)
        ]
        for thread in threads:
            thread.start()
        self._sweeper.run()

        for _, agenda in self._agendas:
            agenda.close()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))


def _work(kind: JobKind, agenda: Agenda) -> None:
    wait_for_others.set(kind.shares.give_way)
    for lease in agenda.leases():
        # If Redis is away, or a newer release stored the game, the job comes due again when its lease ends.
        with suppress(StoreFailure), tracing.trace(f"job {label_of(lease.queue)}", "CONSUMER"):
            tracing.note(job_id=lease.job_id)
            try:
                again_in_ms = kind.handler(lease)
            except Damaged:
                again_in_ms = _DAMAGED_PAUSE_MS
            except StoreFailure:
                raise
            except Exception:
                report_failure(label_of(lease.queue), lease.job_id)
                again_in_ms = BACK_OFF_MS
            if again_in_ms is not None:
                agenda.postpone(lease, again_in_ms)
