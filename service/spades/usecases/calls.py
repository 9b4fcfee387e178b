"""What a use case is told of a request, and what it gives back."""

from typing import NamedTuple

from spades.store.codec import Grant
from spades.store.games import Snapshot
from spades.store.move_receipts import IdempotencyKey
from spades.table.access import Caller


class Call(NamedTuple):
    caller: Caller
    key: IdempotencyKey | None = None


class Answer(NamedTuple):
    snapshot: Snapshot
    grants: tuple[Grant, ...] = ()
    replayed: bool = False
