"""Erasing a person from all the games of an API key."""

from contextlib import suppress

from spades.store.errors import StoreUnavailable, Unreadable
from spades.store.index import Index, game_id_at
from spades.store.outbox import Outbox
from spades.store.shared_values import SharedValues
from spades.table import notices, occupants
from spades.table.listings import Listing
from spades.table.queues import OUTBOX, key_as_owner, outbox_of, owned
from spades.table.refusals import NotFound
from spades.usecases.calls import Call
from spades.usecases.refusals import KeyReused
from spades.usecases.tables import Tables

_IDS_NAMED = 20


class Erasing:
    def __init__(self, tables: Tables, index: Index, outbox: Outbox, shared: SharedValues) -> None:
        self._tables, self._index, self._outbox = tables, index, outbox
        # An erasure has no one game to keep its receipt with.
        self._fingerprint_of_key = shared

    def erase(self, call: Call, external_id: str) -> bool:
        """Whether this is a repeat. Erasing twice does no harm, so one cut short is simply done again."""
        key_name, key = call.caller.name, call.key
        if key and (fingerprint := self._fingerprint_of_key.get(key.id)):
            if fingerprint != key.fingerprint:
                raise KeyReused
            return True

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
                queue, lambda notice: notices.without_person(notice, key_name, external_id)
            )
        if unreached:
            raise StoreUnavailable("unerased", count=len(unreached), ids=unreached[:_IDS_NAMED])
        if key:
            self._fingerprint_of_key.compare_and_set(key.id, None, key.fingerprint)
        return False
