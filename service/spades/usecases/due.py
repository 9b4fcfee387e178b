"""What is done to a game when its time comes: bots fill the lobby, a bot moves, or the game expires."""

from collections.abc import Callable
from contextlib import suppress

from spades.bots.position import Position
from spades.monitoring.metrics import MOVES
from spades.rules.moves import Move
from spades.store.games import Games
from spades.table import clock, lobby, turns
from spades.table.refusals import NotFound, StaleVersion
from spades.table.retention import has_expired
from spades.table.seat import DEFAULT_LEVEL, Level
from spades.table.table import Change, Table
from spades.usecases.deleting import Deleting
from spades.usecases.play import position_of
from spades.usecases.tables import Tables

Choose = Callable[[Level, Position], Move]

_BOT_MOVES = MOVES.labels("bot")


class DueGames:
    def __init__(self, games: Games, tables: Tables, deleting: Deleting) -> None:
        self._games, self._tables, self._deleting = games, tables, deleting

    def attend(self, game_id: str, choose: Choose) -> bool:
        """Does what is due, if anything still is. False if there is no such game."""
        if (snapshot := self._games.load(game_id).snapshot) is None:
            return False
        table, now = snapshot.table, self._games.now(game_id)
        with suppress(StaleVersion, NotFound):
            if has_expired(table, now):
                self._deleting.expire(game_id)
            elif table.game and (turn := table.game.turn) and _bots_are_due(table, now):
                level = table.seats[turn.seat].level or DEFAULT_LEVEL
                self._move(table, turn.seat, choose(level, position_of(table, turn.seat)))
            else:
                self._tables.change(game_id, _fill_lobby_if_due)
        return True

    def _move(self, seen: Table, seat: int, move: Move) -> None:
        """The move holds as long as its position does, whatever else changed while the bot thought."""

        def decide(table: Table, now: int) -> Change:
            # Whoever changed the game meanwhile has set its next due time, too.
            if table.game != seen.game or not _bots_are_due(table, now):
                raise StaleVersion
            return turns.bot_move(table, seat, move, now)

        self._tables.change(seen.id, decide)
        _BOT_MOVES.inc()


def _fill_lobby_if_due(table: Table, now: int) -> Change:
    if table.game is None and _bots_are_due(table, now):
        return lobby.start(table, now)
    return Change(table)  # committing this puts the right time back in place of the lease


def _bots_are_due(table: Table, now: int) -> bool:
    acts_at = clock.bots_act_at(table)
    return acts_at is not None and acts_at <= now
