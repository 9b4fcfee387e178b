"""Across games: listing them, and erasing a person from them."""

from contextlib import suppress
from typing import NamedTuple

from spades.store.index import game_id_at
from spades.table import clock, notices, occupants
from spades.table.access import Caller
from spades.table.listings import Listing, listings_of
from spades.table.refusals import NotFound
from spades.table.table import Table
from spades.usecases.refusals import KeyReused
from spades.usecases.tables import Asker, Retry, Tables


class Page(NamedTuple):
    tables: list[Table]
    next_cursor: str | None


def list_games(
    tables: Tables, listing: Listing, finished_after: int | None, cursor: str | None, limit: int
) -> Page:
    store = tables.store
    if finished_after is None:
        places = store.index.newest(listing, cursor, limit + 1)
    else:
        places = store.index.oldest(listing, finished_after, cursor, limit + 1)
    game_ids = [game_id_at(place) for place in places[:limit]]
    found = store.games.load_many(game_ids)
    # A game may have changed between the two reads, and then no longer belongs here.
    listed = [
        table
        for table in map(found.get, game_ids)
        if table and listing in listings_of(table) and not clock.has_expired(table, store.games.now(table.id))
    ]
    return Page(listed, places[limit - 1] if len(places) > limit else None)


def erase_person(tables: Tables, key_name: str, external_id: str, retry: Retry | None) -> bool:
    """Whether this is a repeat. Erasing twice does no harm, so one cut short is simply done again."""
    store = tables.store
    if retry and (fingerprint := store.pointers.get(retry.id)):
        if fingerprint != retry.fingerprint:
            raise KeyReused
        return True

    cursor = None
    while places := store.index.newest(Listing(key_name, external_id), cursor, 100):
        for place in places:
            with suppress(NotFound):  # expired, and about to be deleted
                tables.change(
                    game_id_at(place), Asker(Caller()), lambda table, _: occupants.erase(table, external_id)
                )
        cursor = places[-1]
    store.outbox.rewrite(lambda notice: notices.without_person(notice, key_name, external_id))
    if retry:
        store.pointers.swap(retry.id, None, retry.fingerprint)
    return False
