"""What the operator can do to any game, with no credential but the service's own settings."""

import heapq
from collections.abc import Collection, Iterable

from spades.store.games import ALL_EVENTS
from spades.table.clocks.timers import has_expired
from spades.table.events import Logged
from spades.table.play import turns
from spades.table.refusals import NotFound
from spades.table.table import Status, Table
from spades.usecases.changes.tables import Tables
from spades.usecases.games import deleting


class SupportDesk:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._games = tables, tables.store.games

    def find(
        self, statuses: Collection[Status], invite_code: str | None, idle_ms: int, limit: int
    ) -> list[Table]:
        """The most recently active first."""

        def matches(table: Table) -> bool:
            is_idle = not idle_ms or self._games.now(table.id) - table.updated_at >= idle_ms
            return is_idle and (not statuses or table.status in statuses)

        batches: Iterable[list[str]] = self._games.scan()
        if invite_code:
            batches = [list(filter(None, [self._games.invited_to(invite_code)]))]
        found: list[Table] = []
        for game_ids in batches:
            tables = {table.id: table for table in found} | self._games.load_many(game_ids)
            found = heapq.nlargest(limit, filter(matches, tables.values()), lambda table: table.updated_at)
        return found

    def story(self, game_id: str) -> tuple[Table, list[Logged]]:
        snapshot, _, events = self._games.load(game_id, limit=ALL_EVENTS)
        if snapshot is None or has_expired(snapshot.table, self._games.now(game_id)):
            raise NotFound("game")
        return snapshot.table, events

    def abort(self, game_id: str) -> Table:
        return self._tables.change(game_id, turns.abort).snapshot.table

    def delete(self, game_id: str) -> None:
        deleting.delete_any(self._tables, game_id)
