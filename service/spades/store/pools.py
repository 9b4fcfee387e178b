"""Quick-match pools. All the tables of a pool are in one partition, so one commit can guard a search."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from spades.failures import Damaged
from spades.store import ids
from spades.store.formats.codec import POINTER
from spades.store.games import Games
from spades.store.index import Index, game_id_at
from spades.store.keys import keys_by_hash
from spades.store.redis.client import Client
from spades.table.lobby.listings import Listing
from spades.table.table import Table

# A search usually takes the first table, so it reads few at first, and more only if those reject it.
_FIRST_PAGE, _LONGEST_PAGE = 2, 128


class Pointer(NamedTuple):
    """A key that names a game, as it was read. A commit that is given it fails if it has changed since."""

    key: str
    record: bytes

    @property
    def game_id(self) -> str | None:
        with suppress(Damaged):
            return POINTER.decode(self.record).split()[0]
        return None


class Pointers(NamedTuple):
    # The pool's newest table. It is only compared, so that two searches can't both open one.
    newest: Pointer
    # Where this `external_id`, and this party, last sat down.
    person: Pointer | None
    party: Pointer | None

    @property
    def of_searcher(self) -> list[Pointer]:
        return [pointer for pointer in (self.person, self.party) if pointer]


class Pools:
    def __init__(self, client: Client, games: Games, index: Index) -> None:
        self._client, self._games, self._index = client, games, index

    def new_game_id(self, pool: str) -> str:
        return ids.new_game_id(ids.partition_by_hash(pool))

    def pointers(self, pool: str, external_id: str | None, party: str | None) -> Pointers:
        names = (pool, ids.digest(pool, external_id), party or pool)
        keys = list(map(keys_by_hash(pool).pointer, names))
        records = [record or b"" for record in self._client.command("MGET", *keys)]
        newest, person, of_party = map(Pointer, keys, records)
        return Pointers(newest, person if external_id else None, of_party if party else None)

    def table_at(self, pointer: Pointer | None) -> Table | None:
        game_id = pointer and pointer.game_id
        return next(self._load([game_id]), None) if game_id else None

    def tables(self, listing: Listing, start: int = 0) -> Iterator[Table]:
        """Those in one of a pool's lists, in order, from the place `start`."""
        keys, after, count = keys_by_hash(listing.pool or ""), f"{start:013}", _FIRST_PAGE
        while places := self._index.page_in(keys, listing, after, count):
            yield from self._load(map(game_id_at, places))
            if len(places) < count:
                return
            after, count = places[-1], min(4 * count, _LONGEST_PAGE)

    def _load(self, game_ids: Iterable[str]) -> Iterator[Table]:
        """One in a newer format raises, so that the search is retried on a replica that can read it."""
        return iter(self._games.load_many(game_ids, skipping=Damaged).values())
