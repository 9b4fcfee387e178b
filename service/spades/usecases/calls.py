"""What a use case is told of a request, and what it gives back."""

from typing import NamedTuple

from spades.store.codec import Grant
from spades.store.games import Snapshot
from spades.table.access import Caller


class IdempotencyKey(NamedTuple):
    # Digests: of the key with its caller and its game, and of the request that it came with.
    id: str
    fingerprint: str


class Call(NamedTuple):
    caller: Caller
    key: IdempotencyKey | None = None


class Answer(NamedTuple):
    snapshot: Snapshot
    grants: tuple[Grant, ...] = ()
    replayed: bool = False
