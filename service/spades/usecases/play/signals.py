"""Sending a signal to the table."""

from spades.store.channels import Channels
from spades.store.counters import Counters
from spades.table import access
from spades.table.responses.presence import Signal
from spades.usecases.callers.limits import count_call
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.idempotency import Idempotency
from spades.usecases.games.lookup import Lookup

MOST_SIGNALS, WINDOW_MS = 5, 10_000
# Nothing else of a signal is stored, so its repeat is known only for this long.
_REPEAT_MS = 60_000


class Signals:
    def __init__(
        self, channels: Channels, lookup: Lookup, counters: Counters, idempotency: Idempotency
    ) -> None:
        self._channels, self._lookup, self._counters, self._idempotency = (
            channels,
            lookup,
            counters,
            idempotency,
        )

    def send(self, game_id: str, call: Call, code: str) -> Answer:
        snapshot = self._lookup.snapshot(game_id, call.caller)
        seat = access.seat_of(snapshot.table, call.caller)
        access.may_signal(snapshot.table)

        def send() -> None:
            count_call(self._counters, ("signal", game_id, str(seat)), MOST_SIGNALS, WINDOW_MS)
            self._channels.send_signal(game_id, Signal(seat, code))

        return Answer(snapshot, replayed=self._idempotency.once(call, send, _REPEAT_MS))
