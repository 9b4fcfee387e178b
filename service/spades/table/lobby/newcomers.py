"""Which seat a newcomer gets: an open one in the lobby or, with `late_join`, a bot's after the deal."""

from msgspec.structs import replace

from spades.rules.options import needs_of
from spades.rules.refusals import refuse_any, too_high
from spades.table.lobby import arranging, fingerprints, occupants
from spades.table.refusals import Forbidden, SeatTaken, TableFull, UnsupportedTable
from spades.table.seat import Latecomer, Seat
from spades.table.table import Change, Table

# Or one person's comings and goings could use up the table's MAX_DEPARTURES.
MAX_RETURNS = 5


def join(table: Table, player: Seat, wanted: int | None, now: int, by_code: bool, by_key: bool) -> Change:
    refuse_any(too_high("seat", wanted or 0, len(table.seats) - 1))
    if table.finished_at:
        raise TableFull("finished")
    if not (seats := _seats_for(table, player)):
        raise TableFull
    if not _reserved_for(table, player):
        _refuse_if_unwelcome(table, player, by_code)
    if wanted is not None and wanted not in seats:
        raise SeatTaken(seat=wanted, open_seats=sorted(seats))
    seat = seats[0] if wanted is None else wanted
    if table.game is None:
        return arranging.seat_player(table, seat, replace(player, reserved=table.seats[seat].reserved), now)
    # Only the API key can vouch that a player has not seen another hand of this deal.
    latecomer = Latecomer(by_code, plays_from_hand=None if by_key else table.game.hand.number + 1)
    stints = _stints_of(table, player)
    began_the_game = bool(stints) and stints[0].latecomer is None
    return occupants.substitute(
        table, seat, replace(player, latecomer=None if began_the_game else latecomer), now
    )


def refuse_if_unsupported(table: Table, supports: tuple[str, ...] | None) -> None:
    needs = needs_of(table.setup.rules)
    if supports is not None and not set(needs).issubset(supports):
        raise UnsupportedTable(needs=needs)


def _refuse_if_unwelcome(table: Table, player: Seat, by_code: bool) -> None:
    if not by_code and fingerprints.mark_of(table, player) in table.barred:
        raise Forbidden("removed")
    # Friends may share an address. But at a public table, every stranger is shown the invite code.
    if player.external_id or table.setup.visibility == "public":
        if any(fingerprints.is_same_caller(player, seat) for seat in table.seats):
            raise SeatTaken("second_seat")
        if not by_code and player.address_mark in table.left_by:
            raise SeatTaken("second_seat")
    if len(_stints_of(table, player)) > MAX_RETURNS:
        raise TableFull("returns", limit=MAX_RETURNS)


def _seats_for(table: Table, player: Seat) -> list[int]:
    """The most fitting first."""
    if table.game is None:
        free = [number for number, seat in enumerate(table.seats) if seat.is_free]
        return _reserved_for(table, player) or free
    if not table.setup.late_join or table.seat_of_person(player.external_id) is not None:
        return []
    bots = [number for number, seat in enumerate(table.seats) if seat.kind == "bot" and not seat.resigned]
    left = [gone for gone in reversed(table.departures) if gone.player.kind == "human"]
    for gone in left:
        if player.external_id and gone.player.external_id == player.external_id:
            return [gone.seat] if gone.seat in bots else []
    own = [gone.seat for gone in left if gone.player.name == player.name]
    return [seat for seat in dict.fromkeys([*own, *(gone.seat for gone in left), *bots]) if seat in bots]


def _stints_of(table: Table, player: Seat) -> list[Seat]:
    """This `external_id` as it was each time that it left the game."""
    people = [gone.player for gone in table.departures if gone.player.external_id]
    return [each for each in people if each.external_id == player.external_id]


def _reserved_for(table: Table, player: Seat) -> list[int]:
    if player.external_id is None:
        return []
    return [seat for seat in table.open_seats if table.seats[seat].external_id == player.external_id]
