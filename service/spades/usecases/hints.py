"""Hints: `normal`'s at once, and `expert`'s by way of a worker."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from typing import NamedTuple

from msgspec.structs import asdict

from spades.bots import normal
from spades.bots.position import Position
from spades.rules.refusals import NotYourTurn
from spades.store.errors import StoreUnavailable
from spades.store.games import Games, Snapshot
from spades.store.hints import Hints
from spades.store.ids import digest
from spades.table import access, turns
from spades.table.access import Caller
from spades.table.coaching import Tip
from spades.table.queues import HINTS, owned
from spades.table.seat import Level
from spades.table.table import Table
from spades.usecases.play import position_of
from spades.usecases.reading import Reading
from spades.usecases.refusals import Overloaded, RateLimited

EXPERT_SECONDS = 2.0

# Holds the request until the table is as wanted, for some seconds at most, and gives it as it then is.
Wait = Callable[[Callable[[Table], bool], float], Snapshot]


class Hint(NamedTuple):
    level: Level
    tip: Tip


class Hinting:
    def __init__(self, reading: Reading, games: Games, hints: Hints) -> None:
        self._reading, self._games, self._hints = reading, games, hints

    def from_normal(self, game_id: str, caller: Caller) -> Hint:
        return _from_normal(_position(self._reading.snapshot(game_id, caller).table, caller))

    def from_expert(self, game_id: str, caller: Caller, wait: Wait) -> Hint:
        """`normal` covers for a worker that is late, for a full Redis, and where there is no room to wait."""
        table = self._reading.snapshot(game_id, caller).table
        position = _position(table, caller)
        question, tip = _question(position), None

        def is_settled(table: Table) -> bool:
            nonlocal tip
            if _position(table, caller) != position:
                return True
            tip = self._hints.answer_to(game_id, question)
            return tip is not None

        with suppress(StoreUnavailable, Overloaded, RateLimited):
            self._hints.ask(game_id, question, int(1000 * EXPERT_SECONDS), owned(HINTS, table.owner))
            position = _position(wait(is_settled, EXPERT_SECONDS).table, caller)
        return Hint("expert", tip) if tip else _from_normal(position)

    def answer(self, game_id: str, advise: Callable[[Position], Tip]) -> None:
        """A worker's part. It does nothing unless someone still waits for a hint on this very position."""
        snapshot = self._games.load(game_id).snapshot
        if snapshot and (turn := snapshot.table.turn):
            position = position_of(snapshot.table, turn.seat)
            if self._hints.is_open(game_id, question := _question(position)):
                self._hints.answer(game_id, question, advise(position))


def _position(table: Table, caller: Caller) -> Position:
    seat = access.seat_of(table, caller)
    access.may_be_assisted(table)
    turn = turns.game_in_play(table).turn
    access.may_play(table, seat)
    if turn and turn.seat != seat:
        raise NotYourTurn(turn=turn.seat)
    return position_of(table, seat)


def _question(position: Position) -> str:
    return digest(astuple(position))


def _from_normal(position: Position) -> Hint:
    advice = normal.advise(position)
    return Hint("normal", Tip(asdict(advice.move), advice.why, advice.facts))
