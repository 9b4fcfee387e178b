"""Hints: `normal`'s at once, and `expert`'s by way of a worker."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from typing import NamedTuple

from msgspec.structs import replace

from spades.bots import endings, normal
from spades.bots.position import Position, position_of
from spades.failures import StoreFailure
from spades.rules.moves import body_of
from spades.rules.refusals import NotYourTurn
from spades.store.ids import digest
from spades.table import access
from spades.table.access import Caller
from spades.table.coaching.findings import Tip
from spades.table.refusals import Overloaded, RateLimited
from spades.table.seat import Level
from spades.table.table import Snapshot, Table
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup

EXPERT_SECONDS = 2.0

# Holds the request until the table is as wanted, for some seconds at most, and gives it as it then is.
Wait = Callable[[Table, Callable[[Table], bool], float], Snapshot]
# Takes one from the caller's allowance of endings, which cost this process many times any other hint.
MaySolve = Callable[[], bool]


class Hint(NamedTuple):
    level: Level
    tip: Tip


def from_normal(tables: Tables, game_id: str, caller: Caller, may_solve: MaySolve) -> Hint:
    return _from_normal(_position(lookup.snapshot(tables, game_id, caller).table, caller), may_solve)


def from_expert(tables: Tables, game_id: str, caller: Caller, wait: Wait, may_solve: MaySolve) -> Hint:
    """`normal` covers for a worker that is late, for a full Redis, and where there is no room to wait."""
    table = lookup.snapshot(tables, game_id, caller).table
    position = _position(table, caller)
    request_id, tip = _request_id(position), None

    def is_settled(table: Table) -> bool:
        nonlocal tip
        if _position(table, caller) != position:
            return True
        tip = tables.store.hints.answer_to(game_id, request_id)
        return tip != "pending"

    with suppress(StoreFailure, Overloaded, RateLimited):
        tables.store.hints.ask(table, request_id, int(1000 * EXPERT_SECONDS))
        position = _position(wait(table, is_settled, EXPERT_SECONDS).table, caller)
    return _hint("expert", position, tip) if isinstance(tip, Tip) else _from_normal(position, may_solve)


def answer_next(tables: Tables, game_id: str, queue: str, advise: Callable[[Position], Tip]) -> bool:
    def work(request_id: int) -> Tip | None:
        """None if play has moved on."""
        snapshot = tables.store.games.load(game_id).snapshot
        turn = snapshot.table.turn if snapshot else None
        position = position_of(snapshot.table, turn.seat) if snapshot and turn else None
        return advise(position) if position and _request_id(position) == request_id else None

    return tables.store.hints.answer_next(game_id, queue, work)


def _position(table: Table, caller: Caller) -> Position:
    seat = access.seat_of(table, caller)
    access.may_be_assisted(table)
    turn = table.play.game.turn
    access.may_see_cards(table, seat)
    access.may_play(table, seat)
    if turn and turn.seat != seat:
        raise NotYourTurn(turn=turn.seat)
    return position_of(table, seat)


def _request_id(position: Position) -> int:
    """A hash of the position, truncated to fit a Redis sorted-set score."""
    return int.from_bytes(hashlib.sha256(digest(astuple(position)).encode()).digest()[:6])


def _from_normal(position: Position, may_solve: MaySolve) -> Hint:
    is_too_dear = endings.needs_solving(position) and not may_solve()
    advice = normal.by_rule_of_thumb(position) if is_too_dear else normal.advise(position)
    return _hint("normal", position, Tip(body_of(advice.move), advice.why, advice.facts))


def _hint(level: Level, position: Position, tip: Tip) -> Hint:
    """A player who has yet to take a trick must be told why the hint no longer guards their nil."""
    seat = position.seat
    is_doomed = position.action == "play" and position.sure_spades and not position.tricks[seat]
    if is_doomed and position.nil_stake(seat):
        tip = replace(tip, facts=tip.facts | {"nil_is_lost": True})
    return Hint(level, tip)
