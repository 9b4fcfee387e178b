"""Work that a request asks of a worker, and may wait for: a hint or a review.

A question is a number within its game. The game has one job for all its questions of a kind.
"""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from spades.failures import Damaged, StoreFailure, Unreadable
from spades.monitoring.failed_jobs import report_failure
from spades.store.channels import ANSWERED
from spades.store.formats import damage
from spades.store.formats.codec import Plain
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Script
from spades.table.jobs.queues import owned
from spades.table.table import Table

T = TypeVar("T")

_ASK, _NEXT, _ANSWER = Script("ask"), Script("next_question"), Script("answer")


class Questions(Generic[T]):
    def __init__(self, client: Client, answers: Plain[T], answer_ms: int = 0) -> None:
        """The answers' kind is also the queue's. With no `answer_ms`, they last as their game does."""
        self._client, self._answers, self._kind, self._answer_ms = client, answers, answers.kind, answer_ms

    def ask(self, table: Table, question: int, for_ms: int = 0) -> None:
        """After `for_ms` nobody waits for it, so a worker that is behind skips it."""
        partition, queue = partition_of(table.id), owned(self._kind, table.owner)
        keys = KEYS[partition]
        touched = [
            keys.game(table.id),
            *keys.questions(self._kind, table.id),
            keys.queue(queue),
            keys.owned_queues,
        ]
        arguments = (question, for_ms, table.id, queue, keys.queue_channel(queue))
        self._client.run(_ASK, partition, touched, arguments, replicated=not for_ms)

    def answer_to(self, game_id: str, question: int) -> T | Literal["pending"] | None:
        """None if nobody has asked."""
        partition = partition_of(game_id)
        answered, asked = KEYS[partition].questions(self._kind, game_id)
        # In this order, so that one that is answered between the reads is still found.
        asked_at, records = self._client.call(
            partition, ("ZSCORE", asked, question), ("ZRANGE", answered, question, question, "BYSCORE")
        )
        try:
            return self._answers.decode(records[0]) if records else "pending" if asked_at else None
        except Unreadable as error:
            damage.report(game_id, error)
            if not isinstance(error, Damaged):
                raise
            self._client.call(partition, ("ZREM", answered, records[0]))  # it can be asked again
            return None

    def answer_next(self, game_id: str, queue: str, work: Callable[[int], T | None]) -> bool:
        """The one that has waited longest, or with None calls it off. False once the game's job is done."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        answered, asked = keys.questions(self._kind, game_id)
        if not (question := self._client.run(_NEXT, partition, [asked, keys.queue(queue)], [game_id])):
            return False
        try:
            answer = work(int(question))
        except StoreFailure:
            raise
        except Exception:  # or it would stand before the game's other questions for good
            report_failure(self._kind, game_id)
            answer = None
        record = self._answers.encode(answer) if answer else b""
        arguments = [question, record, self._answer_ms, keys.game(game_id), ANSWERED]
        self._client.run(_ANSWER, partition, [answered, asked], arguments)
        return True
