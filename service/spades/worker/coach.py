"""The coach's jobs: expert hints and reviews. Their threads are apart from those that move bots."""

from collections.abc import Collection

from spades.bots.position import Position
from spades.monitoring.metrics import COACH_SECONDS
from spades.rules.moves import Move
from spades.store.jobs.queues import Lease
from spades.table.coaching.findings import Review, Subject, Tip
from spades.table.records.record import Record
from spades.usecases.changes.tables import Tables
from spades.usecases.coaching import hints, reviews


def answer_hint(tables: Tables, lease: Lease) -> int | None:
    """After each answer the game goes to the back of its queue, so that games take turns."""
    return 0 if hints.answer_next(tables, lease.job_id, lease.queue, advise) else None


def answer_review(tables: Tables, lease: Lease) -> int | None:
    return 0 if reviews.answer_next(tables, lease.job_id, lease.queue, judge) else None


# The search is imported late, so that a worker starts without waiting for it.


def advise(position: Position) -> Tip:
    from spades.coach.hint import expert_hint

    with COACH_SECONDS.labels("hint").time():
        return expert_hint(position)


def judge(record: Record, subject: Subject, chosen: Collection[Move]) -> Review:
    from spades.coach.review import review_hand

    with COACH_SECONDS.labels("review").time():
        return review_hand(record, subject, chosen)
