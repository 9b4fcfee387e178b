"""Finding what has kept a table's awaited player from moving."""

from spades.store.health.failed_calls import FailedCalls
from spades.store.health.uptime import SILENCE_MS, Uptime
from spades.table.access import Caller
from spades.table.clocks.clock import Loss, Outage
from spades.table.clocks.turn_clock import awaited_callers
from spades.table.table import Table


class LostTime:
    def __init__(self, uptime: Uptime, failed_calls: FailedCalls) -> None:
        self._uptime, self._failed_calls = uptime, failed_calls

    def note_failure(self, game_id: str, caller: Caller, is_flooding: bool) -> None:
        """Of a move, or of a read that might have shown a turn."""
        # An API key's calls are many because its players are, and it can hold up no game but its own.
        if caller.role == "key" or (caller.role == "seat" and caller.game_id == game_id):
            self._failed_calls.note(game_id, caller.name, is_flooding and caller.role == "seat")

    def losses(self, table: Table, now: int) -> list[Loss]:
        return self.with_last_heartbeat(table, now)[1]

    def with_last_heartbeat(self, table: Table, now: int) -> tuple[int, list[Loss]]:
        """The last time at which an API was known to be there, and the losses so far."""
        last_heartbeat, outages = self._uptime.history(table.id)
        unfinished = [Outage(last_heartbeat, now)] if now - last_heartbeat > SILENCE_MS else []
        return last_heartbeat, [
            *outages,
            *unfinished,
            *self._failed_calls.of(table.id, awaited_callers(table)),
        ]
