"""Arranging a lobby: swapping seats, removing a player, and starting."""

from functools import partial

from spades.store import ids
from spades.table import access
from spades.table.lobby import arranging, occupants
from spades.table.seat import Skill
from spades.table.table import Change, Table
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables


def swap(tables: Tables, game_id: str, call: Call, one: int, other: int) -> Answer:
    return tables.change_if(
        access.may_host, game_id, call, lambda table, _: arranging.swap(table, one, other)
    )


def remove(tables: Tables, game_id: str, call: Call, seat: int, version: int | None = None) -> Answer:
    def decide(table: Table, now: int) -> Change:
        if access.can_be_turned_away(table, seat):
            return occupants.turn_away(table, seat, ids.new_invite_code(game_id), now, version)
        return arranging.remove(table, seat, ids.new_invite_code(game_id), version)

    return tables.change_if(partial(access.may_remove, seat=seat), game_id, call, decide)


def start(
    tables: Tables, game_id: str, call: Call, skill: Skill | None, partner_skill: Skill | None
) -> Answer:
    decide = partial(arranging.start, skill=skill, partner_skill=partner_skill)
    return tables.change_if(access.may_start, game_id, call, decide)
