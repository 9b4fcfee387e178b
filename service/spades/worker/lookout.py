"""Keeping the agendas true: by wake-ups, and by sweeps of the queues in case one was lost."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from spades.monitoring import metrics
from spades.store.errors import StoreUnavailable
from spades.store.keys import KEYS
from spades.store.queues import Place
from spades.store.store import Store
from spades.table.jobs import OUTBOX
from spades.worker.agenda import Agenda

SWEEP_SECONDS = 3
# While wake-ups work, a sweep looks at only this many places, since rented Redis is paid by the command.
_FEW_PLACES = 8
# Once a wake-up is found to have been lost, every sweep looks everywhere for this long.
_DISTRUST_SECONDS = 600


class Lookout:
    def __init__(self, store: Store, agendas: Mapping[str, Agenda]) -> None:
        self._store, self._agendas = store, agendas
        self._everywhere = [Place(queue, partition) for partition in range(len(KEYS)) for queue in agendas]
        self._in_turn = cycle(self._everywhere)
        self._look_everywhere = threading.Event()
        self._distrust_until = 0.0
        self._stopping = False

    def run(self) -> None:
        for partition, keys in enumerate(KEYS):
            for channel in set(map(keys.queue_channel, self._agendas)):
                self._store.wakeups.listen(partition, channel, partial(self._on_wake_up, partition))
        has_seen_all = False
        while not self._stopping:
            is_trusting = time.monotonic() > self._distrust_until and not self._store.wakeups.are_failing
            if self._look_everywhere.is_set() or not has_seen_all or not is_trusting:
                self._look_everywhere.clear()
                has_seen_all = self.sweep(self._everywhere)
            else:
                has_seen_all = self.sweep(list(islice(self._in_turn, _FEW_PLACES)), expects_no_news=True)
            time.sleep(0.1)  # a reconnect asks once for each partition
            self._look_everywhere.wait(SWEEP_SECONDS)

    def stop(self) -> None:
        self._stopping = True
        self._look_everywhere.set()

    def sweep(self, places: Sequence[Place], expects_no_news: bool = False) -> bool:
        """Whether every master answered."""
        queues, shards, answered = self._store.queues, self._store.shards(), 0
        expected = self._expected()
        for shard in shards:
            with suppress(StoreUnavailable):  # the other shards' games go on
                for place, at in queues.heads(each for each in places if each.partition in shard).items():
                    is_overdue = queues.now(place.partition) - at > 1000 * SWEEP_SECONDS
                    if expects_no_news and is_overdue and at < expected.get(place, at + 1):
                        self._distrust_until = time.monotonic() + _DISTRUST_SECONDS
                    self._agendas[place.queue].expect(*place, at)
                metrics.WORKER_SWEPT_AT.set(time.time())
                answered += 1
        self._measure()
        return 0 < answered == len(shards)

    def _on_wake_up(self, partition: int, message: bytes | None) -> None:
        if message is None:
            self._look_everywhere.set()
            return
        queue, at = message.decode().split()
        # A kind of job that a later release has added is left to its workers.
        if agenda := self._agendas.get(queue):
            agenda.expect(queue, partition, int(at))

    def _expected(self) -> dict[Place, int]:
        return {
            place: at for agenda in set(self._agendas.values()) for place, at in agenda.expected().items()
        }

    def _measure(self) -> None:
        queues, expected = self._store.queues, self._expected()
        lag_ms = dict.fromkeys(map(label_of, self._agendas), 0)
        for (queue, partition), at in expected.items():
            lag_ms[label_of(queue)] = max(lag_ms[label_of(queue)], queues.now(partition) - at)
        for label, lag in lag_ms.items():
            metrics.DUE_LAG.labels(label).set(lag / 1000)
        with suppress(StoreUnavailable):
            metrics.WEBHOOK_BACKLOG.set(
                queues.size(place for place in expected if label_of(place.queue) == OUTBOX)
            )


def label_of(queue: str) -> str:
    """In metrics, all the receivers' queues are `outbox`."""
    return queue.partition(":")[0]
