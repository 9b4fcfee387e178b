"""The kinds of job that a worker does. table/jobs.py says when each arises."""

from collections.abc import Callable
from typing import NamedTuple

from spades.store.queues import Claim
from spades.table.jobs import IDLE, OUTBOX, URGENT
from spades.worker import webhooks
from spades.worker.games import GameJobs
from spades.worker.webhooks import WebhookJobs


class JobKind(NamedTuple):
    # The most pressing first.
    queues: tuple[str, ...]
    # It takes the job off its queue, or gives the milliseconds after which to try it again.
    handler: Callable[[Claim], int | None]
    # How long a job is left to the worker that claimed it.
    lease_ms: int
    threads: int


def job_kinds(games: GameJobs, hooks: WebhookJobs) -> list[JobKind]:
    return [
        JobKind((URGENT, IDLE), games.attend, lease_ms=3000, threads=4),
        JobKind((OUTBOX,), hooks.deliver, lease_ms=15_000, threads=webhooks.SENDERS),
    ]
