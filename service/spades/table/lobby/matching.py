"""Quick match at one table: whether it takes a searcher, and where they sit."""

from typing import NamedTuple

from msgspec.structs import replace

from spades.table.lobby import arranging, fingerprints, listings, newcomers
from spades.table.lobby.fingerprints import Address
from spades.table.seat import Seat
from spades.table.table import Change, Commit, Table

# For this long, the first of a party keeps a seat for the second.
HOLD_MS = 60_000


class Searcher(NamedTuple):
    player: Seat
    # None for an API key's player.
    address: Address | None = None
    # The `external_id`s of those whom they must not meet.
    avoid: tuple[str, ...] = ()
    bots_after_seconds: int | None = None

    def at(self, table: Table) -> Seat:
        return fingerprints.marked(table, self.player, self.address, self.avoid)


def takes(table: Table, searcher: Searcher, now: int) -> bool:
    """The one rule of quick match: there is room, and nobody there is the same caller or is to be avoided."""
    player = searcher.at(table)
    if not _has_room(table, player, now) or fingerprints.has_left(table, player):
        return False
    people = [seat for seat in table.seats if seat.kind == "human"]
    if any(fingerprints.must_not_meet(table, player, other) for other in people):
        return False
    # The two of a party may share an address.
    strangers = [
        other for other in people if not player.party or player.external_id or other.party != player.party
    ]
    return not any(fingerprints.is_same_caller(player, other) for other in strangers)


def seat(table: Table, searcher: Searcher, now: int) -> Change:
    """At a table that `takes` them."""
    wait = searcher.bots_after_seconds
    player = replace(searcher.at(table), seated_at=now, bots_at=None if wait is None else now + 1000 * wait)
    if not player.party:
        return newcomers.join(table, player, None, now, by_code=False, by_key=searcher.address is None)
    if party := seats_of_party(table, player.party):
        table, moved, _ = _clear_opposite(table, party[0])
        return arranging.seat_player(table, _partner_of(table, party[0]), player, now).preceded_by(*moved)
    free = _free_seats(table)
    # A whole team's seats, if there are such.
    own = min(free, key=lambda number: _partner_of(table, number) not in free)
    table, moved, _ = _hold_opposite(table, own, player.party, now)
    return arranging.seat_player(table, own, player, now).preceded_by(*moved)


def waiting_seat(table: Table, searcher: Searcher) -> int | None:
    """The seat in this lobby that the searcher's `external_id` has already."""
    return table.seat_of_person(searcher.player.external_id) if table.status == "waiting" else None


def can_stay(table: Table, own: int, searcher: Searcher) -> bool:
    """Whether someone who searches again, perhaps with a party or another `avoid`, can keep their seat."""
    player, had = searcher.at(table), table.seats[own]
    if any(fingerprints.must_not_meet(table, player, other) for other in table.seats if other is not had):
        return False
    if player.party in (None, had.party):
        return True
    return had.party is None and not seats_of_party(table, player.party) and bool(_free_seats(table))


def must_move(table: Table, own: int, party_table: Table | None, searcher: Searcher, now: int) -> bool:
    """Whether someone who searches again gives up their seat: never for a party that can't take them."""
    if party_table is None:
        return not can_stay(table, own, searcher)
    if table.seats[own].party == searcher.player.party:
        return False
    return takes(
        arranging.leave(table, own).table if party_table.id == table.id else party_table, searcher, now
    )


def stay(table: Table, own: int, searcher: Searcher, now: int) -> Change:
    """If they now name a party, they are its first."""
    player, had = searcher.at(table), table.seats[own]
    renewed = replace(had, avoids=player.avoids, party=player.party or had.party)
    if renewed == had:
        return Change(table)
    table = table.with_seat(own, renewed)
    return Change(table) if renewed.party == had.party else _hold_opposite(table, own, renewed.party, now)


def seats_of_party(table: Table, party: str | None) -> list[int]:
    """A party lasts until its game is over."""
    if party is None or table.finished_at:
        return []
    return [n for n, each in enumerate(table.seats) if each.kind == "human" and each.party == party]


def release_holds(table: Table, now: int) -> Table:
    for number, each in enumerate(table.seats):
        if each.held_until is not None and each.held_until <= now:
            table = arranging.vacate(table, number)
    return table


def waits_ended_by(commit: Commit) -> list[int]:
    """If this is the first deal, for how many milliseconds each who searched has sat at the table."""
    if (commit.before and commit.before.game) or not commit.table.game:
        return []
    return [max(commit.at - each.seated_at, 0) for each in commit.table.seats if each.seated_at]


def _has_room(table: Table, player: Seat, now: int) -> bool:
    if table.game:
        return not player.party and listings.takes_drop_ins(table, now)
    free = listings.free_seats_in_pool(table)
    match seats_of_party(table, player.party):
        case []:
            return free >= (2 if player.party else 1)
        case [first]:
            return table.seats[_partner_of(table, first)].kind == "open" or free >= 1
    return False


def _hold_opposite(table: Table, own: int, party: str | None, now: int) -> Change:
    table, moved, _ = _clear_opposite(table, own)
    hold = Seat("open", party=party, held_until=now + HOLD_MS)
    return Change(table.with_seat(_partner_of(table, own), hold), moved)


def _clear_opposite(table: Table, own: int) -> Change:
    """Whoever sits across from this seat moves to another that is free."""
    opposite = _partner_of(table, own)
    if table.seats[opposite].kind == "open":
        return Change(table)
    return arranging.swap(table, opposite, next(other for other in _free_seats(table) if other != own))


def _free_seats(table: Table) -> list[int]:
    return [number for number, each in enumerate(table.seats) if each.is_free]


def _partner_of(table: Table, own: int) -> int:
    partner = table.variant.partner_of(own)
    assert partner is not None
    return partner
