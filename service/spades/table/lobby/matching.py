"""Quick match at one table: whether it takes a searcher, and where they sit."""

from typing import NamedTuple

from msgspec.structs import replace

from spades.table.lobby import arranging, fingerprints, listings, newcomers
from spades.table.lobby.fingerprints import Address
from spades.table.seat import Open, Person, Ticket
from spades.table.table import Change, Commit, Table

# For this long, the first of a party keeps a seat for the second.
HOLD_MS = 60_000


class Searcher(NamedTuple):
    person: Person
    # None for an API key's player.
    address: Address | None = None
    # The `external_id`s of those whom they must not meet.
    avoid: tuple[str, ...] = ()
    bots_after_seconds: int | None = None
    away_seconds: int | None = None
    party: str | None = None

    def as_person_at(self, table: Table, now: int) -> Person:
        """As they would be if they sat down there."""
        bots_at = None if self.bots_after_seconds is None else now + 1000 * self.bots_after_seconds
        person = replace(self.person, ticket=Ticket(now, self.party, bots_at, self.away_seconds))
        return fingerprints.with_fingerprints(table, person, self.address, self.avoid)


def takes(table: Table, searcher: Searcher, now: int) -> bool:
    """Yes if there is room, they have not left it, and nobody there is the same caller or to be avoided."""
    person, others = searcher.as_person_at(table, now), table.people.values()
    if not _has_room(table, searcher.party, now) or fingerprints.has_left(table, person):
        return False
    if any(fingerprints.must_not_meet(table, person, other) for other in others):
        return False
    # The two of a party may share an address.
    strangers = [
        other for other in others if not person.party or person.external_id or other.party != person.party
    ]
    return not any(fingerprints.is_same_caller(person, other) for other in strangers)


def seat(table: Table, searcher: Searcher, now: int) -> Change:
    """At a table that `takes` them."""
    person = searcher.as_person_at(table, now)
    if not person.party:
        return newcomers.join(table, person, None, now, by_code=False, by_key=searcher.address is None)
    if party := seats_of_party(table, person.party):
        opposite = _partner_of(table, party[0])
        return _clear_opposite(table, party[0]).then(arranging.seat_player, opposite, person, now)
    # A whole team's seats, if there are such.
    own = min(table.free_seats, key=lambda number: _partner_of(table, number) not in table.free_seats)
    return _hold_opposite(table, own, person.party, now).then(arranging.seat_player, own, person, now)


def waiting_seat(table: Table, searcher: Searcher) -> int | None:
    """The seat in this lobby that the searcher's `external_id` has already."""
    return table.seat_of_person(searcher.person.external_id) if table.status == "waiting" else None


def can_stay(table: Table, own: int, searcher: Searcher, now: int) -> bool:
    """Whether someone who searches again, perhaps with a party or another `avoid`, can keep their seat."""
    person, had = searcher.as_person_at(table, now), table.person(own)
    others = [other for other in table.people.values() if other is not had]
    if any(fingerprints.must_not_meet(table, person, other) for other in others):
        return False
    if searcher.party in (None, had.party):
        return True
    return had.party is None and not seats_of_party(table, searcher.party) and _can_hold_a_seat(table, 1, now)


def must_move(table: Table, own: int, party_table: Table | None, searcher: Searcher, now: int) -> bool:
    """Whether someone who searches again leaves: if they can't stay, or their party's table takes them."""
    if party_table is None or table.person(own).party == searcher.party:
        return not can_stay(table, own, searcher, now)
    if party_table.id == table.id:
        party_table = arranging.leave(table, own).table
    return takes(party_table, searcher, now)


def stay(table: Table, own: int, searcher: Searcher, now: int) -> Change:
    """If they now name a party, they are its first."""
    avoids, had = searcher.as_person_at(table, now).avoids, table.person(own)
    table = table if avoids == had.avoids else table.with_person(own, avoids=avoids)
    if searcher.party in (None, had.party):
        return Change(table)
    table = table.with_person(own, ticket=replace(had.ticket or Ticket(now), party=searcher.party))
    return _hold_opposite(table, own, searcher.party, now)


def seats_of_party(table: Table, party: str | None) -> list[int]:
    """A party lasts until its game is over."""
    if party is None or table.finished:
        return []
    return [number for number, person in table.people.items() if person.party == party]


def release_holds(table: Table, now: int) -> Table:
    for number, held in table.open_seats.items():
        if held.held_until is not None and held.held_until <= now:
            table = table.with_seat(number, Open())
    return table


def waits_ended_by(commit: Commit) -> list[int]:
    """If this is the first deal, for how many milliseconds each who searched has sat at the table."""
    if (commit.before and commit.before.game) or not commit.table.game:
        return []
    return [max(commit.at - ticket.seated_at, 0) for ticket in commit.table.tickets]


def _has_room(table: Table, party: str | None, now: int) -> bool:
    if table.game:
        return not party and listings.takes_drop_ins(table, now)
    free = listings.free_seats_in_pool(table)
    match seats_of_party(table, party):
        case []:
            return free >= 1 and (not party or _can_hold_a_seat(table, 2, now))
        case [first]:
            return _partner_of(table, first) in table.open_seats or free >= 1
    return False


def _can_hold_a_seat(table: Table, seats_needed: int, now: int) -> bool:
    """Not once someone's bots are due, or one party after another could put them off for good."""
    times = [ticket.bots_at for ticket in table.tickets]
    return len(table.free_seats) >= seats_needed and all(at is None or at > now for at in times)


def _hold_opposite(table: Table, own: int, party: str | None, now: int) -> Change:
    table, moved, _ = _clear_opposite(table, own)
    held = Open(party=party, held_until=now + HOLD_MS)
    return Change(table.with_seat(_partner_of(table, own), held), moved)


def _clear_opposite(table: Table, own: int) -> Change:
    """Whoever sits across from this seat moves to another that is free."""
    opposite = _partner_of(table, own)
    if opposite in table.open_seats:
        return Change(table)
    return arranging.swap(table, opposite, next(other for other in table.free_seats if other != own))


def _partner_of(table: Table, own: int) -> int:
    partner = table.variant.partner_of(own)
    assert partner is not None
    return partner
