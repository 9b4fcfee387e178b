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
from spades.store.queues import Claim
from spades.store.store import Store
from spades.table.notices import Notice
from spades.table.times import rfc3339
from spades.worker.agenda import Agenda

SENDERS = 16
# A slow receiver holds this many senders at most, and leaves the rest to the others.
SENDERS_PER_RECEIVER = 8
TIMEOUT_SECONDS = 10
LEASE_MS = 15_000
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


class WebhookWork:
    def __init__(self, store: Store, receiver_for: Callable[[str | None], Receiver | None]) -> None:
        self._store, self._receiver_for = store, receiver_for
        self.agenda = Agenda(store.queues, ("outbox",), LEASE_MS)
        self._senders: dict[str, threading.Semaphore] = {}
        timeout = urllib3.Timeout(total=TIMEOUT_SECONDS)
        self._http = urllib3.PoolManager(maxsize=SENDERS_PER_RECEIVER, retries=False, timeout=timeout)

    def do(self, claim: Claim) -> None:
        notice = self._store.outbox.notice(claim)
        if notice is None:
            return self._store.outbox.settle(claim)
        age_ms = self._store.queues.now(claim.partition) - notice.at
        if age_ms > GIVE_UP_MS:
            WEBHOOKS.labels("abandoned").inc()
            log.error("webhook_abandoned", webhook_id=claim.member, game_id=notice.data.game_id)
            return self._store.outbox.settle(claim)

        if receiver := self._receiver_for(notice.data.key_name):
            senders = self._senders.setdefault(receiver.url, threading.Semaphore(SENDERS_PER_RECEIVER))
            if not senders.acquire(timeout=0.02):
                return self.agenda.postpone(claim, max(_BUSY_PAUSE_MS, back_off_ms(age_ms) // 5))
            try:
                error = self._send(receiver, claim.member, notice)
            finally:
                senders.release()
        else:
            error = "this worker has no SPADES_WEBHOOK_URL for the game"

        WEBHOOKS.labels("failed" if error else "delivered").inc()
        if not error:
            return self._store.outbox.settle(claim)
        log.warning("webhook_failed", webhook_id=claim.member, game_id=notice.data.game_id, error=error)
        return self.agenda.postpone(claim, back_off_ms(age_ms))

    def _send(self, receiver: Receiver, webhook_id: str, notice: Notice) -> str | None:
        """What went wrong, in words that can't hold the URL, which may itself be a secret."""
        body = msgspec.json.encode(
            {"type": notice.type, "timestamp": rfc3339(notice.at), "data": notice.data}
        )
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
