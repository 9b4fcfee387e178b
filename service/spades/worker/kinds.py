"""The kinds of job that a worker does. table/jobs.py says when each arises."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from spades.store.queues import Claim
from spades.table.queues import HINTS, IDLE, PACKING, REVIEWS, URGENT, WATCHED, searches_of
from spades.worker.coach import CoachJobs
from spades.worker.games import GameJobs
from spades.worker.sender import SENDERS
from spades.worker.shares import Shares
from spades.worker.webhooks import WebhookJobs


class JobKind(NamedTuple):
    # The most pressing first. Each stands for every caller's queue of that kind.
    queues: tuple[str, ...]
    # It takes the job off its queue, or gives the milliseconds after which to try it again.
    handler: Callable[[Claim], int | None]
    # How long a job is left to the worker that claimed it.
    lease_ms: int
    shares: Shares
    # How many threads one caller may have, and how many more are there for the others.
    threads: int = 1
    spare_threads: int = 1


def job_kinds(
    cpu: Shares, games: GameJobs, coach: CoachJobs, hooks: WebhookJobs, outboxes: Iterable[tuple[str, ...]]
) -> list[JobKind]:
    """`outboxes` has the queues of each webhook receiver."""
    quick = (URGENT, WATCHED, IDLE)
    return [
        JobKind(quick, games.attend, 3000, cpu, threads=4),
        JobKind(tuple(map(searches_of, quick)), games.attend, 3000, cpu, threads=min(os.cpu_count() or 1, 4)),
        JobKind((PACKING,), games.pack_log, 15_000, cpu, spare_threads=0),
        JobKind((HINTS,), coach.hint, 3000, cpu),
        JobKind((REVIEWS,), coach.review, 15_000, cpu),
        *(JobKind(queues, hooks.deliver, 15_000, Shares(), SENDERS, spare_threads=0) for queues in outboxes),
    ]
