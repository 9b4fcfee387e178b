"""The lists that a table appears in."""

from typing import NamedTuple

from spades.table.table import Status, Table


class Listing(NamedTuple):
    """The games of an API key, or of one of its people; with no key, the public ones."""

    key_name: str | None = None
    external_id: str | None = None
    status: Status | None = None


PUBLIC_LOBBIES = Listing(status="waiting")


def listings_of(table: Table) -> dict[Listing, int]:
    """Each list that the table is in, and the time that it is sorted by there."""
    status, key_name = table.status, table.setup.key_name
    listings = {}
    if status == "waiting" and table.setup.visibility == "public" and not table.rematch_of:
        listings[PUBLIC_LOBBIES] = table.created_at
    if key_name is not None:
        for external_id in {None, *(player.external_id for player in table.players)}:
            listings[Listing(key_name, external_id)] = table.created_at
            listings[Listing(key_name, external_id, status)] = table.finished_at or table.created_at
    return listings
