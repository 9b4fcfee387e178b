"""Deleting a game: when a caller or the operator asks, or when it has expired."""

from msgspec.structs import replace

from spades.failures import Damaged, Unreadable
from spades.store.index import is_of_key
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks.timers import has_expired
from spades.table.refusals import NotFound, Overloaded
from spades.table.setup import Setup
from spades.table.table import Snapshot, Table
from spades.usecases.changes.tables import Tables, until_committed
from spades.usecases.games import lookup


def delete(tables: Tables, game_id: str, caller: Caller) -> None:
    def try_once() -> bool:
        seen = lookup.snapshot(tables, game_id, caller)
        access.may_delete(seen.table, caller)
        return tables.try_delete(seen)

    try:
        until_committed(try_once)
    except Unreadable as error:
        # In a newer format it may be alive elsewhere, and then no longer be the host's to delete.
        if not (caller.role == "key" or (caller.role == "host" and isinstance(error, Damaged))):
            raise
        _delete_unreadable(tables, game_id, caller)


def delete_any(tables: Tables, game_id: str) -> None:
    def try_once() -> bool:
        if (seen := tables.store.games.load(game_id).snapshot) is None:
            raise NotFound("game")
        return tables.try_delete(seen)

    try:
        until_committed(try_once)
    except Unreadable:
        _delete_unreadable(tables, game_id)


def expire(tables: Tables, game_id: str) -> None:
    def try_once() -> bool:
        seen = tables.store.games.load(game_id).snapshot
        return seen is None or not has_expired(seen.table, tables.now(game_id)) or tables.try_delete(seen)

    until_committed(try_once)


def _delete_unreadable(tables: Tables, game_id: str, caller: Caller | None = None) -> None:
    """Its index entries tell whose it is. Its job is dropped by the first worker to find it gone."""
    entries, remains = tables.store.index.entries_of(game_id), tables.store.games.remains(game_id)
    key_name = next((name for name in tables.key_names if is_of_key(entries, name)), None)
    stand_in = Table(game_id, Setup(key_name=key_name), (), "", 0, version=remains.version)
    if caller:  # The host's nonce can't be read either, so here the token's signature has to do.
        access.may_host(replace(stand_in, host_nonce=caller.name), caller)
    # Its status is unknown, so it is taken for a game of format 1, which is in no count.
    if not tables.try_delete(Snapshot(remains.commit_id, stand_in, earlier_format=1), entries):
        raise Overloaded("contended")
