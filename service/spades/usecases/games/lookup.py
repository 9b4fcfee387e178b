"""Reading a game, for a caller who may."""

from collections.abc import Iterable

from spades.rules.sheet import FinishedHand
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks.timers import has_expired
from spades.table.events import Logged
from spades.table.refusals import NotFound
from spades.table.table import Snapshot, Table
from spades.usecases.changes.tables import Tables


def snapshot(tables: Tables, game_id: str, caller: Caller) -> Snapshot:
    return _readable(tables, tables.store.games.load(game_id).snapshot, caller)


def table(tables: Tables, game_id: str) -> Table:
    """For a use case that has checked the caller in another way."""
    snapshot = tables.store.games.load(game_id).snapshot
    if snapshot is None or has_expired(snapshot.table, tables.now(game_id)):
        raise NotFound("game")
    return snapshot.table


def events(
    tables: Tables, game_id: str, caller: Caller, after: int, limit: int
) -> tuple[Table, list[Logged]]:
    """The table as it is now, and up to `limit` events after version `after`."""
    snapshot, _, events = tables.store.games.load(game_id, after=after, limit=limit)
    return _readable(tables, snapshot, caller).table, events


def finished_hands(tables: Tables, game_id: str, caller: Caller) -> tuple[Table, Iterable[FinishedHand]]:
    table = snapshot(tables, game_id, caller).table
    count = table.hands_finished
    return table, tables.store.games.hands(game_id, 1, count) if count else []


def finished_hand(tables: Tables, game_id: str, caller: Caller, number: int) -> tuple[Table, FinishedHand]:
    table = snapshot(tables, game_id, caller).table
    access.may_see_deals(table, caller)
    if 1 <= number <= table.hands_finished and (
        hand := next(tables.store.games.hands(game_id, number, number), None)
    ):
        return table, hand
    raise NotFound("hand")


def _readable(tables: Tables, snapshot: Snapshot | None, caller: Caller) -> Snapshot:
    if snapshot is None or has_expired(snapshot.table, tables.now(snapshot.table.id)):
        raise access.missing(caller)
    access.may_read(snapshot.table, caller)
    return snapshot
