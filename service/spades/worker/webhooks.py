"""Delivering the outbox, signed as Standard Webhooks says."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec
import urllib3
from standardwebhooks import Webhook

from spades.monitoring.logs import log
from spades.monitoring.metrics import WEBHOOKS
from spades.store.outbox import Outbox
from spades.store.queues import Claim
from spades.table.notices import Notice

SENDERS = 16
# A slow receiver holds this many senders at most, and leaves the rest to the others.
SENDERS_PER_RECEIVER = 8
TIMEOUT_SECONDS = 10
GIVE_UP_MS = 72 * 3600 * 1000
_BUSY_PAUSE_MS = 200
_ANSWER_BYTES = 4096


@dataclass(frozen=True)
class Receiver:
    url: str = field(repr=False)
    # Each one signs, so that a receiver can change its secret with no gap.
    secrets: tuple[str, ...] = field(repr=False)


def back_off_ms(age_ms: int) -> int:
    """A fifth of the notice's age, from one second to ten minutes.

    >>> [back_off_ms(age) for age in (0, 60_000, GIVE_UP_MS)]
    [1000, 12000, 600000]
    """
    return min(max(age_ms // 5, 1000), 600_000)


class WebhookJobs:
    def __init__(self, outbox: Outbox, receiver_for: Callable[[str | None], Receiver | None]) -> None:
        self._outbox, self._receiver_for = outbox, receiver_for
        self._senders: dict[str, threading.Semaphore] = {}
        timeout = urllib3.Timeout(total=TIMEOUT_SECONDS)
        self._http = urllib3.PoolManager(maxsize=SENDERS_PER_RECEIVER, retries=False, timeout=timeout)

    def deliver(self, claim: Claim) -> int | None:
        notice = self._outbox.notice(claim)
        if notice and (again_in_ms := self._attempt(claim.job_id, notice, claim.at - notice.at)):
            return again_in_ms
        self._outbox.settle(claim)
        return None

    def _attempt(self, webhook_id: str, notice: Notice, age_ms: int) -> int | None:
        """In how many milliseconds to try again, if at all."""
        if age_ms > GIVE_UP_MS:
            WEBHOOKS.labels("abandoned").inc()
            log.error("webhook_abandoned", webhook_id=webhook_id, game_id=notice.data.game_id)
            return None

        if receiver := self._receiver_for(notice.data.key_name):
            senders = self._senders.setdefault(receiver.url, threading.Semaphore(SENDERS_PER_RECEIVER))
            if not senders.acquire(timeout=0.02):
                return max(_BUSY_PAUSE_MS, back_off_ms(age_ms) // 5)
            try:
                error = self._send(receiver, webhook_id, notice)
            finally:
                senders.release()
        else:
            error = "this worker has no SPADES_WEBHOOK_URL for the game"

        WEBHOOKS.labels("failed" if error else "delivered").inc()
        if not error:
            return None
        log.warning("webhook_failed", webhook_id=webhook_id, game_id=notice.data.game_id, error=error)
        return back_off_ms(age_ms)

    def _send(self, receiver: Receiver, webhook_id: str, notice: Notice) -> str | None:
        """What went wrong, in words that can't hold the URL, which may itself be a secret."""
        body = msgspec.json.encode(notice.as_webhook())
        now = datetime.now(UTC)
        signatures = (Webhook(secret).sign(webhook_id, now, body.decode()) for secret in receiver.secrets)
        headers = {
            "content-type": "application/json",
            "webhook-id": webhook_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            answer = self._http.request(
                "POST", receiver.url, body=body, headers=headers, preload_content=False
            )
            # Only the status matters. A short body is read so that the connection can be used again.
            if answer.length_remaining is not None and answer.length_remaining <= _ANSWER_BYTES:
                answer.drain_conn()
            else:
                answer.close()
            answer.release_conn()
        except urllib3.exceptions.HTTPError as error:
            return type(error).__name__
        return None if 200 <= answer.status < 300 else f"HTTP {answer.status}"
