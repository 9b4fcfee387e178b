"""The job that delivers a pending webhook."""

import time
from collections.abc import Mapping

import msgspec

from spades.monitoring.logs import log
from spades.monitoring.metrics import WEBHOOKS
from spades.store.jobs.outbox import Outbox
from spades.store.jobs.queues import Lease
from spades.table.jobs.webhooks import PendingWebhook
from spades.worker.receiver import Receiver, back_off_seconds
from spades.worker.sender import Attempt

GIVE_UP_SECONDS = 72 * 3600
_LONGEST_BACK_OFF_SECONDS = 600
# While deliveries are paused, a thread waits this long with each webhook, so as not to spin on a backlog.
_PACE_SECONDS = 0.5
_GONE = 410
_MISSING = "Redis has evicted it, or it has expired or is damaged"


class WebhookJobs:
    def __init__(self, outbox: Outbox, receivers: Mapping[str | None, Receiver]) -> None:
        """The receivers are by API key name; None is for all the others."""
        self._outbox, self._receivers = outbox, receivers

    def deliver(self, lease: Lease) -> int | None:
        if (pending := self._outbox.pending(lease)) is None:
            if self._outbox.settle(lease):
                _give_up(webhook_id=lease.job_id, error=_MISSING)
            return None
        if (seconds := self._attempt(lease.job_id, pending, (lease.at - pending.at) / 1000)) is not None:
            return int(1000 * seconds)
        self._outbox.settle(lease)
        return None

    def _attempt(self, webhook_id: str, pending: PendingWebhook, age_seconds: float) -> float | None:
        """Gives the seconds after which to try again, or None if the webhook is delivered or given up."""
        about = {"webhook_id": webhook_id, "game_id": pending.data.game_id}
        if age_seconds > GIVE_UP_SECONDS:
            return _give_up(**about, error="it is too old")
        receiver = self._receivers.get(pending.data.key_name) or self._receivers.get(None)
        if receiver is None:
            attempt = Attempt("this worker has no SPADES_WEBHOOK_URL for the game")
        elif pause := receiver.pause_left():
            time.sleep(waited := min(pause, _PACE_SECONDS))
            return pause - waited
        else:
            attempt = receiver.send(webhook_id, msgspec.json.encode(pending.as_webhook()))

        if attempt.status == _GONE:
            return _give_up(**about, error=attempt.error)
        WEBHOOKS.labels("failed" if attempt.error else "delivered").inc()
        if not attempt.error:
            return None
        log.warning("webhook_failed", **about, error=attempt.error)
        return back_off_seconds(age_seconds, _LONGEST_BACK_OFF_SECONDS)


def _give_up(**facts: str | None) -> float | None:
    WEBHOOKS.labels("abandoned").inc()
    log.error("webhook_abandoned", **facts)
    return None
