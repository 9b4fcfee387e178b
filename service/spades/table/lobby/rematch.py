"""A new game for the people of a finished one, in the same seats."""

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase
from spades.table import events
from spades.table.lobby import arranging
from spades.table.refusals import TableFull
from spades.table.seat import Bot, Open, Person, Seat
from spades.table.table import Change, Table


def refuse_unless_possible(earlier: Table) -> None:
    if not earlier.finished:
        raise WrongPhase("unfinished")
    if earlier.game is None:
        raise WrongPhase("undealt")


def open_rematch(earlier: Table, new: Table, now: int) -> Change:
    """The same bots, and a seat kept for each person. `new` has the id and the secrets."""
    seats = tuple(_seat_after(earlier, number) for number in range(len(earlier.seats)))
    # A matched game has no invite code, since it would give a stranger a second seat.
    code = new.invite_code if earlier.setup.late_join and earlier.invite_code else None
    join = "key_only" if earlier.pool and earlier.setup.key_name else earlier.setup.join
    setup = replace(
        earlier.setup,
        join=join,
        pool_label=None,
        preset_seed=False,
        sealed=False,
        starts_at=None,
        ends_at=None,
    )
    table = replace(
        new, setup=setup, seats=seats, invite_code=code, rematch_of=earlier.id, owner=earlier.owner
    )
    return arranging.open_table(table, now)


def seat_kept_for(table: Table, earlier_seat: int) -> int:
    for number, seat in enumerate(table.seats):
        if not isinstance(seat, Bot) and seat.kept_for == earlier_seat:
            return number
    raise TableFull("rematch")


def come_back(table: Table, earlier_seat: int, person: Person, now: int) -> Change:
    if (seat := seat_kept_for(table, earlier_seat)) in table.people:
        return Change(table)
    if table.finished:
        raise TableFull("finished")
    return arranging.seat_player(table, seat, replace(person, kept_for=earlier_seat), now)


def announce(earlier: Table, rematch_id: str) -> Change:
    if earlier.finished is None or earlier.finished.rematch_id:
        return Change(earlier)
    phase = replace(earlier.finished, rematch_id=rematch_id)
    return Change(replace(earlier, phase=phase), (events.RematchOpened(rematch_id),))


def _seat_after(earlier: Table, number: int) -> Seat:
    seat = earlier.seats[number]
    assert not isinstance(seat, Open)
    if isinstance(seat, Person):
        return Open(kept_for=number)
    was_a_persons = any(
        gone.seat == number and isinstance(gone.player, Person) for gone in earlier.departures
    )
    # In a ranked game, a bot that took over from a person does not inherit their seat. It is reserved for
    # nobody, so that only the key can fill it; with no key, it would stay empty for ever.
    if was_a_persons and not earlier.setup.assistance and earlier.setup.key_name:
        return Open(reserved=True)
    # Only an API key could fetch an external bot's new token.
    if seat.external and earlier.setup.key_name:
        return Bot(seat.name, seat.external_id, seat.nonce, skill=seat.skill, external=True)
    return Bot(seat.name, skill=seat.skill)
