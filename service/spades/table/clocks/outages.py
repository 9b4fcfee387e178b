"""A person's time doesn't run while they are kept from moving: by an outage, or by a call that failed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from spades.table import events
from spades.table.clocks import deadlines
from spades.table.table import Change, Extension, Table

# What a player has to find the service again, once they can move.
RECOVERY_MS = 15_000


class Outage(NamedTuple):
    """Nobody could reach the game."""

    start: int
    end: int


class Hindrance(NamedTuple):
    """The service kept failing one caller's moves, or their reads of the game."""

    start: int
    end: int
    # They were flooding it at the time.
    is_own_doing: bool


Loss = Outage | Hindrance


def player_deadline(table: Table) -> int | None:
    """When a person's time runs out: that of their turn, or of a pause."""
    if (turn := table.turn) and table.seats[turn.seat].plays_by_hand:
        return deadlines.turn_deadline(table)
    return table.paused_until


def awaited_callers(table: Table) -> list[str]:
    """The names of those who could make the awaited move, or end the pause."""
    seats = [table.seats[table.turn.seat]] if table.turn and not table.paused_until else table.seats
    return [name for name in (*(seat.nonce for seat in seats), table.setup.key_name) if name]


def make_up_for(losses: Sequence[Loss], table: Table, now: int) -> Change | None:
    """Once the `player_deadline` has come, or a bank is to be charged: more time, if a loss took some."""
    is_first = table.extension is None
    since = table.extension.at if table.extension else table.turn_started_at
    counted = losses if is_first else _not_their_own(losses)
    if not (made_up := list(_making_up(counted, since, player_deadline(table) or 0, is_first))):
        return None
    whole = 1000 * (table.setup.pause_seconds if table.paused_until else table.setup.turn_seconds or 0)
    deadline = max(made_up[-1].deadline, now + min(whole, max(each.recovery for each in made_up)))
    table = replace(table, extension=Extension(now, deadline), paused_until=table.paused_until and deadline)
    return Change(table, (events.ClockExtended(),))


def has_waited_at(losses: Sequence[Loss], table: Table, wait_ms: int) -> int:
    """When the turn will have waited this long for a player who could move."""
    at = table.turn_started_at + wait_ms
    for each in _making_up(_not_their_own(losses), table.turn_started_at, at, is_first=True):
        at = max(at, each.deadline, each.lost_until + min(wait_ms, each.recovery))
    return at


class _MadeUp(NamedTuple):
    lost_until: int
    deadline: int
    recovery: int


def _making_up(losses: Iterable[Loss], since: int, deadline: int, is_first: bool) -> Iterator[_MadeUp]:
    """For each loss in turn, the deadline once it is given back."""
    counted_to = since
    for loss in sorted(losses):
        if since < loss.end and loss.start < deadline:
            deadline += max(loss.end - max(loss.start, counted_to), 0)
            counted_to = max(counted_to, loss.end)
            # Or short outages, again and again, would hold every clock for good.
            in_full = is_first or isinstance(loss, Hindrance)
            yield _MadeUp(
                loss.end, deadline, RECOVERY_MS if in_full else min(RECOVERY_MS, loss.end - loss.start)
            )
            is_first = False


def _not_their_own(losses: Iterable[Loss]) -> list[Loss]:
    return [loss for loss in losses if not (isinstance(loss, Hindrance) and loss.is_own_doing)]
