"""A backend's webhook receiver, with a circuit breaker that pauses deliveries while it is failing."""

import random
import threading
import time

from spades.monitoring import tracing
from spades.worker.sender import Attempt, Sender

# It takes failures of this many different webhooks to show that the fault is the receiver's, not theirs.
FAILURES_TO_PAUSE = 3
_LONGEST_PAUSE_SECONDS = 60
_LONGEST_RETRY_AFTER_SECONDS = 3600
_RECEIVER_FAULTS = (408, 410, 429)


def back_off_seconds(trouble_seconds: float, longest: float) -> float:
    """A fifth of the time that the trouble has lasted, give or take, and about a second at least."""
    return min(max(trouble_seconds / 5, 1) * random.uniform(0.8, 1.2), longest)


class Receiver:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._lock = threading.Lock()
        self._failed: set[str] = set()
        self._failing_since = self._paused_until = self._retry_after_until = 0.0

    def pause_left(self) -> float:
        """Seconds until the next delivery. While the receiver fails, one attempt goes after each pause."""
        with self._lock:
            now = time.monotonic()
            if (left := max(self._paused_until, self._retry_after_until) - now) > 0:
                return left
            self._pause_if_failing(now)
            return 0

    def send(self, webhook_id: str, body: bytes) -> Attempt:
        with tracing.span("webhook", "CLIENT"):
            attempt = self._sender.send(webhook_id, body)
            tracing.note(status=attempt.status, error=attempt.error)
        with self._lock:
            now, status = time.monotonic(), attempt.status
            if status is None or status >= 500 or status in _RECEIVER_FAULTS:
                self._failing_since = self._failing_since if self._failed else now
                if len(self._failed) < FAILURES_TO_PAUSE:
                    self._failed.add(webhook_id)
                self._pause_if_failing(now)
            else:
                self._failed, self._paused_until = set(), 0
            asked_for = min(attempt.retry_after_seconds, _LONGEST_RETRY_AFTER_SECONDS)
            self._retry_after_until = max(self._retry_after_until, now + asked_for)
        return attempt

    def _pause_if_failing(self, now: float) -> None:
        if len(self._failed) >= FAILURES_TO_PAUSE:
            self._paused_until = now + back_off_seconds(now - self._failing_since, _LONGEST_PAUSE_SECONDS)
