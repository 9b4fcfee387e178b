"""A turn's clock and a pause don't run while nobody can reach the game."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from spades.table import clock, events
from spades.table.table import Change, Extension, Table

# What a player has, at least, once they can move again.
RECOVERY_SECONDS = 15


class Outage(NamedTuple):
    start: int
    end: int


def player_deadline(table: Table) -> int | None:
    """When a person's time runs out: that of their turn, or of a pause."""
    if (turn := table.turn) and table.seats[turn.seat].plays_by_hand:
        return clock.turn_deadline(table)
    return table.paused_until


def make_up_for(outages: Sequence[Outage], table: Table, now: int) -> Change | None:
    """For a table whose `player_deadline` has come: more time, if any of the outages took some."""
    deadline = player_deadline(table) or 0
    since, was_cut_short = table.extension.at if table.extension else table.turn_started_at, False
    for start, end in outages:
        if since < end and start < deadline:
            deadline, was_cut_short = deadline + end - max(start, since), True
    if not was_cut_short:
        return None
    whole = table.setup.pause_seconds if table.paused_until else table.setup.turn_seconds or 0
    deadline = max(deadline, now + 1000 * min(whole, RECOVERY_SECONDS))
    table = replace(table, extension=Extension(now, deadline), paused_until=table.paused_until and deadline)
    return Change(table, (events.ClockExtended(),))
