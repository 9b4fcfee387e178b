"""The coach's jobs: expert hints and reviews. Their threads are apart from those that move bots."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from spades.bots.position import Position
from spades.monitoring.metrics import COACH_SECONDS
from spades.rules.moves import Move
from spades.store.errors import Damaged
from spades.store.queues import Claim, Queues
from spades.table.coaching import Review, Subject, Tip
from spades.table.record import Record
from spades.usecases.hints import Hinting
from spades.usecases.reviews import Reviewing
from spades.worker.games import DAMAGED_PAUSE_MS


class CoachJobs:
    def __init__(
        self, hinting: Hinting, reviewing: Reviewing, queues: Queues, give_way: Callable[[], None]
    ) -> None:
        self._hinting, self._reviewing, self._queues, self._give_way = hinting, reviewing, queues, give_way

    def hint(self, claim: Claim) -> None:
        with suppress(Damaged):
            self._hinting.answer(claim.job_id, partial(_advise, give_way=self._give_way))
        self._queues.drop(claim)

    def review(self, claim: Claim) -> int | None:
        """One review, and then the game goes to the back of the queue, so that games take turns."""
        try:
            judge = partial(_judge, give_way=self._give_way)
            return 0 if self._reviewing.make_next(claim.job_id, claim.queue, judge) else None
        except Damaged:
            return DAMAGED_PAUSE_MS


# The search is imported late, so that a worker starts without waiting for it.


def _advise(position: Position, give_way: Callable[[], None]) -> Tip:
    from spades.bots.coach.hint import expert_hint

    with COACH_SECONDS.labels("hint").time():
        return expert_hint(position, give_way)


def _judge(
    record: Record, subject: Subject, chosen: Collection[Move], give_way: Callable[[], None]
) -> Review:
    from spades.bots.coach.review import review_hand

    with COACH_SECONDS.labels("review").time():
        return review_hand(record, subject, chosen, give_way)
