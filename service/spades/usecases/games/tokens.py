"""Fetching and replacing a game's tokens. Each derives from a nonce, which is all that is stored of it."""

from msgspec.structs import replace

from spades.table import access
from spades.table.access import Caller
from spades.table.lobby import occupants
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup


def seat_nonce(tables: Tables, game_id: str, caller: Caller) -> str:
    """Of the seat that the API key acts for."""
    table = lookup.snapshot(tables, game_id, caller).table
    access.may_manage(table, caller)
    access.has_seat(table, caller.acting_for or 0)
    return table.seats[access.seat_of(table, caller)].nonce or ""


def replace_seat_nonce(tables: Tables, game_id: str, call: Call) -> Answer:
    def decide(table: Table, _: int) -> Change:
        access.has_seat(table, call.caller.acting_for or 0)
        return occupants.reissue(table, access.seat_of(table, call.caller), new_nonce())

    return tables.change_if(access.may_read, game_id, call, decide)


def spectator_nonce(tables: Tables, game_id: str, caller: Caller) -> str:
    table = lookup.snapshot(tables, game_id, caller).table
    access.may_share(table, caller)
    return table.spectator_nonce


def replace_spectator_nonce(tables: Tables, game_id: str, call: Call) -> Answer:
    nonce = new_nonce()
    return tables.change_if(
        access.may_host, game_id, call, lambda table, _: Change(replace(table, spectator_nonce=nonce))
    )
