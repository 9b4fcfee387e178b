"""Stepping into a game: covering for a player, removing or replacing one, and pausing."""

from functools import partial

from msgspec.structs import replace

from spades.store import ids
from spades.table import access
from spades.table.clocks import pauses, turn_clock
from spades.table.clocks.clock import Loss
from spades.table.lobby import arranging, occupants
from spades.table.play import autopilot
from spades.table.seat import Kind, Person, Player
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes import lost_time
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup


def cover(tables: Tables, game_id: str, call: Call, seat: int) -> Answer:
    losses = _losses(tables, game_id, call)

    def decide(table: Table, now: int) -> Change:
        after_seconds = None if call.caller.role == "key" else table.setup.cover_after_seconds
        return autopilot.cover(table, seat, now, after_seconds, losses)

    return tables.change_if(partial(access.may_cover, seat=seat), game_id, call, decide)


def remove_player(tables: Tables, game_id: str, call: Call, seat: int, version: int | None) -> Answer:
    def decide(table: Table, now: int) -> Change:
        if access.can_be_turned_away(table, seat):
            return occupants.turn_away(table, seat, ids.new_invite_code(game_id), now, version)
        return arranging.remove(table, seat, ids.new_invite_code(game_id), version)

    return tables.change_if(partial(access.may_remove, seat=seat), game_id, call, decide)


def replace_player(
    tables: Tables, game_id: str, call: Call, seat: int, player: Player, if_kind: Kind | None = None
) -> Answer:
    issued = replace(player, nonce=new_nonce()) if isinstance(player, Person) or player.external else player

    def decide(table: Table, now: int) -> Change:
        access.has_seat(table, seat)
        return occupants.replace_player(table, seat, issued, ids.new_invite_code(game_id), now, if_kind)

    return tables.change_if(access.may_manage, game_id, call, decide)


def pause(tables: Tables, game_id: str, call: Call, seconds: int | None) -> Answer:
    """The API key pauses. A player asks for a pause."""
    losses = _losses(tables, game_id, call)

    def decide(table: Table, now: int) -> Change:
        seat = access.player_or_key(table, call.caller)
        # A clock that is stopped forgets the outages so far, so their time is given back first.
        credited = turn_clock.credit(table, losses, now)
        if seat is None:
            return credited.then(pauses.pause_by_key, seconds, now)
        return credited.then(pauses.ask, seat, seconds, now)

    return tables.change(game_id, decide, call)


def resume(tables: Tables, game_id: str, call: Call) -> Answer:
    def decide(table: Table, now: int) -> Change:
        seat = access.player_or_key(table, call.caller)
        return pauses.resume(table, now) if seat is None else pauses.withdraw(table, seat, now)

    return tables.change(game_id, decide, call)


def _losses(tables: Tables, game_id: str, call: Call) -> list[Loss]:
    table = lookup.snapshot(tables, game_id, call.caller).table
    return lost_time.losses(tables.store, table, tables.now(game_id))
