"""Playing a stored game again from its first deal, with only its log to go by."""

from msgspec.structs import replace

from spades.table import lobby, turns
from spades.table.events import Logged
from spades.table.table import Table
from spades.table.times import rfc3339
from tests.faults.receiver import Hook
from tests.faults.stored import StoredGame

KEEP_SECONDS = 24 * 3600


def replay(game):
    """What should be stored, and the webhooks that are owed. An illegal move raises a Refusal."""
    log, hands, hooks = [], [], []
    for change, at in _commits(game):
        log += [Logged(version, at, event) for version, event in enumerate(change.events, len(log) + 1)]
        hands += filter(None, [change.finished_hand])
        table = replace(change.table, version=len(log), expires_at=at + 1000 * KEEP_SECONDS)
        if (turn := table.game.turn) is None:
            hooks.append(Hook(table.id, table.version, "game_finished", None, rfc3339(at)))
        elif table.seats[turn.seat].plays_by_hand:
            hooks.append(Hook(table.id, table.version, "turn_started", turn.seat, rfc3339(at)))
    return StoredGame(table, log, hands), hooks if table.setup.key_name else []


def _commits(game):
    # Of the snapshot, only what was fixed at creation is used.
    last = game.table
    seats = tuple(replace(seat, autopilot=False, missed_turns=0, bot_moves=0) for seat in last.seats)
    first = Table(last.id, last.setup, seats, last.seed, last.created_at, last.invite_code)
    change = lobby.open_table(first, first.created_at)
    yield change, first.created_at
    for seat, move, at, by_hand in game.moves():
        change = (turns.human_move if by_hand else turns.bot_move)(change.table, seat, move, at)
        yield change, at
