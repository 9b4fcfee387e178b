"""What this worker believes of when each queue next has work. Its threads sleep on it."""

import threading
from collections.abc import Sequence

from spades.store.errors import StoreUnavailable
from spades.store.queues import Claim, Place, Queues

# A failover can set Redis's clock forward.
_LONGEST_SLEEP_MS = 3000
_RETRY_SECONDS = 1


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

    def expected(self) -> dict[Place, int]:
        with self._changed:
            return {Place(queue, n): at for queue, times in self._times.items() for n, at in times.items()}

    def postpone(self, claim: Claim, delay_ms: int) -> None:
        until = self._queues.now(claim.partition) + delay_ms
        self._queues.postpone(claim, until)
        self.expect(claim.queue, claim.partition, until)

    def next_claim(self) -> Claim | None:
        """Blocks until there is work; None once closed."""
        while due := self._wait():
            queue, partition = due
            try:
                claim, next_at = self._queues.claim(queue, partition, self._lease_ms)
            except StoreUnavailable:
                self._put_back(queue, partition)
                continue
            if next_at is not None:
                self.expect(queue, partition, next_at)
            if claim:
                return claim
        return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _put_back(self, queue: str, partition: int) -> None:
        """Later, so that a master that is down keeps no thread from the others."""
        retry = threading.Timer(_RETRY_SECONDS, self.expect, (queue, partition, self._queues.now(partition)))
        retry.daemon = True
        retry.start()

    def _wait(self) -> tuple[str, int] | None:
        with self._changed:
            while not self._closed:
                sleep_ms = _LONGEST_SLEEP_MS
                for queue, times in self._times.items():
                    if times:
                        partition = min(times, key=times.__getitem__)
                        wait_ms = times[partition] - self._queues.now(partition)
                        # A claim is also how a partition's time is first learnt.
                        if wait_ms <= 0 or not self._queues.knows_time(partition):
                            del times[partition]
                            # Another thread may be asleep past the next time.
                            self._changed.notify()
                            return queue, partition
                        sleep_ms = min(sleep_ms, wait_ms)
                self._changed.wait(sleep_ms / 1000)
        return None
