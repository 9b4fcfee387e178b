"""Whole games in one process, with each player shown only its own view."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from time import perf_counter, thread_time
from typing import NamedTuple

from spades.bots.position import Position, position_of
from spades.rules.moves import Move
from spades.rules.options import Rules
from spades.table.lobby import arranging
from spades.table.play import turns
from spades.table.seat import Bot, Person, Skill
from spades.table.setup import Setup
from spades.table.table import Change, Table

# A program that remembers can tell games apart by their ids.
_numbers = count(1)


class Player(NamedTuple):
    choose: Callable[[Position], Move]
    # What the table shows the others. With none, the player passes for a person.
    skill: Skill | None = None


class Outsider(NamedTuple):
    """A program that is sent its seat's view. Its CPU can't be seen, so it is timed by the clock."""

    choose: Callable[[Table, int], Move]
    skill: None = None


class Turn(NamedTuple):
    position: Position
    move: Move
    cpu_seconds: float
    change: Change


def play_game(rules: Rules, seed: str, players: Sequence[Player | Outsider]) -> Iterator[Turn]:
    """Each turn of a game between these players, one to a seat. One seed always gives the same deals."""
    seats = tuple(Bot(skill=player.skill) if player.skill else Person() for player in players)
    table = Table(f"match-{next(_numbers)}", Setup(rules), seats, seed, created_at=0)
    table = arranging.open_table(table, now=0).table
    while table.game and (turn := table.game.turn):
        position = position_of(table, turn.seat)
        player = players[turn.seat]
        clock = perf_counter if isinstance(player, Outsider) else thread_time
        started = clock()
        move = player.choose(table, turn.seat) if isinstance(player, Outsider) else player.choose(position)
        cpu_seconds = clock() - started
        change = turns.human_move(table, turn.seat, move, now=0)
        table = change.table
        yield Turn(position, move, cpu_seconds, change)
