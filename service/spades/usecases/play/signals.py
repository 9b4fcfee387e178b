"""Sending a signal to the table."""

from spades.table import access
from spades.table.responses.presence import Signal
from spades.usecases.callers.limits import count_call
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup

MOST_SIGNALS, WINDOW_MS = 5, 10_000
# Nothing else of a signal is stored, so its repeat is known only for this long.
_REPEAT_MS = 60_000


def send(tables: Tables, game_id: str, call: Call, code: str) -> Answer:
    snapshot = lookup.snapshot(tables, game_id, call.caller)
    seat = access.seat_of(snapshot.table, call.caller)
    access.may_signal(snapshot.table)

    def publish() -> None:
        count_call(tables.store.counters, ("signal", game_id, str(seat)), MOST_SIGNALS, WINDOW_MS)
        tables.store.channels.send_signal(game_id, Signal(seat, code))

    return Answer(snapshot, replayed=tables.idempotency.once(call, publish, _REPEAT_MS))
