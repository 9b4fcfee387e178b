"""Requests for an expert hint or a review. The API queues one, a worker answers it, and the API may wait.

A request's id is a number within its game. A game has one job for all its requests of a kind.
"""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from spades.failures import Damaged, StoreFailure
from spades.monitoring.failed_jobs import report_failure
from spades.store.channels import ANSWERED
from spades.store.formats import damage
from spades.store.formats.codec import Plain
from spades.store.keys import keys_for
from spades.store.redis.client import Client, Script
from spades.table.jobs.queues import owned
from spades.table.table import Table

T = TypeVar("T")

_ASK, _NEXT, _ANSWER = Script("ask"), Script("next_request"), Script("answer")


class CoachRequests(Generic[T]):
    def __init__(self, client: Client, answers: Plain[T], answer_ms: int = 0) -> None:
        """Answers are kept for `answer_ms`, or with 0 as long as their game. Their kind names the queue."""
        self._client, self._answers, self._kind, self._answer_ms = client, answers, answers.kind, answer_ms

    def ask(self, table: Table, request_id: int, for_ms: int = 0) -> None:
        """With `for_ms` the request expires, so that a worker that is behind skips what nobody waits for."""
        keys, queue = keys_for(table.id), owned(self._kind, table.owner)
        answered, asked = keys.coach_requests(self._kind, table.id)
        touched = [keys.game(table.id), answered, asked, keys.queue(queue), keys.owned_queues]
        arguments = (request_id, for_ms, table.id, queue, keys.jobs_channel)
        self._client.run(_ASK, keys.partition, touched, arguments, replicated=not for_ms)

    def answer_to(self, game_id: str, request_id: int) -> T | Literal["pending"] | None:
        """None if nobody has asked."""
        keys = keys_for(game_id)
        answered, asked = keys.coach_requests(self._kind, game_id)
        # In this order, so that one that is answered between the reads is still found.
        reads = ("ZSCORE", asked, request_id), ("ZRANGE", answered, request_id, request_id, "BYSCORE")
        asked_at, records = self._client.call(keys.partition, *reads)
        try:
            with damage.reported(game_id):
                return self._answers.decode(records[0]) if records else "pending" if asked_at else None
        except Damaged:
            self._client.command("ZREM", answered, records[0])  # it can be asked again
            return None

    def answer_next(self, game_id: str, queue: str, work: Callable[[int], T | None]) -> bool:
        """Answers the game's oldest request, or drops it if `work` gives None. False if none was left."""
        keys = keys_for(game_id)
        answered, asked = keys.coach_requests(self._kind, game_id)
        if not (request_id := self._client.run(_NEXT, keys.partition, [asked, keys.queue(queue)], [game_id])):
            return False
        try:
            answer = work(int(request_id))
        except StoreFailure:
            raise
        except Exception:  # or it would block the game's other requests for good
            report_failure(self._kind, game_id)
            answer = None
        record = self._answers.encode(answer) if answer else b""
        arguments = [request_id, record, self._answer_ms, keys.game(game_id), ANSWERED]
        self._client.run(_ANSWER, keys.partition, [answered, asked], arguments)
        return True
