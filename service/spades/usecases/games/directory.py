"""Listing and counting games."""

from typing import NamedTuple

from spades.store.games import Games
from spades.store.ids import parse_invite_code
from spades.store.index import Index, game_id_at
from spades.table.clocks.timers import has_expired
from spades.table.lobby.listings import Search
from spades.table.table import Status, Table

# A search that the index can't answer alone looks at this many games for a page, which may then be short.
_GAMES_AT_ONCE, _MOST_READS = 200, 5


class Page(NamedTuple):
    tables: list[Table]
    next_cursor: str | None = None


class Directory:
    def __init__(self, games: Games, index: Index) -> None:
        self._games, self._index = games, index

    def page(self, search: Search, cursor: str | None, limit: int) -> Page:
        if search.invite_code:
            code = parse_invite_code(search.invite_code)
            game_id = self._games.invited_to(code) if code else None
            return Page(list(self._matches(search, [game_id] if game_id else []).values()))

        tables: list[Table] = []
        count = (
            _GAMES_AT_ONCE
            if search.awaiting or search.pool_label or (search.key_name and search.variant)
            else limit
        )
        for _ in range(_MOST_READS):
            places = self._places(search, cursor, count + 1)
            found = self._matches(search, [game_id_at(place) for place in places[:count]])
            for cursor in places[:count]:
                tables += filter(None, [found.get(game_id_at(cursor))])
                if len(tables) == limit:
                    return Page(tables, None if cursor == places[-1] else cursor)
            if len(places) <= count:
                return Page(tables)
        return Page(tables, cursor)

    def counts(self) -> dict[Status, int]:
        return self._index.counts()

    def _places(self, search: Search, cursor: str | None, count: int) -> list[str]:
        if search.finished_after is None:
            return self._index.newest(search.listings, cursor, count)
        return self._index.oldest(search.listings, search.finished_after, cursor, count)

    def _matches(self, search: Search, game_ids: list[str]) -> dict[str, Table]:
        # A game may have changed since the index was read, and then no longer belongs here.
        return {
            game_id: table
            for game_id, table in self._games.load_many(game_ids).items()
            if search.matches(table) and not has_expired(table, self._games.now(game_id))
        }
