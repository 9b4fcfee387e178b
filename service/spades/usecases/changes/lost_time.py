"""Finding what has kept a table's awaited player from moving."""

from spades.store.health.uptime import SILENCE_MS
from spades.store.store import Store
from spades.table.access import Caller
from spades.table.clocks.clock import Loss, Outage
from spades.table.clocks.turn_clock import awaited_callers
from spades.table.table import Table


def note_failure(store: Store, game_id: str, caller: Caller, is_flooding: bool) -> None:
    """Of a move, or of a read that might have shown a turn."""
    # An API key's calls are many because its players are, and it can hold up no game but its own.
    if caller.role == "key" or (caller.role == "seat" and caller.game_id == game_id):
        store.failed_calls.note(game_id, caller.name, is_flooding and caller.role == "seat")


def losses(store: Store, table: Table, now: int) -> list[Loss]:
    return with_last_heartbeat(store, table, now)[1]


def with_last_heartbeat(store: Store, table: Table, now: int) -> tuple[int, list[Loss]]:
    """The last time at which an API was known to be there, and the losses so far."""
    last_heartbeat, outages = store.uptime.history(table.id)
    unfinished = [Outage(last_heartbeat, now)] if now - last_heartbeat > SILENCE_MS else []
    failed_calls = store.failed_calls.of(table.id, awaited_callers(table))
    return last_heartbeat, [*outages, *unfinished, *failed_calls]
