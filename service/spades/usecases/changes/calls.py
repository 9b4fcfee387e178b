"""What a use case is told of a request, and what it gives back."""

import re
from typing import NamedTuple

from spades.store.formats.codec import Grant
from spades.store.idempotency_records import IdempotencyKey
from spades.store.ids import digest
from spades.table.access import Caller
from spades.table.table import Snapshot

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


class Call(NamedTuple):
    caller: Caller
    key: IdempotencyKey | None = None


class Answer(NamedTuple):
    snapshot: Snapshot
    grants: tuple[Grant, ...] = ()
    replayed: bool = False
    # The seat that the caller's token had, if the change ended that token.
    ended_seat: int | None = None


def plain_key(key: str) -> str:
    r"""However a client wrote it: bare, or quoted as the IETF's draft has it.

    >>> plain_key(" a b "), plain_key(r'"a\"b"'), plain_key('""')
    ('a b', 'a"b', '""')
    """
    key = key.strip(" \t")
    quoted = key.startswith('"') and _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]).strip(" \t") if quoted else key


def call_with_key(caller: Caller, key: str, game_id: str | None, path: str, body: object) -> Call:
    """A socket's message gives the same as its HTTP call, so either can repeat the other."""
    scope = digest(caller.role, caller.name, game_id or path, plain_key(key))
    return Call(caller, IdempotencyKey(scope, digest(path, caller.acting_for, body), game_id))
