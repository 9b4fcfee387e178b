"""Idempotency. A change is committed with a receipt for its key, and a repeat is answered from that."""

from spades.store.batch import Batch
from spades.store.codec import Grant, Receipt
from spades.store.errors import StoreUnavailable
from spades.store.games import Games
from spades.store.move_receipts import IdempotencyKey
from spades.table import access
from spades.table.access import Caller
from spades.table.refusals import NotFound, Unauthorized
from spades.table.retention import has_expired
from spades.table.table import Table
from spades.usecases.calls import Answer, Call
from spades.usecases.refusals import KeyReused


def grants_between(before: Table | None, after: Table) -> tuple[Grant, ...]:
    """The seat tokens that a change issued."""
    if before and before.seats is after.seats:
        return ()
    known = {seat.nonce for seat in before.seats} if before else set()
    return tuple(
        Grant(n, seat.nonce) for n, seat in enumerate(after.seats) if seat.nonce and seat.nonce not in known
    )


def keep(batch: Batch, answer: Answer, call: Call | None) -> None:
    if call and call.key:
        table = answer.snapshot.table
        ended_caller = access.has_ended(table, call.caller)
        batch.keep_receipt(call.key, Receipt(call.key.fingerprint, table.id, answer.grants, ended_caller))


def replay(games: Games, receipt: Receipt, caller: Caller, key: IdempotencyKey) -> Answer:
    # Read again, since the game was read before its receipt, and may not be the one that was asked for.
    snapshot, still_there, _ = games.load(receipt.game_id, key)
    if still_there != receipt:  # a failover came between the two reads
        raise StoreUnavailable
    games.confirm(receipt.game_id, key, receipt)
    is_same = receipt.fingerprint == key.fingerprint
    if snapshot and access.has_ended(snapshot.table, caller) and not (is_same and receipt.ended_caller):
        raise Unauthorized("ended")
    if not is_same:
        raise KeyReused
    if snapshot is None or has_expired(snapshot.table, games.now(receipt.game_id)):
        raise NotFound("game")
    return Answer(snapshot, receipt.grants, replayed=True)
