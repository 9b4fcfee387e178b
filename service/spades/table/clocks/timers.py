"""All that happens to a table by the passing of time. A worker comes when the first timer is due."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from spades.table.clocks import turn_clock
from spades.table.phases import InPlay, Lobby
from spades.table.table import Table

# A lobby's players may start it once its host has been away this long.
HOST_AWAY_MS = 60_000

TimerKind = Literal[
    "deal",
    "no_shows_forfeit",
    "hold_ends",
    "check_presence",
    "bot_moves",
    "turn_ends",
    "pause_ends",
    "expires",
]


class Timer(NamedTuple):
    at: int
    kind: TimerKind


def timers(table: Table) -> list[Timer]:
    """The earliest first. A game never expires while the service has a step to take, however late that is."""
    step = next_step(table)
    found = [step] if step else [Timer(table.expires_at, "expires")] if table.expires_at else []
    return sorted([*found, *_lobby_timers(table)]) if isinstance(table.phase, Lobby) else found


def next_step(table: Table) -> Timer | None:
    """When the service moves the game on by itself."""
    if isinstance(table.phase, Lobby):
        if table.setup.starts_at and table.setup.absence == "forfeit" and table.open_seats:
            return Timer(table.setup.starts_at, "no_shows_forfeit")
        return Timer(at, "deal") if (at := _deal_at(table)) is not None else None
    if not isinstance(play := table.phase, InPlay) or (turn := play.game.turn) is None:
        return None
    if play.pause:
        return Timer(play.pause.clock.ends_at or 0, "pause_ends")
    deadline = turn_clock.deadline(table)
    if table.plays_manually(turn.seat):
        return None if deadline is None else Timer(deadline, "turn_ends")
    if table.seats[turn.seat].external:
        return Timer(deadline or play.clock.started_at + turn_clock.EXTERNAL_BOT_MS, "turn_ends")
    after_delay = play.clock.started_at + table.setup.bot_delay_ms
    return Timer(min(after_delay, deadline or after_delay), "bot_moves")


def has_expired(table: Table, now: int) -> bool:
    return table.expires_at is not None and table.expires_at <= now and next_step(table) is None


def deals_when_full(table: Table) -> bool:
    """A rematch has its partners already, so it has no use for `auto_start: false`."""
    return table.setup.auto_start or table.rematch_of is not None or table.setup.starts_at is not None


def watched_hosts(table: Table) -> list[str]:
    """The nonces of the creator's seats, while others wait in a lobby that only the creator can start."""
    people = table.people.values()
    if table.setup.key_name or table.rematch_of or table.phase != Lobby(creator_left=False):
        return []
    if all(person.issued_to_creator for person in people):
        return []
    return [person.nonce for person in people if person.issued_to_creator and person.nonce]


def _deal_at(table: Table) -> int | None:
    tickets = table.tickets
    if deals_when_full(table) and not table.open_seats:
        return max([table.setup.starts_at or table.created_at, *(ticket.seated_at for ticket in tickets)])
    bots_at = min((ticket.bots_at for ticket in tickets if ticket.bots_at is not None), default=None)
    holds = [seat.held_until or 0 for seat in table.open_seats.values()]
    return None if bots_at is None else max([bots_at, *holds])


def _lobby_timers(table: Table) -> Iterator[Timer]:
    for seat in table.open_seats.values():
        if seat.held_until:
            yield Timer(seat.held_until, "hold_ends")
    # Who is connected is no part of the table, so after the first check the worker sets its own times.
    for ticket in table.tickets:
        if ticket.away_seconds:
            yield Timer(ticket.seated_at + 1000 * ticket.away_seconds, "check_presence")
    if watched_hosts(table):
        yield Timer(max(table.updated_at, table.created_at + HOST_AWAY_MS), "check_presence")
