"""Which seat a newcomer gets: an open one in the lobby or, with `late_join`, a bot's after the deal."""

from msgspec.structs import replace

from spades.rules.options import needs_of
from spades.rules.refusals import refuse_any, too_high
from spades.table.lobby import arranging, occupants
from spades.table.refusals import Forbidden, SeatTaken, TableFull, UnsupportedTable
from spades.table.seat import Seat
from spades.table.table import Change, Table


def join(table: Table, player: Seat, wanted: int | None, now: int, address: str | None = None) -> Change:
    """`address` is given for an anonymous player."""
    refuse_any(too_high("seat", wanted or 0, len(table.seats) - 1))
    if table.finished_at:
        raise TableFull("finished")
    if not (seats := _seats_for(table, player)):
        raise TableFull
    if wanted is not None and wanted not in seats:
        raise SeatTaken(seat=wanted, open_seats=sorted(seats))
    seat = seats[0] if wanted is None else wanted
    if address and table.setup.visibility == "public":
        player = replace(player, mark=arranging.mark_of(table, player, address))
    if table.game:
        return occupants.substitute(table, seat, player, now)
    return arranging.seat_player(table, seat, replace(player, reserved=table.seats[seat].reserved), now)


def walk_in(table: Table, player: Seat, wanted: int | None, now: int, address: str | None = None) -> Change:
    """Joining a public table by its id, with no invitation."""
    if table.game and not table.setup.late_join:
        raise TableFull
    if arranging.mark_of(table, player, address) in table.barred and not _reserved_for(table, player):
        raise Forbidden("removed")
    return join(table, player, wanted, now, address)


def refuse_if_unsupported(table: Table, supports: tuple[str, ...] | None) -> None:
    needs = needs_of(table.setup.rules)
    if supports is not None and not set(needs).issubset(supports):
        raise UnsupportedTable(needs=needs)


def _seats_for(table: Table, player: Seat) -> list[int]:
    """The most fitting first."""
    if table.game is None:
        free = [number for number, seat in enumerate(table.seats) if seat.is_free]
        return _reserved_for(table, player) or free
    # A second seat would show a player another's cards.
    if not table.setup.late_join or table.seat_of_person(player.external_id) is not None:
        return []
    bots = [number for number, seat in enumerate(table.seats) if seat.kind == "bot" and not seat.resigned]
    for gone in reversed(table.departures):
        if player.external_id and gone.player.external_id == player.external_id:
            return [gone.seat] if gone.seat in bots else []
    # The latest first, so that someone who comes straight back is not shown a second hand.
    left = [
        gone.seat for gone in reversed(table.departures) if gone.player.kind == "human" and gone.seat in bots
    ]
    return list(dict.fromkeys(left + bots))


def _reserved_for(table: Table, player: Seat) -> list[int]:
    if player.external_id is None:
        return []
    return [seat for seat in table.open_seats if table.seats[seat].external_id == player.external_id]
