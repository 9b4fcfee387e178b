"""Reading what has been played."""

from spades.rules.sheet import FinishedHand
from spades.table.access import Caller
from spades.table.refusals import NotFound
from spades.table.table import Table
from spades.usecases.tables import Tables


def finished_hands(tables: Tables, game_id: str, caller: Caller) -> tuple[Table, list[FinishedHand]]:
    table = tables.read(game_id, caller)[0].table
    count = _hands_finished(table)
    return table, tables.store.games.hands(game_id, 1, count) if count else []


def finished_hand(tables: Tables, game_id: str, caller: Caller, number: int) -> tuple[Table, FinishedHand]:
    table = tables.read(game_id, caller)[0].table
    if 1 <= number <= _hands_finished(table) and (hands := tables.store.games.hands(game_id, number, number)):
        return table, hands[0]
    raise NotFound("hand")


def _hands_finished(table: Table) -> int:
    return table.game.last_hand.number if table.game and table.game.last_hand else 0
