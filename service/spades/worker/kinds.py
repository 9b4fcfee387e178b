"""The kinds of job that a worker does. table/jobs/follow_ups.py says when each arises."""

import os
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from spades.store.jobs.queues import Handler, Queues
from spades.table.jobs.queues import HINTS, IDLE, PACKING, REVIEWS, URGENT, WATCHED, searches_of
from spades.usecases.changes.tables import Tables
from spades.worker import coach
from spades.worker.games import GameJobs
from spades.worker.sender import SENDERS
from spades.worker.shares import Shares
from spades.worker.webhooks import WebhookJobs


class JobKind(NamedTuple):
    # The most pressing first. Each stands for every caller's queue of that kind.
    queues: tuple[str, ...]
    handler: Handler
    # How long a claimed job is hidden from other workers.
    lease_ms: int
    shares: Shares
    # The most threads that one caller may use at once, and how many more are kept for other callers.
    threads: int = 1
    spare_threads: int = 1


def job_kinds(
    tables: Tables, queues: Queues, hooks: WebhookJobs, outboxes: Iterable[tuple[str, ...]]
) -> list[JobKind]:
    """`outboxes` has the queues of each webhook receiver."""
    quick, cpu = (URGENT, WATCHED, IDLE), Shares()
    games = GameJobs(tables, queues)
    return [
        JobKind(quick, games.attend, 3000, cpu, threads=4),
        JobKind(tuple(map(searches_of, quick)), games.attend, 3000, cpu, threads=min(os.cpu_count() or 1, 4)),
        JobKind((PACKING,), games.pack_log, 15_000, cpu, spare_threads=0),
        JobKind((HINTS,), partial(coach.answer_hint, tables), 3000, cpu),
        JobKind((REVIEWS,), partial(coach.answer_review, tables), 15_000, cpu),
        *(JobKind(each, hooks.deliver, 15_000, Shares(), SENDERS, spare_threads=0) for each in outboxes),
    ]
