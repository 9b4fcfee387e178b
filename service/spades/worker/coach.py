"""The coach's jobs: expert hints and reviews. Their threads are apart from those that move bots."""

from collections.abc import Callable, Collection
from functools import partial

from spades.bots.position import Position
from spades.monitoring.metrics import COACH_SECONDS
from spades.rules.moves import Move
from spades.store.jobs.queues import Handler
from spades.table.coaching.findings import Review, Subject, Tip
from spades.table.records.record import Record
from spades.worker.shares import Shares


def answering(answer_next: Callable[..., bool], think: Callable[..., object], shares: Shares) -> Handler:
    """After each answer the game goes to the back of its queue, so that games take turns."""
    think = partial(think, give_way=shares.give_way)
    return lambda lease: 0 if answer_next(lease.job_id, lease.queue, think) else None


# The search is imported late, so that a worker starts without waiting for it.


def advise(position: Position, give_way: Callable[[], None]) -> Tip:
    from spades.coach.hint import expert_hint

    with COACH_SECONDS.labels("hint").time():
        return expert_hint(position, give_way)


def judge(record: Record, subject: Subject, chosen: Collection[Move], give_way: Callable[[], None]) -> Review:
    from spades.coach.review import review_hand

    with COACH_SECONDS.labels("review").time():
        return review_hand(record, subject, chosen, give_way)
