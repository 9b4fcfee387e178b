"""Holding a game whose people are all away, so that bots don't finish it behind their backs."""

from spades.table import events
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import Clock
from spades.table.phases import InPlay, Pause
from spades.table.table import Change, Table


def pause_or_resume(table: Table, now: int) -> Change:
    """Follows anything that can change who plays by hand."""
    if not isinstance(play := table.phase, InPlay):
        return Change(table)
    if not _is_unattended(table):
        table = table.with_play(abandoned=False) if play.abandoned else table
        return _resume(table, now) if play.pause else Change(table)
    if play.pause or play.abandoned or not table.setup.pause_seconds or _is_handing_over(table, now):
        return Change(table)
    pause = Pause("absence", Clock.start(now, 1000 * table.setup.pause_seconds))
    return Change(table.with_play(pause=pause), (events.GamePaused(),))


def run_out(table: Table, now: int) -> Change:
    """Nobody came back, so the bots carry on."""
    return _resume(table.with_play(abandoned=True), now)


def _is_unattended(table: Table) -> bool:
    if any(map(table.plays_by_hand, range(len(table.seats)))):
        return False
    return any(person.autopilot == "away" for person in table.people.values())


def _is_handing_over(table: Table, now: int) -> bool:
    """Someone chose autopilot in mid-turn. The bot moves first, or a pause would give them a new clock."""
    person = table.people.get(table.turn.seat) if table.turn else None
    return person is not None and person.autopilot == "chosen" and table.play.clock.started_at < now


def _resume(table: Table, now: int) -> Change:
    return Change(turn_clock.restart(table, now).with_play(pause=None), (events.GameResumed(),))
