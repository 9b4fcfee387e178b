"""Erasing a person from all the games of an API key."""

from contextlib import suppress

from spades.failures import StoreUnavailable, Unreadable
from spades.store.index import game_id_at
from spades.table.jobs import webhooks
from spades.table.jobs.queues import OUTBOX, key_as_owner, outbox_of, owned
from spades.table.lobby import occupants
from spades.table.lobby.listings import Listing
from spades.table.refusals import NotFound
from spades.usecases.changes.calls import Call
from spades.usecases.changes.tables import Tables

_IDS_NAMED = 20


def erase(tables: Tables, call: Call, external_id: str) -> bool:
    """Whether this is a repeat."""
    return tables.idempotency.once(call, lambda: _erase(tables, call.caller.name, external_id))


def _erase(tables: Tables, key_name: str, external_id: str) -> None:
    cursor, unreached = None, []
    while places := tables.store.index.newest([Listing(key_name, external_id)], cursor, 100):
        for game_id in map(game_id_at, places):
            try:
                with suppress(NotFound):  # expired, and about to be deleted
                    tables.change(game_id, lambda table, _: occupants.erase(table, external_id))
            except Unreadable:
                unreached.append(game_id)
        cursor = places[-1]
    for queue in (OUTBOX, owned(OUTBOX, key_as_owner(key_name)), outbox_of(key_name)):
        unreached += tables.store.outbox.rewrite(
            queue, lambda pending: webhooks.without_person(pending, key_name, external_id)
        )
    if unreached:
        raise StoreUnavailable("unerased", count=len(unreached), ids=unreached[:_IDS_NAMED])
