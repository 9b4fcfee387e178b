"""What a worker does when a game's timer is due. table/clocks/timers.py lists the timers."""

from collections.abc import Callable

from spades.bots.position import Position, position_of
from spades.monitoring.metrics import MOVES
from spades.rules.moves import Move
from spades.store.health.uptime import HEARTBEAT_MS, SILENCE_MS
from spades.table.clocks import pauses, turn_clock
from spades.table.clocks.clock import Outage
from spades.table.clocks.timers import Timer, next_step, timers
from spades.table.lobby import absences, matching
from spades.table.play import forfeits, turns
from spades.table.refusals import NotFound, StaleVersion, TooEarly
from spades.table.seat import Bot, Skill, searches
from spades.table.table import Change, Table
from spades.usecases.changes import lost_time
from spades.usecases.changes.tables import Decide, Tables
from spades.usecases.games import deleting

Choose = Callable[[Skill, Position], Move]

_BOT_MOVES = MOVES.labels("bot")
# As many as can come between two turns of one person.
_MOST_MOVES = 6
_SOON_MS = HEARTBEAT_MS // 5


class NothingDue(Exception):
    """The game is gone, or waits only for a person."""


def attend(tables: Tables, game_id: str, choose: Choose) -> int | None:
    """Does what is due, which schedules what comes next; or gives the milliseconds to wait for it."""
    snapshot, now = tables.store.games.load(game_id).snapshot, tables.now(game_id)
    if snapshot is None or not (found := timers(table := snapshot.table)):
        raise NothingDue
    if not (due := [timer for timer in found if timer.at <= now]):
        return found[0].at - now
    try:
        if any(timer.kind == "expires" for timer in due):
            deleting.expire(tables, game_id)
        elif due[0].kind == "bot_moves":
            _move(tables, table, choose)
        elif due[0].kind in ("turn_ends", "pause_ends"):
            return _time_out(tables, table, due[0], now, choose)
        else:
            return _tend_lobby(tables, table, now)
    except TooEarly:
        return _SOON_MS
    except (StaleVersion, NotFound):
        pass
    return None


def _tend_lobby(tables: Tables, seen: Table, now: int) -> int | None:
    """Those who have gone go first, so that no bots are dealt in with them."""
    outage_ends = [loss.end for loss in lost_time.losses(tables.store, seen, now) if isinstance(loss, Outage)]
    sightings = absences.Sightings(tables.store.channels.last_connected(seen.id), max(outage_ends, default=0))
    now = tables.now(seen.id)

    def tend(table: Table, at: int) -> Change:
        if table.status != "waiting":
            raise StaleVersion
        at = max(at, now)
        change = absences.give_up_on_the_absent(matching.release_holds(table, at), sightings, at)
        return change.then(absences.forfeit_no_shows, sightings, at).then(absences.deal_if_due, sightings, at)

    if tend(seen, now).table is not seen:
        tables.change(seen.id, tend)
        return None
    times = (*(timer.at for timer in timers(seen)), absences.next_look_at(seen, sightings, now))
    return min((at for at in times if at and at > now), default=now) - now


def _time_out(tables: Tables, table: Table, timer: Timer, now: int, choose: Choose) -> int | None:
    """A person's time is up only once an API process is known to have been there until the end of it."""
    last_heartbeat, losses = lost_time.with_last_heartbeat(tables.store, table, now)
    if last_heartbeat < timer.at:
        return SILENCE_MS if now - last_heartbeat > SILENCE_MS else _SOON_MS
    if turn_clock.credit(table, losses, now).events:
        _change(tables, table, lambda table, now: turn_clock.credit(table, losses, now))
    elif timer.kind == "pause_ends":
        _change(tables, table, pauses.resume)
    elif forfeits.time_out_forfeits(table):
        _change(tables, table, forfeits.for_missed_turns)
    else:
        _move(tables, table, choose)
    return None


def _move(tables: Tables, seen: Table, choose: Choose) -> None:
    """Bots that follow and don't search move in the same commit. After a conflict, none thinks again."""
    moves, made = [_choice(seen, choose)], 0

    def decide(table: Table, now: int) -> Change:
        nonlocal made
        change, made = Change(table), 0
        while made == 0 or (made < _MOST_MOVES and _follows_at_once(change, now)):
            if made == len(moves):
                moves.append(_choice(change.table, choose))
            seat, move = moves[made]
            change, made = change.then(turns.bot_move, seat, move, now), made + 1
        return change

    _change(tables, seen, decide)
    _BOT_MOVES.inc(made)


def _change(tables: Tables, seen: Table, decide: Decide) -> None:
    """Commits only if the position and the timer are unchanged. Anything else may have changed."""

    def if_still_due(table: Table, now: int) -> Change:
        # Otherwise, whoever changed the game has scheduled what comes next.
        if (step := next_step(table)) != next_step(seen) or step is None or table.game != seen.game:
            raise StaleVersion
        # This process's idea of the time can move back a little, as when another master takes over.
        if step.kind != "bot_moves" and now < step.at:
            raise TooEarly
        return decide(table, now)

    tables.change(seen.id, if_still_due)


def _choice(table: Table, choose: Choose) -> tuple[int, Move]:
    assert table.turn
    seat = table.turn.seat
    return seat, choose(table.holder(seat).skill, position_of(table, seat))


def _follows_at_once(change: Change, now: int) -> bool:
    """Not for a person's seat, where an undo must know the move's version; nor in the next hand."""
    table, turn = change.table, change.table.turn
    if turn is None or change.finished_hand or not isinstance(bot := table.seats[turn.seat], Bot):
        return False
    return next_step(table) == Timer(now, "bot_moves") and not searches(bot.skill)
