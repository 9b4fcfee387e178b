"""Time banks. A turn's deadline includes its player's bank, which is the last of it to be spent."""

from msgspec.structs import replace

from spades.table.clocks.deadlines import bank_in_play, turn_deadline
from spades.table.seat import Seat
from spades.table.table import Extension, Table


def owed_ms(table: Table, now: int) -> int:
    """What the awaited player has spent of their bank in this turn, and has not yet been charged."""
    if not (bank := bank_in_play(table)):
        return 0
    return bank - min(max((turn_deadline(table) or 0) - now, 0), bank)


def charge(table: Table, now: int) -> Table:
    """To come before whatever stops the awaited player's clock. The deadline stays where it is."""
    if not (owed := owed_ms(table, now)) or table.turn is None:
        return table
    seat, kept = table.turn.seat, table.extension or Extension(now, turn_deadline(table) or 0)
    player = replace(table.seats[seat], bank_spent_ms=table.seats[seat].bank_spent_ms + owed)
    return replace(table.with_seat(seat, player), extension=kept)


def as_they_left_it(table: Table, player: Seat) -> Seat:
    """Leaving and coming back fills no bank."""
    earlier = [gone.player for gone in table.departures if gone.player.external_id == player.external_id]
    return (
        replace(player, bank_spent_ms=earlier[-1].bank_spent_ms) if earlier and player.external_id else player
    )
