"""Holding a game whose people are all away, so that bots don't finish it behind their backs."""

from msgspec.structs import replace

from spades.table import events
from spades.table.table import Change, Table


def pause_or_resume(table: Table, now: int) -> Change:
    """To follow anything that can change who plays by hand."""
    if not _is_unattended(table):
        table = replace(table, abandoned=False) if table.abandoned else table
        return _resume(table, now) if table.paused_until else Change(table)
    if table.paused_until or table.abandoned or not table.setup.pause_seconds:
        return Change(table)
    if _is_handing_over(table, now):
        return Change(table)  # the pause follows the bot's move
    paused = replace(table.with_new_clock(now), paused_until=now + 1000 * table.setup.pause_seconds)
    return Change(paused, (events.GamePaused(),))


def run_out(table: Table, now: int) -> Change:
    """Nobody came back, so the bots carry on."""
    return _resume(replace(table, abandoned=True), now)


def _is_unattended(table: Table) -> bool:
    if table.game is None or table.finished_at or any(seat.plays_by_hand for seat in table.seats):
        return False
    return any(seat.away for seat in table.seats)


def _is_handing_over(table: Table, now: int) -> bool:
    """Someone has chosen autopilot part-way through their turn. A pause now would give them a new clock."""
    player = table.seats[table.turn.seat] if table.turn else None
    return player is not None and player.autopilot and not player.away and table.turn_started_at < now


def _resume(table: Table, now: int) -> Change:
    return Change(replace(table.with_new_clock(now), paused_until=None), (events.GameResumed(),))
