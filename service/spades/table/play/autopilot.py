"""A bot standing in for a person: by their choice, after missed turns, or when someone covers for them."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from spades.table import access, events
from spades.table.clocks import banks
from spades.table.clocks.deadlines import bank_in_play, turn_deadline
from spades.table.clocks.outages import Loss, has_waited_at
from spades.table.clocks.pauses import pause_or_resume
from spades.table.refusals import TooEarly
from spades.table.table import Change, Table

MISSED_TURNS_TO_AUTOPILOT = 2


def choose(table: Table, seat: int, enabled: bool, now: int) -> Change:
    if not enabled:
        access.may_play(table, seat)
    return _switch(_clock_stopped(table, seat, now) if enabled else table, seat, enabled, away=False).then(
        pause_or_resume, now
    )


def miss_turn(table: Table, seat: int) -> Change:
    missed = table.seats[seat].missed_turns + 1
    if missed >= MISSED_TURNS_TO_AUTOPILOT:
        return _switch(table, seat, True, away=True).preceded_by(events.TurnTimedOut(seat))
    table = table.with_seat(seat, replace(table.seats[seat], missed_turns=missed))
    return Change(table, (events.TurnTimedOut(seat),))


def cover(
    table: Table, seat: int, now: int, after_seconds: int | None, losses: Sequence[Loss] = ()
) -> Change:
    """Once the turn has waited `after_seconds` and its bank is spent, `losses` aside; with None, at once."""
    if not table.seats[seat].plays_by_hand:
        return Change(table)
    if after_seconds is not None:
        if not table.turn or table.turn.seat != seat:
            raise TooEarly("not_awaited", seat=seat, seconds=after_seconds)
        wait_ms = 1000 * after_seconds
        if bank_in_play(table):
            wait_ms = max(wait_ms, (turn_deadline(table) or 0) - table.turn_started_at)
        if (left_ms := has_waited_at(losses, table, wait_ms) - now) > 0:
            raise TooEarly(seconds=math.ceil(left_ms / 1000))
    return _switch(_clock_stopped(table, seat, now), seat, True, away=True).then(pause_or_resume, now)


def _clock_stopped(table: Table, seat: int, now: int) -> Table:
    return banks.charge(table, now) if table.turn and table.turn.seat == seat else table


def _switch(table: Table, seat: int, enabled: bool, away: bool) -> Change:
    player = table.seats[seat]
    if (player.autopilot, player.away, player.missed_turns) != (enabled, away, 0):
        table = table.with_seat(seat, replace(player, autopilot=enabled, away=away, missed_turns=0))
    return Change(table, (events.AutopilotChanged(seat, enabled),) if player.autopilot != enabled else ())
