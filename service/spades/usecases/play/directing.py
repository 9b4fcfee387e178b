"""Stepping into a game: covering for a player, replacing one, and aborting."""

from functools import partial

from msgspec.structs import replace

from spades.store import ids
from spades.table import access
from spades.table.lobby import occupants
from spades.table.play import autopilot, turns
from spades.table.seat import Kind, Person, Player
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.lost_time import LostTime
from spades.usecases.changes.tables import Tables
from spades.usecases.games.lookup import Lookup


class Directing:
    def __init__(self, tables: Tables, lookup: Lookup, lost_time: LostTime) -> None:
        self._tables, self._lookup, self._lost_time = tables, lookup, lost_time

    def cover(self, game_id: str, call: Call, seat: int) -> Answer:
        table = self._lookup.snapshot(game_id, call.caller).table
        after_seconds = None if call.caller.role == "key" else table.setup.cover_after_seconds
        losses = self._lost_time.at(table, self._lookup.now(game_id))[1] if after_seconds else []

        def decide(table: Table, now: int) -> Change:
            return autopilot.cover(table, seat, now, after_seconds, losses)

        return self._tables.change_if(partial(access.may_cover, seat=seat), game_id, call, decide)

    def replace_player(
        self, game_id: str, call: Call, seat: int, player: Player, if_kind: Kind | None = None
    ) -> Answer:
        issued = replace(player, nonce=new_nonce()) if isinstance(player, Person) else player

        def decide(table: Table, now: int) -> Change:
            access.has_seat(table, seat)
            return occupants.replace_player(table, seat, issued, ids.new_invite_code(game_id), now, if_kind)

        return self._tables.change_if(access.may_manage, game_id, call, decide)

    def abort(self, game_id: str, call: Call) -> Answer:
        return self._tables.change_if(access.may_delete, game_id, call, turns.abort)
