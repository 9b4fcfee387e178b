"""What this worker believes of when each queue next has work. Its threads sleep on it."""

import threading
from collections.abc import Sequence

from spades.store.queues import Claim, Queues


class Agenda:
    def __init__(self, queues: Queues, by_priority: Sequence[str], lease_ms: int) -> None:
        self._queues, self._lease_ms = queues, lease_ms
        self._times: dict[str, dict[int, int]] = {queue: {} for queue in by_priority}
        self._changed = threading.Condition()
        self._closed = False

    def expect(self, queue: str, partition: int, at: int) -> None:
        with self._changed:
            times = self._times[queue]
            if at < times.get(partition, at + 1):
                times[partition] = at
                self._changed.notify()

    def postpone(self, claim: Claim, delay_ms: int) -> None:
        until = self._queues.now(claim.partition) + delay_ms
        self._queues.postpone(claim, until)
        self.expect(claim.queue, claim.partition, until)

    def next_claim(self) -> Claim | None:
        """Blocks until there is work; None once closed."""
        while due := self._wait():
            queue, partition = due
            claim, next_at = self._queues.claim(queue, partition, self._lease_ms)
            if next_at is not None:
                self.expect(queue, partition, next_at)
            if claim:
                return claim
        return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _wait(self) -> tuple[str, int] | None:
        with self._changed:
            while not self._closed:
                sleep_ms = 60_000
                for queue, times in self._times.items():
                    if times:
                        partition = min(times, key=times.__getitem__)
                        wait_ms = times[partition] - self._queues.now(partition)
                        if wait_ms <= 0:
                            del times[partition]
                            # Another thread may be asleep past the next time.
                            self._changed.notify()
                            return queue, partition
                        sleep_ms = min(sleep_ms, wait_ms)
                self._changed.wait(sleep_ms / 1000)
        return None
