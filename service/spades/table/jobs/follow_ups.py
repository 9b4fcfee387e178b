"""The work that must follow a change. It is stored in the same commit, and is harmless to do twice."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from spades.table.clocks.timers import timers
from spades.table.jobs import queues, webhooks
from spades.table.jobs.queues import IDLE, OUTBOX, URGENT, WATCHED, owned, searches_of
from spades.table.jobs.webhooks import PendingWebhook
from spades.table.seat import searches
from spades.table.table import Commit, Table

# How far a writer's idea of the time may be out. A job that is due this soon may be with a worker already.
_DRIFT_MS = 5000


class Job(NamedTuple):
    queue: str
    # A queue holds an id once, so a second job with that id takes the place of the first.
    id: str
    # None calls the job off.
    due_at: int | None
    pending: PendingWebhook | None = None
    # The workers will look at the queue before then anyhow, so they need no wake-up.
    is_expected: bool = False


class WebhookRoute(NamedTuple):
    """Which webhooks the games of an API key name send, and the queue that they wait in."""

    types: Collection[str] = ()
    queue: str = OUTBOX


class Due(NamedTuple):
    at: int
    queue: str


def next_due(table: Table) -> Due | None:
    """When a worker must next attend to the game, and in which queue that job waits."""
    if not (found := timers(table)):
        return None
    (at, kind), turn = found[0], table.turn
    if kind == "expires":
        return Due(at, IDLE)
    if turn is None or any(map(table.plays_manually, table.variant.seats)):
        queue = URGENT
    else:
        queue = WATCHED if table.people and not table.play.abandoned else IDLE
    if kind in ("bot_moves", "turn_ends") and turn and searches(table.holder(turn.seat).skill):
        queue = searches_of(queue)
    return Due(at, owned(queue, table.owner))


def jobs_after(commit: Commit, route_of: Callable[[str | None], WebhookRoute]) -> list[Job]:
    table = commit.table
    jobs = [*_attend_to_game(commit), *_send_webhooks(commit, route_of(table.setup.key_name))]
    if commit.after is None:
        jobs += [Job(owned(kind, table.owner), table.id, None) for kind in (queues.HINTS, queues.REVIEWS)]
    elif table.finished and not (commit.before and commit.before.finished):
        jobs.append(Job(queues.PACKING, table.id, commit.at))
    return jobs


def _attend_to_game(commit: Commit) -> Iterator[Job]:
    """A game has one such job, for its first timer."""
    old, new = (next_due(table) if table else None for table in (commit.before, commit.after))
    if old and (new is None or new.queue != old.queue):
        yield Job(old.queue, commit.table.id, None)
    if new:
        is_only_put_off = (
            old is not None and old.queue == new.queue and commit.at + _DRIFT_MS < old.at <= new.at
        )
        # An expiry that is put off is left as it was. The worker that comes too early moves it then.
        if not (is_only_put_off and new.at == commit.table.expires_at):
            yield Job(new.queue, commit.table.id, new.at, is_expected=is_only_put_off)


def _send_webhooks(commit: Commit, route: WebhookRoute) -> Iterator[Job]:
    for number, pending in enumerate(webhooks.webhooks_of(commit) if route.types else ()):
        if pending.type in route.types:
            queue = owned(OUTBOX, commit.table.owner) if route.queue == OUTBOX else route.queue
            yield Job(queue, f"msg_{commit.table.id}_{commit.id.hex()}{number}", commit.at, pending)
