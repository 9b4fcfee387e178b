"""A new game for the people of a finished one, in the same seats."""

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase
from spades.table import events
from spades.table.lobby import arranging
from spades.table.refusals import TableFull
from spades.table.seat import Seat, bot
from spades.table.table import Change, Table


def open_rematch(earlier: Table, new: Table, now: int) -> Change:
    """The same bots, and a seat kept for each human. `new` has the id and the secrets."""
    if earlier.finished_at is None:
        raise WrongPhase("unfinished")
    if earlier.game is None:
        raise WrongPhase("undealt")
    seats = tuple(_seat_after(earlier, number) for number in range(len(earlier.seats)))
    # A matched game has no invite code, since it would give a stranger a second seat.
    code = new.invite_code if earlier.setup.late_join and earlier.invite_code else None
    setup = (
        replace(earlier.setup, join="key_only") if earlier.pool and earlier.setup.key_name else earlier.setup
    )
    table = replace(
        new, setup=setup, seats=seats, invite_code=code, rematch_of=earlier.id, owner=earlier.owner
    )
    return arranging.open_table(table, now)


def seat_kept_for(table: Table, earlier_seat: int) -> int:
    for number, seat in enumerate(table.seats):
        if seat.kept_for == earlier_seat:
            return number
    raise TableFull("rematch")


def come_back(table: Table, earlier_seat: int, player: Seat, now: int) -> Change:
    seat = seat_kept_for(table, earlier_seat)
    if table.seats[seat].kind == "human":
        return Change(table)
    if table.finished_at:
        raise TableFull("finished")
    return arranging.seat_player(table, seat, replace(player, kept_for=earlier_seat), now)


def announce(earlier: Table, rematch_id: str) -> Change:
    if earlier.rematch_id:
        return Change(earlier)
    return Change(replace(earlier, rematch_id=rematch_id), (events.RematchOpened(rematch_id),))


def _seat_after(earlier: Table, number: int) -> Seat:
    seat = earlier.seats[number]
    if seat.kind == "human":
        return Seat("open", kept_for=number)
    was_a_persons = any(gone.seat == number and gone.player.kind == "human" for gone in earlier.departures)
    # In a ranked game, a bot that took over from a person does not inherit their seat. It is reserved for
    # nobody, so that only the key can fill it; with no key, it would stay empty for ever.
    if was_a_persons and not earlier.setup.assistance and earlier.setup.key_name:
        return Seat("open", reserved=True)
    return bot(seat.skill, seat.name)
