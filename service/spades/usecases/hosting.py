"""Creating a game, arranging its lobby, and deleting it."""

import secrets

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.store import ids
from spades.store.games import Snapshot
from spades.table import access, lobby
from spades.table.access import Caller
from spades.table.seat import Level, Seat
from spades.table.table import Change, Setup, Table
from spades.usecases.credentials import new_nonce
from spades.usecases.tables import Answer, Asker, Decide, Tables


def new_seed() -> str:
    return secrets.token_hex(32)


def create(tables: Tables, asker: Asker, setup: Setup, seats: list[Seat], deals: tuple[Deal, ...]) -> Answer:
    # Repeats must meet the first one's receipt, and so land in its partition.
    game_id = ids.new_game_id(ids.partition_by_hash(asker.retry.id) if asker.retry else None)
    issued = tuple(
        replace(seat, nonce=new_nonce(), issued_to_creator=True) if seat.kind == "human" else seat
        for seat in seats
    )

    def open_table(now: int) -> Change:
        return lobby.open_table(
            Table(game_id, setup, issued, new_seed(), now, ids.new_invite_code(game_id), deals), now
        )

    return tables.change(game_id, asker, lambda table, _: Change(table), or_open=open_table)


def swap(tables: Tables, game_id: str, asker: Asker, one: int, other: int) -> Answer:
    return _as_host(tables, game_id, asker, lambda table, _: lobby.swap(table, one, other))


def remove(tables: Tables, game_id: str, asker: Asker, seat: int) -> Answer:
    return _as_host(
        tables, game_id, asker, lambda table, _: lobby.remove(table, seat, ids.new_invite_code(game_id))
    )


def start(tables: Tables, game_id: str, asker: Asker, level: Level) -> Answer:
    def decide(table: Table, now: int) -> Change:
        access.may_start(table, asker.caller)
        return lobby.start(table, now, level)

    return tables.change(game_id, asker, decide)


def delete(tables: Tables, game_id: str, caller: Caller) -> None:
    def allowed(snapshot: Snapshot | None) -> bool:
        access.may_delete(tables.readable(snapshot, caller).table, caller)
        return True

    tables.delete(game_id, allowed)


def _as_host(tables: Tables, game_id: str, asker: Asker, arrange: Decide) -> Answer:
    def decide(table: Table, now: int) -> Change:
        access.may_host(table, asker.caller)
        return arrange(table, now)

    return tables.change(game_id, asker, decide)
