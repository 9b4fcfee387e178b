"""What a player does from a seat."""

from collections.abc import Callable

from spades.bots import normal
from spades.bots.position import Position
from spades.monitoring.metrics import MOVES
from spades.rules.moves import Move
from spades.rules.refusals import NotYourTurn
from spades.table import access, occupants, turns
from spades.table.access import Caller
from spades.table.table import Change, Table
from spades.table.view import own_view, table_view
from spades.usecases.credentials import new_nonce
from spades.usecases.tables import Answer, Asker, Tables

_HUMAN_MOVES = MOVES.labels("human")


def move(tables: Tables, game_id: str, asker: Asker, move: Move, expected_version: int | None) -> Answer:
    answer = _from_seat(
        tables,
        game_id,
        asker,
        lambda table, seat, now: turns.human_move(table, seat, move, now, expected_version),
    )
    if not answer.replayed:
        _HUMAN_MOVES.inc()
    return answer


def set_autopilot(tables: Tables, game_id: str, asker: Asker, enabled: bool) -> Answer:
    return _from_seat(
        tables, game_id, asker, lambda table, seat, _: turns.choose_autopilot(table, seat, enabled)
    )


def resign(tables: Tables, game_id: str, asker: Asker) -> Answer:
    return _from_seat(tables, game_id, asker, turns.resign)


def leave(tables: Tables, game_id: str, asker: Asker) -> Answer:
    return _from_seat(tables, game_id, asker, occupants.leave)


def reissue_token(tables: Tables, game_id: str, asker: Asker) -> Answer:
    return _from_seat(
        tables, game_id, asker, lambda table, seat, _: occupants.reissue(table, seat, new_nonce())
    )


def hint(tables: Tables, game_id: str, caller: Caller) -> normal.Advice:
    table = tables.read(game_id, caller)[0].table
    seat = access.seat_of(table, caller)
    access.may_be_assisted(table)
    if (turn := turns.game_in_play(table).turn) and turn.seat != seat:
        raise NotYourTurn(turn=turn.seat)
    return normal.advise(position_of(table, seat))


def position_of(table: Table, seat: int) -> Position:
    """All that a bot is given: the same view as a human in that seat."""
    return Position.of(table_view(table, "public"), own_view(table, seat))


def _from_seat(
    tables: Tables, game_id: str, asker: Asker, act: Callable[[Table, int, int], Change]
) -> Answer:
    return tables.change(
        game_id, asker, lambda table, now: act(table, access.seat_of(table, asker.caller), now)
    )
