"""Listing games."""

from typing import NamedTuple

from spades.store.games import Games
from spades.store.index import Index, game_id_at
from spades.table.listings import Listing, listings_of
from spades.table.retention import has_expired
from spades.table.table import Table


class Page(NamedTuple):
    tables: list[Table]
    next_cursor: str | None


class Directory:
    def __init__(self, games: Games, index: Index) -> None:
        self._games, self._index = games, index

    def page(self, listing: Listing, finished_after: int | None, cursor: str | None, limit: int) -> Page:
        if finished_after is None:
            places = self._index.newest(listing, cursor, limit + 1)
        else:
            places = self._index.oldest(listing, finished_after, cursor, limit + 1)
        game_ids = [game_id_at(place) for place in places[:limit]]
        found = self._games.load_many(game_ids)
        # A game may have changed between the two reads, and then no longer belongs here.
        listed = [
            table
            for table in map(found.get, game_ids)
            if table and listing in listings_of(table) and not has_expired(table, self._games.now(table.id))
        ]
        return Page(listed, places[limit - 1] if len(places) > limit else None)
