"""Who is connected: a seat with a stream or socket open on any replica, or one that is polling."""

import secrets
import time
from collections import Counter
from contextlib import suppress

from spades.store.errors import StoreUnavailable
from spades.store.talk import LONGEST_PRESENCE_MS, Talk
from spades.table import access
from spades.table.access import Caller
from spades.table.table import Table
from spades.table.talk import Presence, presence_at
from spades.usecases.reading import Reading

LINGER_MS = 10_000
# If its replica dies, a seat is away once this has run out.
OPEN_MS = 55_000
_RENEW_SECONDS = 20


class Presences:
    def __init__(self, talk: Talk, reading: Reading) -> None:
        self._talk, self._reading = talk, reading
        self._replica = secrets.token_hex(4)
        self._open: Counter[tuple[str, str]] = Counter()

    def of(self, game_id: str, caller: Caller) -> Presence:
        table = self._reading.snapshot(game_id, caller).table
        return presence_at(table, self._talk.present(game_id).nonces)

    def note_poll(self, table: Table, caller: Caller) -> None:
        if nonce := _nonce_of(table, caller):
            self._mark(table.id, nonce, "poll", LONGEST_PRESENCE_MS)

    def connect(self, table: Table, caller: Caller) -> "Connection":
        return Connection(self, table.id, _nonce_of(table, caller))

    def count(self, game_id: str, nonce: str, step: int) -> bool:
        """Counts a connection in or out, or with 0 renews it. Whether Redis has been told."""
        self._open[game_id, nonce] += step
        if self._open[game_id, nonce]:
            return self._mark(game_id, nonce, self._replica, OPEN_MS)
        del self._open[game_id, nonce]
        return self._mark(game_id, nonce, self._replica, LINGER_MS)

    def _mark(self, game_id: str, nonce: str, through: str, for_ms: int) -> bool:
        with suppress(StoreUnavailable):  # no stream or poll fails for the sake of presence
            self._talk.mark_present(game_id, nonce, through, for_ms)
            return True
        return False


class Connection:
    """One stream or socket. With no seat, it does nothing."""

    __slots__ = ("_game_id", "_nonce", "_presences", "_renew_at")

    def __init__(self, presences: Presences, game_id: str, nonce: str | None) -> None:
        self._presences, self._game_id, self._nonce, self._renew_at = presences, game_id, nonce, 0.0
        self._count(1)

    def keep_up(self) -> None:
        if time.monotonic() >= self._renew_at:
            self._count(0)

    def close(self) -> None:
        nonce, self._nonce = self._nonce, None
        if nonce:
            self._presences.count(self._game_id, nonce, -1)

    def _count(self, step: int) -> None:
        if self._nonce:
            is_told = self._presences.count(self._game_id, self._nonce, step)
            self._renew_at = time.monotonic() + (_RENEW_SECONDS if is_told else 1)


def _nonce_of(table: Table, caller: Caller) -> str | None:
    seat = access.seat_if_any(table, caller)
    return None if seat is None else table.seats[seat].nonce
