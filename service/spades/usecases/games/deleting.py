"""Deleting a game: when a caller or the operator asks, or when it has expired."""

from collections.abc import Callable

from msgspec.structs import replace

from spades.failures import Damaged, Unreadable
from spades.store.index import is_of_key
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks.timers import has_expired
from spades.table.refusals import NotFound
from spades.table.setup import Setup
from spades.table.table import Snapshot, Table
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup


def delete(tables: Tables, game_id: str, caller: Caller) -> None:
    def is_allowed(snapshot: Snapshot | None) -> bool:
        access.may_delete(lookup.readable(tables, snapshot, caller).table, caller)
        return True

    try:
        tables.delete(game_id, is_allowed)
    except Unreadable as error:
        # In a newer format it may be alive elsewhere, and then no longer be the host's to delete.
        if not (caller.role == "key" or (caller.role == "host" and isinstance(error, Damaged))):
            raise
        # The host's nonce can't be read either, so here the token's signature has to do.
        _delete_unreadable(
            tables,
            game_id,
            lambda stand_in: access.may_host(replace(stand_in, host_nonce=caller.name), caller),
        )


def delete_any(tables: Tables, game_id: str) -> None:
    def exists(snapshot: Snapshot | None) -> bool:
        if snapshot is None:
            raise NotFound("game")
        return True

    try:
        tables.delete(game_id, exists)
    except Unreadable:
        _delete_unreadable(tables, game_id, lambda _: None)


def expire(tables: Tables, game_id: str) -> None:
    now = tables.now
    tables.delete(game_id, lambda seen: seen is not None and has_expired(seen.table, now(game_id)))


def _delete_unreadable(tables: Tables, game_id: str, check: Callable[[Table], None]) -> None:
    """Its index entries tell whose it is. Its job is dropped by the first worker to find it gone."""
    entries, remains = tables.store.index.entries_of(game_id), tables.store.games.remains(game_id)
    key_name = next((name for name in tables.key_names if is_of_key(entries, name)), None)
    stand_in = Table(game_id, Setup(key_name=key_name), (), "", 0, version=remains.version)
    check(stand_in)
    # Its status is unknown, so it is taken for a game of format 1, which is in no count.
    tables.delete_unreadable(Snapshot(remains.commit_id, stand_in, earlier_format=1), entries)
