"""Idempotency keys. A call leaves a record, in its commit if it has one, which answers a repeat."""

from collections.abc import Callable

from spades.failures import StoreUnavailable
from spades.store.batch import Batch
from spades.store.formats.codec import Grant, IdempotencyRecord
from spades.store.idempotency_records import IDEMPOTENCY_MS, IdempotencyKey
from spades.store.ids import partition_of
from spades.store.store import Store
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks.timers import has_expired
from spades.table.refusals import KeyReused, NotFound, Unauthorized
from spades.table.table import Table
from spades.usecases.changes.calls import Answer, Call


class Idempotency:
    def __init__(self, store: Store) -> None:
        self._games, self._records = store.games, store.idempotency_records
        self._game_of_key = store.shared_values
        self.confirm = self._records.confirm

    def once(
        self,
        call: Call,
        act: Callable[[], object],
        for_ms: int = IDEMPOTENCY_MS,
        may_keep: Callable[[], bool] = lambda: True,
    ) -> bool:
        """For a call that commits nothing, and does no harm if it is cut short. Whether this is a repeat."""
        if call.key and (record := self._records.find(call.key)):
            if record.fingerprint != call.key.fingerprint:
                raise KeyReused
            return True
        act()
        if call.key and may_keep():
            self._records.keep(call.key, for_ms)
        return False

    def keep_with(self, batch: Batch, answer: Answer, call: Call | None) -> None:
        if call and call.key:
            game_id, seat = answer.snapshot.table.id, answer.ended_seat
            batch.keep_idempotency_record(
                call.key,
                IdempotencyRecord(call.key.fingerprint, game_id, answer.grants, seat is not None, seat),
            )

    def replay(self, record: IdempotencyRecord, caller: Caller, key: IdempotencyKey) -> Answer:
        # Read again, since the game was read before the record, and may not be the one that was asked for.
        snapshot, still_there, _ = self._games.load(record.game_id, key)
        if still_there != record:  # a failover came between the two reads
            raise StoreUnavailable
        self.confirm(record.game_id, key, record)
        is_same = record.fingerprint == key.fingerprint
        if snapshot and access.has_ended(snapshot.table, caller) and not (is_same and record.ended_caller):
            raise Unauthorized("ended")
        if not is_same:
            raise KeyReused
        if snapshot is None or has_expired(snapshot.table, self._games.now(record.game_id)):
            raise NotFound("game")
        return Answer(snapshot, record.grants, replayed=True, ended_seat=record.ended_seat)

    def replay_anywhere(self, call: Call, game_id: str | None) -> Answer | None:
        """For a call whose path names no game: the answer of an earlier try, wherever that one led.

        If there is none, it notes that this try is for the partition of `game_id`.
        """
        if call.key is None:
            return None
        tried = self._game_of_key.get(call.key.id)
        while True:
            if tried and (record := self._games.load(tried, call.key).earlier_try):
                return self.replay(record, call.caller, call.key)
            if game_id is None or (tried and partition_of(tried) == partition_of(game_id)):
                return None
            if (tried := self._game_of_key.compare_and_set(call.key.id, tried, game_id)) == game_id:
                return None


def grants_between(before: Table | None, after: Table) -> tuple[Grant, ...]:
    """The seat tokens that a change issued."""
    if before and before.seats is after.seats:
        return ()
    known = {seat.nonce for seat in before.seats} if before else set()
    return tuple(
        Grant(n, seat.nonce) for n, seat in enumerate(after.seats) if seat.nonce and seat.nonce not in known
    )
