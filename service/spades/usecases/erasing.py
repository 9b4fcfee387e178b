"""Erasing a person from all the games of an API key."""

from contextlib import suppress

from spades.store.index import Index, game_id_at
from spades.store.outbox import Outbox
from spades.store.shared_values import SharedValues
from spades.table import notices, occupants
from spades.table.listings import Listing
from spades.table.refusals import NotFound
from spades.usecases.calls import Call
from spades.usecases.refusals import KeyReused
from spades.usecases.tables import Tables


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

        cursor = None
        while places := self._index.newest([Listing(key_name, external_id)], cursor, 100):
            for place in places:
                with suppress(NotFound):  # expired, and about to be deleted
                    self._tables.change(
                        game_id_at(place), lambda table, _: occupants.erase(table, external_id)
                    )
            cursor = places[-1]
        self._outbox.rewrite(lambda notice: notices.without_person(notice, key_name, external_id))
        if key:
            self._fingerprint_of_key.compare_and_set(key.id, None, key.fingerprint)
        return False
