"""A new game for the people of a finished one, in the same seats."""

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase
from spades.table import events, lobby
from spades.table.refusals import TableFull
from spades.table.seat import DEFAULT_LEVEL, Seat, bot
from spades.table.table import Change, Table


def open_rematch(earlier: Table, game_id: str, seed: str, now: int) -> Change:
    """The same bots, and a seat kept for each human. It has no invite code and no preset deals."""
    if earlier.finished_at is None:
        raise WrongPhase("unfinished")
    seats = tuple(
        Seat(kept_for=number) if seat.kind == "human" else bot(seat.level or DEFAULT_LEVEL, seat.name)
        for number, seat in enumerate(earlier.seats)
    )
    return lobby.open_table(Table(game_id, earlier.setup, seats, seed, now, rematch_of=earlier.id), now)


def seat_kept_for(table: Table, earlier_seat: int) -> int:
    for number, seat in enumerate(table.seats):
        if seat.kept_for == earlier_seat:
            return number
    raise TableFull("rematch")


def come_back(table: Table, earlier_seat: int, player: Seat, now: int) -> Change:
    seat = seat_kept_for(table, earlier_seat)
    if table.seats[seat].kind == "human":
        return Change(table)
    is_first = not any(each.may_start for each in table.seats)
    return lobby.join(table, replace(player, kept_for=earlier_seat, may_start=is_first), seat, now)


def announce(earlier: Table, rematch_id: str) -> Change:
    if earlier.rematch_id:
        return Change(earlier)
    return Change(replace(earlier, rematch_id=rematch_id), (events.RematchOpened(rematch_id),))
