"""Lists of games. Each partition has one sorted set of `<list>:<time><game id>`, read by prefix."""

from functools import lru_cache

from spades.store.client import Client, Command
from spades.store.ids import GAME_ID_PATTERN, digest
from spades.store.keys import KEYS
from spades.table.listings import Listing, listings_of
from spades.table.table import Table

# A game's place in a list, which is also the cursor that continues after it.
PLACE_PATTERN = f"[0-9]{{13}}{GAME_ID_PATTERN}"


def differences(before: Table | None, after: Table | None) -> tuple[set[str], set[str]]:
    """The entries to drop, and those to add."""
    if before and after and before.seats is after.seats and before.status == after.status:
        return set(), set()
    old, new = _entries(before), _entries(after)
    return old - new, new - old


def game_id_at(place: str) -> str:
    return place[13:]


class Index:
    def __init__(self, client: Client) -> None:
        self._client = client

    def newest(self, listing: Listing, cursor: str | None, limit: int) -> list[str]:
        prefix = _prefix(listing)
        return self._merge(prefix, (f"({prefix}{cursor or '~'}", f"[{prefix}", "BYLEX", "REV"), limit, True)

    def oldest(self, listing: Listing, after: int, cursor: str | None, limit: int) -> list[str]:
        prefix, start = _prefix(listing), max(f"{min(max(after, 0), 10**13 - 1):013}~", cursor or "")
        return self._merge(prefix, (f"({prefix}{start}", f"({prefix}~", "BYLEX"), limit, False)

    def _merge(self, prefix: str, span: Command, limit: int, reverse: bool) -> list[str]:
        reads = {n: [("ZRANGE", keys.index, *span, "LIMIT", 0, limit)] for n, keys in enumerate(KEYS)}
        entries = [entry for (found,) in self._client.gather(reads).values() for entry in found]
        return [entry.decode().removeprefix(prefix) for entry in sorted(entries, reverse=reverse)[:limit]]


def _entries(table: Table | None) -> set[str]:
    if table is None:
        return set()
    return {f"{_prefix(listing)}{at:013}{table.id}" for listing, at in listings_of(table).items()}


@lru_cache(maxsize=4096)
def _prefix(listing: Listing) -> str:
    return digest(*listing) + ":"
