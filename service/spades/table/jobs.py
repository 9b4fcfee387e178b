"""The work that must follow a change. It is stored in the same commit, and is harmless to do twice."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from spades.table import clock, notices
from spades.table.notices import Notice
from spades.table.table import Commit

# The queues: games that a human is waiting for, games that nobody is, and webhooks.
URGENT, IDLE, OUTBOX = "urgent", "idle", "outbox"

# The types of webhook that are wanted for the games of this API key name, or of none.
WebhookTypes = Callable[[str | None], Collection[str]]


class Job(NamedTuple):
    queue: str
    # A queue holds an id once, so a second job with that id takes the place of the first.
    id: str
    # None calls the job off.
    due_at: int | None
    notice: Notice | None = None


def jobs_after(commit: Commit, webhook_types: WebhookTypes) -> list[Job]:
    return [*_attend_to_game(commit), *_send_webhooks(commit, webhook_types)]


def _attend_to_game(commit: Commit) -> Iterator[Job]:
    """A game has one such job, for whichever comes first of a bot's move, a deadline and its expiry."""
    old, new = (clock.next_due(table) if table else None for table in (commit.before, commit.after))
    if old and (new is None or new.urgent != old.urgent):
        yield Job(URGENT if old.urgent else IDLE, commit.table.id, None)
    if new:
        yield Job(URGENT if new.urgent else IDLE, commit.table.id, new.at)


def _send_webhooks(commit: Commit, webhook_types: WebhookTypes) -> Iterator[Job]:
    if wanted := webhook_types(commit.table.setup.key_name):
        for number, notice in enumerate(notices.notices_of(commit)):
            if notice.type in wanted:
                yield Job(OUTBOX, f"msg_{commit.table.id}_{commit.id.hex()}{number}", commit.at, notice)
