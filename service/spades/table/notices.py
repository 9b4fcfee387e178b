"""What a backend is told by webhook."""

from msgspec.structs import replace

from spades.rules.frozen import Frozen
from spades.table import clock, view
from spades.table.shapes import GameResultShape, Shape
from spades.table.table import Commit, Table
from spades.table.times import rfc3339


class NoticeData(Shape):
    game_id: str
    version: int
    key_name: str | None = None
    seat: int | None = None
    external_id: str | None = None
    turn_deadline: str | None = None
    result: GameResultShape | None = None


class Notice(Frozen):
    type: str
    at: int
    data: NoticeData


def notice_of(commit: Commit) -> Notice | None:
    before, table, now = commit.before, commit.table, commit.at
    if commit.after is None:
        return Notice("game_deleted", now, _data(table))
    if table.game is None or (before and before.game == table.game):
        return None
    data = _data(table)
    if (turn := table.game.turn) is None:
        return Notice("game_finished", now, replace(data, result=view.result_view(table, "members")))
    if not table.seats[turn.seat].plays_by_hand:
        return None
    data.seat, data.external_id = turn.seat, table.seats[turn.seat].external_id
    if deadline := clock.turn_deadline(table):
        data.turn_deadline = rfc3339(deadline)
    return Notice("turn_started", now, data)


def without_person(notice: Notice, key_name: str, external_id: str) -> Notice:
    data = notice.data
    if data.key_name != key_name:
        return notice
    if data.external_id == external_id:
        data = replace(data, external_id=None)
    if data.result:
        players = [
            replace(player, name=None, external_id=None) if player.external_id == external_id else player
            for player in data.result.players
        ]
        data = replace(data, result=replace(data.result, players=players))
    return replace(notice, data=data)


def _data(table: Table) -> NoticeData:
    return NoticeData(table.id, table.version, table.setup.key_name)
