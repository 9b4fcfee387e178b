"""Listing and counting games."""

from typing import NamedTuple

from spades.store.ids import parse_invite_code
from spades.store.index import game_id_at
from spades.table.lobby.listings import GameFilter
from spades.table.table import Status, Table
from spades.usecases.changes.tables import Tables

# A filter that the index can't answer alone looks at this many games for a page, which may then be short.
_GAMES_AT_ONCE, _MOST_READS = 200, 5


class Page(NamedTuple):
    tables: list[Table]
    next_cursor: str | None = None


def page(tables: Tables, wanted: GameFilter, cursor: str | None, limit: int) -> Page:
    if wanted.invite_code:
        code = parse_invite_code(wanted.invite_code)
        game_id = tables.store.games.invited_to(code) if code else None
        return Page(list(_matches(tables, wanted, [game_id] if game_id else []).values()))

    listed: list[Table] = []
    is_unindexed = wanted.awaiting or wanted.pool_label or (wanted.key_name and wanted.variant)
    count = _GAMES_AT_ONCE if is_unindexed else limit
    for _ in range(_MOST_READS):
        places = _places(tables, wanted, cursor, count + 1)
        found = _matches(tables, wanted, [game_id_at(place) for place in places[:count]])
        for cursor in places[:count]:
            listed += filter(None, [found.get(game_id_at(cursor))])
            if len(listed) == limit:
                return Page(listed, None if cursor == places[-1] else cursor)
        if len(places) <= count:
            return Page(listed)
    return Page(listed, cursor)


def counts(tables: Tables) -> dict[Status, int]:
    return tables.store.index.counts()


def _places(tables: Tables, wanted: GameFilter, cursor: str | None, count: int) -> list[str]:
    if wanted.finished_after is None:
        return tables.store.index.newest(wanted.listings, cursor, count)
    return tables.store.index.oldest(wanted.listings, wanted.finished_after, cursor, count)


def _matches(tables: Tables, wanted: GameFilter, game_ids: list[str]) -> dict[str, Table]:
    # A game may have changed since the index was read, and then no longer belongs here.
    loaded = tables.store.games.load_many(game_ids)
    return {game_id: table for game_id, table in loaded.items() if wanted.matches(table)}
