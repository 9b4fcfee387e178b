"""Stepping into a game: covering for a player, replacing one, fetching a token, and aborting."""

from msgspec.structs import replace

from spades.store import ids
from spades.table import access
from spades.table.access import Caller
from spades.table.lobby import occupants
from spades.table.play import autopilot, turns
from spades.table.seat import Kind, Seat
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables
from spades.usecases.games.lookup import Lookup
from spades.usecases.play.lost_time import LostTime


class Managing:
    def __init__(self, tables: Tables, lookup: Lookup, lost_time: LostTime) -> None:
        self._tables, self._lookup, self._lost_time = tables, lookup, lost_time

    def cover(self, game_id: str, call: Call, seat: int) -> Answer:
        def decide(table: Table, now: int) -> Change:
            access.may_cover(table, call.caller, seat)
            turns.game_in_play(table)
            after_seconds = None if call.caller.role == "key" else table.setup.cover_after_seconds
            losses = self._lost_time.at(table, now)[1] if after_seconds else []
            spared = self._lost_time.spare_the_bank(table, now)
            return spared.followed_by(autopilot.cover(spared.table, seat, now, after_seconds, losses))

        return self._tables.change(game_id, decide, call)

    def replace_player(
        self, game_id: str, call: Call, seat: int, player: Seat, if_kind: Kind | None = None
    ) -> Answer:
        def decide(table: Table, now: int) -> Change:
            access.may_manage(table, call.caller)
            access.has_seat(table, seat)
            issued = replace(player, nonce=new_nonce()) if player.kind == "human" else player
            return occupants.replace_player(table, seat, issued, ids.new_invite_code(game_id), now, if_kind)

        return self._tables.change(game_id, decide, call)

    def nonce_of(self, game_id: str, caller: Caller) -> str:
        """Of the seat that the API key acts for."""
        table = self._lookup.snapshot(game_id, caller).table
        access.may_manage(table, caller)
        access.has_seat(table, caller.acting_for or 0)
        return table.seats[access.seat_of(table, caller)].nonce or ""

    def abort(self, game_id: str, call: Call) -> Answer:
        def decide(table: Table, now: int) -> Change:
            access.may_delete(table, call.caller)
            return turns.abort(table, now)

        return self._tables.change(game_id, decide, call)
