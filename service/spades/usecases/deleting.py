"""Deleting a game: when a caller asks, or when it has expired."""

from collections.abc import Callable

from spades.store.games import Snapshot
from spades.store.shared_values import SharedValues
from spades.table import access
from spades.table.access import Caller
from spades.table.refusals import NotFound
from spades.table.retention import has_expired
from spades.usecases.reading import Reading
from spades.usecases.tables import Tables


class Deleting:
    def __init__(self, tables: Tables, reading: Reading, shared: SharedValues) -> None:
        self._tables, self._reading, self._table_of_pool = tables, reading, shared

    def delete(self, game_id: str, caller: Caller) -> None:
        def is_allowed(snapshot: Snapshot | None) -> bool:
            access.may_delete(self._reading.readable(snapshot, caller).table, caller)
            return True

        self._delete(game_id, is_allowed)

    def delete_any(self, game_id: str) -> None:
        def exists(snapshot: Snapshot | None) -> bool:
            if snapshot is None:
                raise NotFound("game")
            return True

        self._delete(game_id, exists)

    def expire(self, game_id: str) -> None:
        now = self._reading.now
        self._delete(game_id, lambda seen: seen is not None and has_expired(seen.table, now(game_id)))

    def _delete(self, game_id: str, should: Callable[[Snapshot | None], bool]) -> None:
        def leave_the_pool_if_so(snapshot: Snapshot | None) -> bool:
            # First, or quick match would open a new table under the same id.
            if (is_so := should(snapshot)) and snapshot and snapshot.table.pool:
                self._table_of_pool.compare_and_delete(snapshot.table.pool, game_id)
            return is_so

        self._tables.delete(game_id, leave_the_pool_if_so)
