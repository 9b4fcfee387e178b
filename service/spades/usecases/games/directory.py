"""Listing and counting games."""

from typing import NamedTuple

from spades.store.ids import parse_invite_code
from spades.store.index import game_id_at
from spades.table.lobby.listings import Search
from spades.table.table import Status, Table
from spades.usecases.changes.tables import Tables

# A search that the index can't answer alone looks at this many games for a page, which may then be short.
_GAMES_AT_ONCE, _MOST_READS = 200, 5


class Page(NamedTuple):
    tables: list[Table]
    next_cursor: str | None = None


def page(tables: Tables, search: Search, cursor: str | None, limit: int) -> Page:
    if search.invite_code:
        code = parse_invite_code(search.invite_code)
        game_id = tables.store.games.invited_to(code) if code else None
        return Page(list(_matches(tables, search, [game_id] if game_id else []).values()))

    listed: list[Table] = []
    is_unindexed = search.awaiting or search.pool_label or (search.key_name and search.variant)
    count = _GAMES_AT_ONCE if is_unindexed else limit
    for _ in range(_MOST_READS):
        places = _places(tables, search, cursor, count + 1)
        found = _matches(tables, search, [game_id_at(place) for place in places[:count]])
        for cursor in places[:count]:
            listed += filter(None, [found.get(game_id_at(cursor))])
            if len(listed) == limit:
                return Page(listed, None if cursor == places[-1] else cursor)
        if len(places) <= count:
            return Page(listed)
    return Page(listed, cursor)


def counts(tables: Tables) -> dict[Status, int]:
    return tables.store.index.counts()


def _places(tables: Tables, search: Search, cursor: str | None, count: int) -> list[str]:
    if search.finished_after is None:
        return tables.store.index.newest(search.listings, cursor, count)
    return tables.store.index.oldest(search.listings, search.finished_after, cursor, count)


def _matches(tables: Tables, search: Search, game_ids: list[str]) -> dict[str, Table]:
    # A game may have changed since the index was read, and then no longer belongs here.
    loaded = tables.store.games.load_many(game_ids)
    return {game_id: table for game_id, table in loaded.items() if search.matches(table)}
