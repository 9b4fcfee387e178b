"""What a player does from a seat."""

from collections.abc import Callable

from spades.monitoring.metrics import MOVES
from spades.rules.events import Mover
from spades.rules.moves import Move
from spades.table import access
from spades.table.play import autopilot, turns
from spades.table.table import Args, Change, Table
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables

_HUMAN_MOVES = MOVES.labels("human")


def move(tables: Tables, game_id: str, call: Call, move: Move, expected_version: int | None) -> Answer:
    by: Mover = "key" if call.caller.role == "key" else "player"

    def act(table: Table, seat: int, now: int) -> Change:
        return turns.human_move(table, seat, move, now, expected_version, by)

    answer = from_seat(tables, game_id, call, act)
    if not answer.replayed:
        _HUMAN_MOVES.inc()
    return answer


def set_autopilot(tables: Tables, game_id: str, call: Call, enabled: bool) -> Answer:
    def act(table: Table, seat: int, now: int) -> Change:
        if enabled:
            access.may_be_assisted(table)
        turns.refuse_unless_in_play(table)
        return autopilot.choose(table, seat, enabled, now)

    return from_seat(tables, game_id, call, act)


def from_seat(
    tables: Tables, game_id: str, call: Call, act: Callable[[Table, int, int, *Args], Change], *args: *Args
) -> Answer:
    """`act` is given the table, the caller's seat, the time and then `args`."""
    return tables.change(
        game_id, lambda table, now: act(table, access.seat_of(table, call.caller), now, *args), call
    )
