"""Whole games between players in one process, each shown only its own view."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spades.bots.position import Position
from spades.rules.moves import Move
from spades.rules.options import Rules
from spades.rules.seats import SEATS
from spades.table import lobby, turns
from spades.table.seat import bot
from spades.table.table import Change, Setup, Table
from spades.table.view import own_view, table_view

Player = Callable[[Position], Move]


class Turn(NamedTuple):
    position: Position
    move: Move
    change: Change


def play_game(rules: Rules, seed: str, players: Sequence[Player]) -> Iterator[Turn]:
    """Each turn of a game between these four. One seed always gives the same deals."""
    table = lobby.open_table(Table("match", Setup(rules), tuple(bot() for _ in SEATS), seed, 0), now=0).table
    while table.game and (turn := table.game.turn):
        position = Position.of(table_view(table, "public"), own_view(table, turn.seat))
        move = players[turn.seat](position)
        change = turns.bot_move(table, turn.seat, move, now=0)
        table = change.table
        yield Turn(position, move, change)
