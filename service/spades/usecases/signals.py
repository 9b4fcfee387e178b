"""Sending a signal to the table."""

import math

from spades.store.counters import Counters
from spades.store.talk import Talk
from spades.table import access
from spades.table.talk import Signal
from spades.usecases.calls import Answer, Call
from spades.usecases.reading import Reading
from spades.usecases.refusals import RateLimited

MOST_SIGNALS, WINDOW_MS = 5, 10_000
# Nothing of a signal is stored, so its repeat is known only for this long.
_REPEAT_MS = 60_000


class Signals:
    def __init__(self, talk: Talk, reading: Reading, counters: Counters) -> None:
        self._talk, self._reading, self._counters = talk, reading, counters

    def send(self, game_id: str, call: Call, code: str) -> Answer:
        snapshot = self._reading.snapshot(game_id, call.caller)
        seat = access.seat_of(snapshot.table, call.caller)
        access.may_signal(snapshot.table)
        sent = ("signal sent", call.key.id, call.key.fingerprint) if call.key else None
        if sent and self._counters.add(sent, 0, _REPEAT_MS)[0]:
            return Answer(snapshot, replayed=True)
        count, left_ms = self._counters.add(("signal", game_id, str(seat)), 1, WINDOW_MS)
        if count > MOST_SIGNALS:
            raise RateLimited(retry_after=max(math.ceil(left_ms / 1000), 1))
        self._talk.send_signal(game_id, Signal(seat, code))
        if sent:
            self._counters.add(sent, 1, _REPEAT_MS)
        return Answer(snapshot)
