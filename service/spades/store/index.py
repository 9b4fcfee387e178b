"""Lists of games. Each partition has one sorted set of `<list>:<time><game id>`, read by prefix."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import get_args

from spades.store.ids import digest
from spades.store.keys import KEYS, Keys, keys_for
from spades.store.redis.client import Client, Command
from spades.table.lobby.listings import Listing
from spades.table.table import Status


def entries(listings: Iterable[tuple[Listing, int]], game_id: str) -> list[str]:
    return [f"{_prefix(listing)}{at:013}{game_id}" for listing, at in listings]


def is_of_key(entries: Iterable[str], key_name: str) -> bool:
    return any(entry.startswith(_prefix(Listing(key_name))) for entry in entries)


def game_id_at(place: str) -> str:
    return place[13:]


class Index:
    def __init__(self, client: Client) -> None:
        self._client = client

    def newest(self, listings: Iterable[Listing], cursor: str | None, limit: int) -> list[str]:
        spans = [
            (f"({prefix}{cursor or '~'}", f"[{prefix}", "BYLEX", "REV") for prefix in map(_prefix, listings)
        ]
        return sorted(self._places(spans, limit), reverse=True)[:limit]

    def oldest(self, listings: Iterable[Listing], after: int, cursor: str | None, limit: int) -> list[str]:
        start = max(f"{min(max(after, 0), 10**13 - 1):013}~", cursor or "")
        spans = [(f"({prefix}{start}", f"({prefix}~", "BYLEX") for prefix in map(_prefix, listings)]
        return sorted(self._places(spans, limit))[:limit]

    def page_in(self, keys: Keys, listing: Listing, after: str, count: int) -> list[str]:
        """The next places of a list that is all in one partition."""
        prefix = _prefix(listing)
        span = (f"({prefix}{after}", f"({prefix}~", "BYLEX")
        entries = self._client.command("ZRANGE", keys.index, *span, "LIMIT", 0, count)
        return [entry.decode().removeprefix(prefix) for entry in entries]

    def entries_of(self, game_id: str) -> list[str]:
        """For a game that can't be read. This looks at every entry of its partition."""
        keys = keys_for(game_id)
        pages = self._client.scan(keys.partition, ("ZSCAN", keys.index), f"*{game_id}")
        return [entry for page in pages for entry in page[::2]]

    def counts(self) -> dict[Status, int]:
        """How many games have each status. Every commit keeps these true."""
        statuses = get_args(Status)
        reads = {n: [("MGET", *map(keys.game_count, statuses))] for n, keys in enumerate(KEYS)}
        rows = [row for (row,) in self._client.gather(reads).values()]
        return {status: sum(int(row[n] or 0) for row in rows) for n, status in enumerate(statuses)}

    def _places(self, spans: Sequence[Command], limit: int) -> set[str]:
        reads = {
            n: [("ZRANGE", keys.index, *span, "LIMIT", 0, limit) for span in spans]
            for n, keys in enumerate(KEYS)
        }
        found = [entries for replies in self._client.gather(reads).values() for entries in replies]
        return {entry.decode().partition(":")[2] for entries in found for entry in entries}


@lru_cache(maxsize=4096)
def _prefix(listing: Listing) -> str:
    """Stored entries have these names, so they can never change."""
    needs = ("partnership",) if listing.needs == ("nil_pass",) else listing.needs
    scope = filter(None, [listing.pool, listing.group and [listing.group]])
    return digest(*listing[:3], *needs, *scope) + ":"
