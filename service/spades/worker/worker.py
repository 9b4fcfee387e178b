"""The worker's threads: some attend to games, some send webhooks, and one keeps their agendas true."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from spades.monitoring import metrics
from spades.monitoring.logs import log
from spades.store.errors import StoreUnavailable
from spades.store.keys import KEYS, Queue
from spades.store.queues import SWEEP_MS
from spades.usecases.tables import Tables
from spades.worker import webhooks
from spades.worker.agenda import Agenda
from spades.worker.games import GameWork
from spades.worker.webhooks import Receiver, WebhookWork

# Work that raises is left this long, so that one broken game can't keep a thread from the others.
BACK_OFF_MS = 30_000
_GAME_THREADS = 4
_STOP_SECONDS = 2


class Worker:
    def __init__(self, tables: Tables, receiver_for: Callable[[str | None], Receiver | None]) -> None:
        self._store = tables.store
        self._games, self._webhooks = GameWork(tables), WebhookWork(tables.store, receiver_for)
        self._agendas: dict[Queue, Agenda] = {
            "urgent": self._games.agenda,
            "idle": self._games.agenda,
            "outbox": self._webhooks.agenda,
        }
        self._look_again = threading.Event()
        self._stopping = False

    def run(self) -> None:
        """Works until `stop` is called."""
        # Only expert moves wait for the search to be compiled.
        threading.Thread(target=self._games.roster.warm_up, name="warm-up", daemon=True).start()
        crews: list[GameWork | WebhookWork] = [self._games] * _GAME_THREADS
        crews += [self._webhooks] * webhooks.SENDERS
        threads = [threading.Thread(target=self._work, args=(work,), daemon=True) for work in crews]
        for thread in threads:
            thread.start()
        for partition, keys in enumerate(KEYS):
            self._store.wakeups.listen(partition, keys.due_channel, partial(self._hear, partition))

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

    def _hear(self, partition: int, message: bytes | None) -> None:
        if message is None:
            return self._look_again.set()
        queue, at = message.decode().split()
        return self._agendas[cast(Queue, queue)].expect(cast(Queue, queue), partition, int(at))

    def _sweep(self) -> None:
        queues, backlog = self._store.queues, 0
        lag_ms = dict.fromkeys(self._agendas, 0)
        for partitions in self._store.server.shards():
            with suppress(StoreUnavailable):  # the other shards' games go on
                for queue, agenda in self._agendas.items():
                    for partition, (at, size) in queues.heads(queue, partitions).items():
                        if at is not None:
                            agenda.expect(queue, partition, at)
                            lag_ms[queue] = max(lag_ms[queue], queues.now(partition) - at)
                            backlog += size if queue == "outbox" else 0
                metrics.WORKER_SWEPT_AT.set(time.time())
        metrics.WEBHOOK_BACKLOG.set(backlog)
        for queue, lag in lag_ms.items():
            metrics.DUE_LAG.labels(queue).set(lag / 1000)

    def _work(self, work: GameWork | WebhookWork) -> None:
        while not self._stopping:
            # After an outage, the next sweep finds the work again, once its lease has run out.
            with suppress(StoreUnavailable):
                if (claim := work.agenda.next_claim()) is None:
                    return
                try:
                    work.do(claim)
                except StoreUnavailable:
                    raise
                except Exception:
                    metrics.DUE_FAILURES.labels(claim.queue).inc()
                    log.exception("due_work_failed", queue=claim.queue, id=claim.member)
                    work.agenda.postpone(claim, BACK_OFF_MS)
