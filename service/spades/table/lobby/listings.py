"""The lists that a table appears in, and searching them."""

from typing import NamedTuple, get_args

from spades.rules.options import VariantName
from spades.table.table import GAME_ID_PATTERN, Status, Table


class Listing(NamedTuple):
    """The games of an API key, or of one of its people; with no key, the public ones."""

    key_name: str | None = None
    external_id: str | None = None
    status: Status | None = None
    # For public lobbies that are shown only to those who ask for a variant.
    variant: VariantName | None = None


ACTIVE: frozenset[Status] = frozenset(get_args(Status)) - {"finished"}
# A game's place in a list, which is also the cursor that continues after it.
PLACE_PATTERN = f"[0-9]{{13}}{GAME_ID_PATTERN}"
PUBLIC_LOBBIES = Listing(status="waiting")


def listings_of(table: Table) -> dict[Listing, int]:
    """Each list that the table is in, and the time that it is sorted by there."""
    status, key_name = table.status, table.setup.key_name
    listings = {}
    if status == "waiting" and _welcomes_strangers(table):
        rules = table.setup.rules
        # A client of 1.0 can draw only a partnership, and can pass cards only after a blind nil.
        is_newer = rules.variant != "partnership" or rules.nil_pass
        listings[PUBLIC_LOBBIES._replace(variant=rules.variant if is_newer else None)] = table.created_at
    if key_name is not None:
        for external_id in {None, *(player.external_id for player in table.players)}:
            listings[Listing(key_name, external_id)] = table.created_at
            listings[Listing(key_name, external_id, status)] = table.finished_at or table.created_at
    return listings


def _welcomes_strangers(table: Table) -> bool:
    is_open = table.setup.visibility == "public" and table.setup.join == "anyone" and not table.rematch_of
    return is_open and any(seat.is_free for seat in table.seats)


class Search(NamedTuple):
    """Which of an API key's games to list. With no key, it is for the public lobbies."""

    key_name: str | None = None
    # Any of these; none means all.
    statuses: frozenset[Status] = frozenset()
    external_id: str | None = None
    awaiting: str | None = None
    invite_code: str | None = None
    finished_after: int | None = None
    variant: VariantName | None = None

    @property
    def listings(self) -> list[Listing]:
        """The lists that between them hold every match."""
        if self.key_name is None:
            variants = {self.variant, None} if self.variant == "partnership" else {self.variant}
            return [PUBLIC_LOBBIES._replace(variant=variant) for variant in variants]
        statuses = self.statuses or (ACTIVE if self.awaiting else {None})
        return [Listing(self.key_name, self.awaiting or self.external_id, status) for status in statuses]

    def matches(self, table: Table) -> bool:
        awaited = table.seats[table.turn.seat].external_id if table.turn else None
        return (
            not listings_of(table).keys().isdisjoint(self.listings)
            and self.external_id in (None, *(player.external_id for player in table.players))
            and self.variant in (None, table.setup.rules.variant)
            and self.awaiting in (None, awaited)
            and (self.finished_after is None or (table.finished_at or 0) > self.finished_after)
        )
