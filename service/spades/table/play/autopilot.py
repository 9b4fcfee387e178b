"""A bot standing in for a person: by their choice, after missed turns, or when someone covers for them."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from spades.table import access, events
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import Loss
from spades.table.clocks.pauses import pause_or_resume
from spades.table.refusals import Paused, TooEarly
from spades.table.table import Change, Table

MISSED_TURNS_TO_AUTOPILOT = 2


def choose(table: Table, seat: int, enabled: bool, now: int) -> Change:
    access.must_be_a_person(table, seat)
    if not enabled:
        access.may_play(table, seat)
    return _switch(table, seat, "chosen" if enabled else None, now).then(pause_or_resume, now)


def absence_forfeits(table: Table, seat: int) -> bool:
    """Whether this person's team forfeits if they are absent. A latecomer can't lose the others' game."""
    return table.setup.absence == "forfeit" and not table.person(seat).latecomer


def miss_turn(table: Table, seat: int, now: int) -> Change:
    missed = table.person(seat).missed_turns + 1
    if missed >= MISSED_TURNS_TO_AUTOPILOT:
        return _switch(table, seat, "away", now).preceded_by(events.TurnTimedOut(seat))
    return Change(table.with_person(seat, missed_turns=missed), (events.TurnTimedOut(seat),))


def cover(
    table: Table, seat: int, now: int, after_seconds: int | None, losses: Sequence[Loss] = ()
) -> Change:
    """Once the turn has waited `after_seconds` and its bank is spent, `losses` aside; with None, at once."""
    clock = table.play.clock
    if not table.plays_manually(seat):
        return Change(table)
    if after_seconds is not None:
        if table.pause:
            raise Paused
        if not table.is_turn_of(seat):
            raise TooEarly("not_awaited", seat=seat, seconds=after_seconds)
        wait_ms = 1000 * after_seconds
        if turn_clock.running_bank(table):
            wait_ms = max(wait_ms, (turn_clock.deadline(table) or 0) - clock.started_at)
        if (left_ms := clock.time_after_running(wait_ms, losses) - now) > 0:
            raise TooEarly(seconds=math.ceil(left_ms / 1000))
        if absence_forfeits(table, seat):  # Autopilot would save them from the forfeit.
            return Change(turn_clock.run_out(table, now))
    return _switch(table, seat, "away", now).then(pause_or_resume, now)


def _switch(table: Table, seat: int, autopilot: Literal["chosen", "away"] | None, now: int) -> Change:
    person = table.person(seat)
    # Where missed turns lead to a forfeit, only a move of the player's own makes up for one.
    missed_turns = person.missed_turns if absence_forfeits(table, seat) else 0
    if (person.autopilot, person.missed_turns) == (autopilot, missed_turns):
        return Change(table)
    is_awaited = table.is_turn_of(seat)
    table = turn_clock.charge_bank(table, now) if is_awaited else table
    table = table.with_person(seat, autopilot=autopilot, missed_turns=missed_turns)
    if is_awaited and turn_clock.bank_used(table, now):
        # The bot was late with its move for them, and that must cost them no bank.
        table = table.with_play(clock=replace(table.play.clock, ends_at=now))
    has_changed = bool(person.autopilot) != bool(autopilot)
    return Change(table, (events.AutopilotChanged(seat, bool(autopilot)),) if has_changed else ())
