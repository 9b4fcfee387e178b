"""The kinds of job that a worker does. table/jobs.py says when each arises."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from spades.store.queues import Claim
from spades.table.clock import IDLE, URGENT, WATCHED
from spades.table.jobs import HINTS, PACKING, REVIEWS
from spades.worker.coach import CoachJobs
from spades.worker.games import GameJobs
from spades.worker.right_of_way import RightOfWay
from spades.worker.sender import SENDERS
from spades.worker.webhooks import WebhookJobs


class JobKind(NamedTuple):
    # The most pressing first.
    queues: tuple[str, ...]
    # It takes the job off its queue, or gives the milliseconds after which to try it again.
    handler: Callable[[Claim], int | None]
    # How long a job is left to the worker that claimed it.
    lease_ms: int
    threads: int


def job_kinds(
    games: GameJobs, coach: CoachJobs, hooks: WebhookJobs, outboxes: Iterable[tuple[str, ...]]
) -> list[JobKind]:
    """`outboxes` has the queues of each webhook receiver."""
    way = RightOfWay()
    return [
        JobKind((URGENT, WATCHED, IDLE), way.given_to(games.attend), lease_ms=3000, threads=4),
        JobKind((PACKING,), games.pack_log, lease_ms=15_000, threads=1),
        JobKind((HINTS,), way.given_to(coach.hint), lease_ms=3000, threads=1),
        JobKind((REVIEWS,), partial(coach.review, give_way=way.give_way), lease_ms=15_000, threads=1),
        *(JobKind(queues, hooks.deliver, lease_ms=15_000, threads=SENDERS) for queues in outboxes),
    ]
