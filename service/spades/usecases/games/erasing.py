"""Erasing a person from all the games of an API key."""

from contextlib import suppress

from spades.failures import StoreUnavailable, Unreadable
from spades.store.index import Index, game_id_at
from spades.store.jobs.outbox import Outbox
from spades.table.jobs import webhooks
from spades.table.jobs.queues import OUTBOX, key_as_owner, outbox_of, owned
from spades.table.lobby import occupants
from spades.table.lobby.listings import Listing
from spades.table.refusals import NotFound
from spades.usecases.changes.calls import Call
from spades.usecases.changes.idempotency import Idempotency
from spades.usecases.changes.tables import Tables

_IDS_NAMED = 20


class Erasing:
    def __init__(self, tables: Tables, index: Index, outbox: Outbox, idempotency: Idempotency) -> None:
        self._tables, self._index, self._outbox, self._idempotency = tables, index, outbox, idempotency

    def erase(self, call: Call, external_id: str) -> bool:
        """Whether this is a repeat."""
        return self._idempotency.once(call, lambda: self._erase(call.caller.name, external_id))

    def _erase(self, key_name: str, external_id: str) -> None:
        cursor, unreached = None, []
        while places := self._index.newest([Listing(key_name, external_id)], cursor, 100):
            for game_id in map(game_id_at, places):
                try:
                    with suppress(NotFound):  # expired, and about to be deleted
                        self._tables.change(game_id, lambda table, _: occupants.erase(table, external_id))
                except Unreadable:
                    unreached.append(game_id)
            cursor = places[-1]
        for queue in (OUTBOX, owned(OUTBOX, key_as_owner(key_name)), outbox_of(key_name)):
            unreached += self._outbox.rewrite(
                queue, lambda pending: webhooks.without_person(pending, key_name, external_id)
            )
        if unreached:
            raise StoreUnavailable("unerased", count=len(unreached), ids=unreached[:_IDS_NAMED])
