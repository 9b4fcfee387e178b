"""Playing a stored game again from its first deal, with only its log to go by."""

from itertools import takewhile

from msgspec.structs import replace

from spades.rules.events import HandDealt
from spades.rules.refusals import Refusal
from spades.table.clocks import pauses
from spades.table.clocks.retention import Retention
from spades.table.commits import commit_of
from spades.table.events import (
    AutopilotChanged,
    ClockExtended,
    GamePaused,
    GameResumed,
    PauseAsked,
    PauseWithdrawn,
    PlayerJoined,
    TurnTimedOut,
)
from spades.table.lobby import newcomers
from spades.table.phases import Lobby
from spades.table.play import autopilot, turns
from spades.table.responses.times import rfc3339
from spades.table.seat import Person
from spades.table.table import Change
from tests.faults.receiver import Hook
from tests.faults.tables import PAUSE_SECONDS

KEEP_SECONDS = 24 * 3600
_RETENTION = Retention(*[1000 * KEEP_SECONDS] * 3)


def replay(game):
    """What should be stored, and the webhooks that are owed. An illegal move raises a Refusal."""
    # Of the snapshot, only what was fixed by the deal is used, and a latecomer's nonce.
    last, moves = game.table, game.moves()
    seats = tuple(replace(getattr(seat, "replaced", None) or seat, bot_moves=0) for seat in last.seats)
    log, hands, hooks = list(takewhile(lambda each: not isinstance(each.event, HandDealt), game.log)), [], []
    table = replace(last, seats=seats, phase=Lobby(), departures=(), version=len(log), expires_at=None)
    for seat in table.people:
        table = table.with_person(seat, autopilot=None, missed_turns=0, bank_spent_ms=0)
    while len(log) < len(game.log):
        first = game.log[len(log)]
        if game.came_back_twice and _was_forgiven(game, table):
            table = autopilot.choose(table, 0, False, first.at).table
        change = _change(table, first.event, first.at, moves, last)
        if not change.events:
            break
        has_moved, was_paused = change.table.game != table.game, table.pause
        commit = commit_of(change, table, b"", first.at, _RETENTION)
        table, log = commit.table, log + commit.events
        hands += filter(None, [change.finished_hand])
        if table.turn is None:
            hooks.append(Hook(table.id, table.version, "game_finished", None, rfc3339(first.at)))
        elif (has_moved or (was_paused and _ends_a_commit(game, table))) and _is_awaited(table):
            hooks.append(Hook(table.id, table.version, "turn_started", table.turn.seat, rfc3339(first.at)))
    if last.setup.bank_seconds and any(logged.event == ClockExtended() for logged in log):
        # The log doesn't say how much time was given back, so the banks can't be worked out.
        for seat, person in last.people.items():
            table = table.with_person(seat, bank_spent_ms=person.bank_spent_ms)
    return game._replace(table=table, log=log, hands=hands), hooks if table.setup.key_name else []


def owed_hooks(game, across_releases):
    """This code can't replay the release's games, so across an upgrade only the last is looked for."""
    table = game.table
    if across_releases and table.finished and table.setup.key_name:
        return [Hook(table.id, table.version, "game_finished", None, rfc3339(table.finished.at))]
    try:
        return [] if across_releases else replay(game)[1]
    except Refusal:
        return []


def _is_awaited(table):
    return table.is_asked_to_move(table.turn.seat) and not table.pause


def _ends_a_commit(game, table):
    """A move that ends a pause shares its commit, and so its time."""
    return all(logged.at != table.updated_at for logged in game.log[table.version :][:1])


def _was_forgiven(game, table):
    """Whether seat 0 has missed a turn that, going by what comes next, no longer counts against it."""
    if 0 not in table.people or not table.seats[0].missed_turns:
        return False
    rest = [logged.event for logged in game.log[table.version :]]
    if TurnTimedOut(0) in rest:
        return rest[rest.index(TurnTimedOut(0)) + 1] != AutopilotChanged(0, True)
    return not game.table.seats[0].missed_turns


def _change(table, event, at, moves, last):
    match event:
        case HandDealt():
            return turns.deal_first_hand(table, at)
        case AutopilotChanged(seat, False):
            return autopilot.choose(table, seat, False, at)
        case PlayerJoined(seat):
            person = Person(nonce=last.seats[seat].nonce)
            return newcomers.join(table, person, None, at, by_code=True, by_key=False)
        case PauseAsked(seat):
            return pauses.ask(table, seat, PAUSE_SECONDS, at)
        case PauseWithdrawn(seat):
            return pauses.withdraw(table, seat, at)
        case GamePaused():
            return pauses.pause_by_key(table, PAUSE_SECONDS, at)
        case GameResumed():
            return pauses.resume(table, at)
        case ClockExtended():
            return Change(table, (event,))
    if (logged := next(moves, None)) is None:
        return Change(table)
    return (turns.human_move if logged.by_hand else turns.bot_move)(table, logged.seat, logged.move, at)
