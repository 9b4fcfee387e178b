"""The clock of the present turn, and its player's time bank, which is the last of their time to be spent."""

from collections.abc import Sequence

from msgspec.structs import replace

from spades.rules.game import Game, at_the_deal
from spades.table import events
from spades.table.clocks.clock import Clock, Loss
from spades.table.phases import InPlay
from spades.table.seat import Person
from spades.table.setup import Setup
from spades.table.table import Change, Table

# A hand's first turn is longer, so that its player can read the score.
SCORE_SCREEN_MS = 5000
# What a caller's own bot has for a move at a table with no clock.
EXTERNAL_BOT_MS = 10_000


def for_turn(setup: Setup, game: Game, now: int) -> Clock:
    if setup.turn_seconds is None:
        return Clock.start(now, None)
    return Clock.start(now, 1000 * setup.turn_seconds + SCORE_SCREEN_MS * _is_first_turn(setup, game))


def restart(table: Table, now: int) -> Table:
    """Gives the turn a full clock."""
    return charge_bank(table, now).with_play(clock=for_turn(table.setup, table.play.game, now))


def run_out(table: Table, now: int) -> Table:
    """Ends the turn's time, even at a table with no clock. The time-out then follows as any other."""
    if (due := deadline(table)) is not None and due <= now:
        return table
    return table.with_play(clock=replace(table.play.clock, ends_at=now, credited_until=now))


def deadline(table: Table) -> int | None:
    """When the turn's time and its player's bank run out."""
    if not isinstance(play := table.phase, InPlay) or play.pause or play.clock.ends_at is None:
        return None
    return play.clock.deadline(running_bank(table))


def bank_ms(table: Table, person: Person) -> int:
    return 1000 * (table.setup.bank_seconds or 0) - person.bank_spent_ms


def running_bank(table: Table) -> int:
    """What is left of the bank of the person whose move is awaited."""
    if table.setup.bank_seconds is None or (turn := table.turn) is None or table.pause:
        return 0
    return bank_ms(table, table.person(turn.seat)) if table.plays_manually(turn.seat) else 0


def bank_used(table: Table, now: int) -> int:
    """What that person has used of it in this turn, and has not yet been charged."""
    return table.play.clock.overtime(now, bank) if (bank := running_bank(table)) else 0


def needs_credit_first(table: Table, now: int) -> bool:
    """Whether a call made now could charge a bank or start a pause, which must not count lost time."""
    want_a_pause = [seat for seat in table.seats if isinstance(seat, Person) and seat.wants_pause]
    return bool(want_a_pause or bank_used(table, now)) and table.turn is not None


def charge_bank(table: Table, now: int) -> Table:
    """Comes before whatever stops that person's clock. Their deadline stays where it is."""
    if not (used := bank_used(table, now)) or table.turn is None:
        return table
    seat = table.turn.seat
    charged = table.with_person(seat, bank_spent_ms=table.person(seat).bank_spent_ms + used)
    return charged.with_play(clock=table.play.clock.add(used))


def credit(table: Table, losses: Sequence[Loss], now: int) -> Change:
    """Gives lost time back to the clock that is running: the turn's, or that of a pause for absence."""
    play, setup = table.play, table.setup
    if play.pause and play.pause.by != "absence":
        return Change(table)
    if play.pause:
        clock = play.pause.clock.credit(losses, now, 0, 1000 * setup.pause_seconds)
        extended = clock and table.with_play(pause=replace(play.pause, clock=clock))
    else:
        running, length_ms = play.clock, 1000 * (setup.turn_seconds or 0)
        if not length_ms and table.turn and table.seats[table.turn.seat].external:
            length_ms = EXTERNAL_BOT_MS
            running = replace(running, ends_at=running.ends_at or running.started_at + length_ms)
        clock = running.credit(losses, now, running_bank(table), length_ms)
        extended = clock and table.with_play(clock=clock)
    return Change(extended, (events.ClockExtended(),)) if extended else Change(table)


def awaited_callers(table: Table) -> list[str]:
    """The names of those who could make the awaited move, or end the pause."""
    seats = [table.seats[table.turn.seat]] if table.turn and not table.pause else table.seats
    return [name for name in (*(seat.nonce for seat in seats), table.setup.key_name) if name]


def _is_first_turn(setup: Setup, game: Game) -> bool:
    hand = game.hand
    if hand.played or (hand.bids and hand.bids[hand.first_seat] is not None):
        return False
    # A seat that has just looked at its face-down cards is past its first turn.
    return hand.face_down == at_the_deal(setup.rules, game, hand.number, hand.deal).hand.face_down
