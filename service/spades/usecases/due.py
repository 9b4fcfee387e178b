"""What is done to a game when its time comes: bots fill the lobby, a bot moves, or the game expires."""

from collections.abc import Callable
from contextlib import suppress

from spades.bots.position import Position
from spades.monitoring.metrics import MOVES
from spades.rules.moves import Move
from spades.store.games import Snapshot
from spades.table import clock, lobby, turns
from spades.table.access import Caller
from spades.table.refusals import NotFound, StaleVersion
from spades.table.seat import DEFAULT_LEVEL, Level
from spades.table.table import Change, Table
from spades.usecases.play import position_of
from spades.usecases.tables import Asker, Tables

Choose = Callable[[Level, Position], Move]

_BOT_MOVES = MOVES.labels("bot")


def attend(tables: Tables, game_id: str, choose: Choose) -> bool:
    """Does what is due, if anything still is. False if there is no such game."""
    games = tables.store.games
    if (snapshot := games.load(game_id).snapshot) is None:
        return False

    def has_expired(snapshot: Snapshot | None) -> bool:
        return snapshot is not None and clock.has_expired(snapshot.table, games.now(game_id))

    if has_expired(snapshot):
        tables.delete(game_id, has_expired)
        return True

    seen, moved = snapshot.table, False

    def decide(table: Table, now: int) -> Change:
        nonlocal moved
        # Whoever changed the game meanwhile has set its next due time, too.
        if table.version != seen.version:
            raise StaleVersion
        acts_at = clock.bots_act_at(table)
        if acts_at is None or acts_at > now:
            return Change(table)  # committing this puts the right time back in place of the lease
        if table.game is None or (turn := table.game.turn) is None:
            return lobby.start(table, now)
        moved, level = True, table.seats[turn.seat].level or DEFAULT_LEVEL
        return turns.bot_move(table, turn.seat, choose(level, position_of(table, turn.seat)), now)

    with suppress(StaleVersion, NotFound):
        tables.change(game_id, Asker(Caller()), decide)
        _BOT_MOVES.inc(moved)
    return True
