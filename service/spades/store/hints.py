"""A game's expert hint, on its way between an API and a worker. Only the seat on turn can have one.

A question is a digest of the position.
"""

from contextlib import suppress

from spades.store import codec
from spades.store.client import Client, Script
from spades.store.errors import Unreadable
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.talk import COACH_ANSWERED
from spades.table.coaching import Tip

_ASK = Script("ask_hint")
_ANSWER = Script("answer_hint")
_ANSWER_MS = 60_000


class Hints:
    def __init__(self, client: Client) -> None:
        self._client = client

    def ask(self, game_id: str, question: str, for_ms: int, queue: str) -> None:
        """The question lapses once nobody waits for it, so a worker that is behind skips it."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        self._client.run(
            _ASK,
            partition,
            [keys.game(game_id), keys.hint(game_id), keys.queue(queue), keys.owned_queues],
            [codec.encode_hint(question), for_ms, game_id, keys.queue_channel(queue), queue],
        )

    def is_open(self, game_id: str, question: str) -> bool:
        return self._read(game_id) == (question, None)

    def answer(self, game_id: str, question: str, tip: Tip) -> None:
        partition = partition_of(game_id)
        keys, change = KEYS[partition], (codec.encode_hint(question), codec.encode_hint(question, tip))
        arguments = (*change, _ANSWER_MS, keys.game(game_id), COACH_ANSWERED)
        self._client.run(_ANSWER, partition, [keys.hint(game_id)], arguments)

    def answer_to(self, game_id: str, question: str) -> Tip | None:
        asked, tip = self._read(game_id)
        return tip if asked == question else None

    def _read(self, game_id: str) -> tuple[str | None, Tip | None]:
        partition = partition_of(game_id)
        (record,) = self._client.call(partition, ("GET", KEYS[partition].hint(game_id)))
        with suppress(Unreadable):  # it is soon gone, and `normal` covers meanwhile
            if record:
                return codec.decode_hint(record)
        return None, None
