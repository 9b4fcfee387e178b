"""Which seat a newcomer gets: an open one in the lobby or, with `late_join`, a bot's after the deal."""

from msgspec.structs import replace

from spades.rules.options import needs_of
from spades.rules.refusals import refuse_any, too_high
from spades.table.lobby import arranging, fingerprints, occupants
from spades.table.refusals import Forbidden, SeatTaken, TableFull, UnsupportedTable
from spades.table.seat import Latecomer, Person
from spades.table.table import Change, Table

# Or one person's comings and goings could use up the table's MAX_DEPARTURES.
MAX_RETURNS = 5


def join(table: Table, person: Person, wanted: int | None, now: int, by_code: bool, by_key: bool) -> Change:
    refuse_any(too_high("seat", wanted or 0, len(table.seats) - 1))
    if table.finished:
        raise TableFull("finished")
    reserved = [
        seat for seat, held in table.open_seats.items() if held.external_id == (person.external_id or "")
    ]
    if table.game is None and not reserved and table.seat_of_person(person.external_id) is not None:
        raise SeatTaken("second_seat")
    if not (seats := reserved or table.free_seats or _seats_of_bots(table, person)):
        raise TableFull
    if not reserved:
        _refuse_if_unwelcome(table, person, by_code)
    if wanted is not None and wanted not in seats:
        raise SeatTaken(seat=wanted, open_seats=sorted(seats))
    seat = seats[0] if wanted is None else wanted
    if table.game is None:
        return arranging.seat_player(table, seat, replace(person, reserved=bool(reserved)), now)
    earlier = occupants.earlier_stays(table, person)
    if not earlier or earlier[0].latecomer:
        # Only the API key can vouch that a player has not seen another hand of this deal.
        person = replace(person, latecomer=Latecomer(by_code, None if by_key else table.game.hand.number + 1))
    return occupants.substitute(table, seat, person, now)


def refuse_if_unsupported(table: Table, supports: tuple[str, ...] | None) -> None:
    needs = needs_of(table.setup.rules)
    if supports is not None and not set(needs).issubset(supports):
        raise UnsupportedTable(needs=needs)


def _refuse_if_unwelcome(table: Table, person: Person, by_code: bool) -> None:
    if not by_code and fingerprints.was_removed(table, person):
        raise Forbidden("removed")
    # Friends may share an address. But at a public table, every stranger is shown the invite code.
    if table.setup.visibility == "public":
        has_a_seat = any(fingerprints.is_same_caller(person, other) for other in table.people.values())
        if has_a_seat or (not by_code and person.address_fingerprint in table.seat_history.left):
            raise SeatTaken("second_seat")
    if len(occupants.earlier_stays(table, person)) > MAX_RETURNS:
        raise TableFull("returns", limit=MAX_RETURNS)


def _seats_of_bots(table: Table, person: Person) -> list[int]:
    """Those that a latecomer may take: their own first, and then any that a person has left."""
    if not (table.game and table.setup.late_join) or table.seat_of_person(person.external_id) is not None:
        return []
    bots = occupants.seats_for_latecomers(table)
    left = [gone for gone in reversed(table.departures) if isinstance(gone.player, Person)]
    for gone in left:
        if person.external_id and gone.player.external_id == person.external_id:
            return [gone.seat] if gone.seat in bots else []
    own = [gone.seat for gone in left if gone.player.name == person.name]
    return [seat for seat in dict.fromkeys([*own, *(gone.seat for gone in left), *bots]) if seat in bots]
