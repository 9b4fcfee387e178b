"""A game's reviews: those that are asked for, and those that are done. The game has one job for them all."""

from typing import Literal

from spades.store import codec, damage
from spades.store.client import Client, Script
from spades.store.errors import Damaged, Unreadable
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.talk import COACH_ANSWERED
from spades.table.coaching import Review, Subject

_ASK = Script("ask_review")
_NEXT = Script("next_review")
_SETTLE = Script("settle_review")


class Reviews:
    def __init__(self, client: Client) -> None:
        self._client = client

    def find(self, game_id: str, subject: Subject) -> Review | Literal["pending"] | None:
        """None if nobody has asked for it."""
        partition, number = partition_of(game_id), _number_of(subject)
        keys = KEYS[partition]
        # In this order, so that one that is done between the reads is still found.
        asked_at, records = self._client.call(
            partition,
            ("ZSCORE", keys.reviews_asked(game_id), number),
            ("ZRANGE", keys.reviews(game_id), number, number, "BYSCORE"),
        )
        try:
            return codec.REVIEW.decode(records[0]) if records else "pending" if asked_at else None
        except Unreadable as error:
            damage.report(game_id, error)
            if not isinstance(error, Damaged):
                raise
            # It can be made again.
            self._client.call(partition, ("ZREM", keys.reviews(game_id), records[0]))
            return None

    def ask(self, game_id: str, subject: Subject, queue: str) -> None:
        partition = partition_of(game_id)
        keys = KEYS[partition]
        self._client.run(
            _ASK,
            partition,
            [
                keys.game(game_id),
                keys.reviews(game_id),
                keys.reviews_asked(game_id),
                keys.queue(queue),
                keys.owned_queues,
            ],
            [_number_of(subject), game_id, keys.queue_channel(queue), queue],
            replicated=True,
        )

    def next_asked(self, game_id: str, queue: str) -> Subject | None:
        """With None, the game's job has been taken off its queue."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        number = self._client.run(
            _NEXT, partition, [keys.reviews_asked(game_id), keys.queue(queue)], [game_id]
        )
        return _subject_of(int(number)) if number else None

    def settle(self, game_id: str, subject: Subject, review: Review | None) -> None:
        """None calls it off."""
        partition, record = partition_of(game_id), codec.REVIEW.encode(review) if review else b""
        keys = KEYS[partition]
        self._client.run(
            _SETTLE,
            partition,
            [keys.reviews(game_id), keys.reviews_asked(game_id)],
            [_number_of(subject), record, keys.game(game_id), COACH_ANSWERED],
        )


def _number_of(subject: Subject) -> int:
    """
    >>> _number_of(Subject(hand_number=12, seat=3, occupant=1)), _subject_of(10123)
    (10123, Subject(hand_number=12, seat=3, occupant=1))
    """
    return subject.occupant * 10_000 + subject.hand_number * 10 + subject.seat


def _subject_of(number: int) -> Subject:
    return Subject(number % 10_000 // 10, number % 10, number // 10_000)
