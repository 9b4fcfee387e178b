"""Who is connected: a seat with a stream or socket open on any replica, or one that is polling."""

import secrets
from collections import Counter
from contextlib import suppress

from spades.failures import StoreUnavailable
from spades.store.channels import LONGEST_PRESENCE_MS, Channels
from spades.table import access
from spades.table.access import Caller
from spades.table.responses.presence import Presence, presence_at
from spades.table.table import Table

# If its replica dies, a seat is away once this has run out.
OPEN_MS = 55_000


class Presences:
    def __init__(self, channels: Channels) -> None:
        self._channels, self._replica, self._open = channels, secrets.token_hex(4), Counter[tuple[str, str]]()

    def at(self, table: Table) -> Presence:
        return presence_at(table, self._channels.present(table.id))

    def note_poll(self, table: Table, caller: Caller) -> None:
        if nonce := nonce_of(table, access.seat_if_any(table, caller), caller):
            with suppress(StoreUnavailable):  # no stream or poll fails for the sake of presence
                self._channels.mark_present(table.id, nonce, "poll", LONGEST_PRESENCE_MS)

    def count(self, game_id: str, nonce: str, step: int) -> bool:
        """Counts a connection in or out, or with 0 renews it. Whether Redis has been told."""
        self._open[game_id, nonce] += step
        with suppress(StoreUnavailable):
            if self._open[game_id, nonce]:
                self._channels.mark_present(game_id, nonce, self._replica, OPEN_MS)
            else:
                del self._open[game_id, nonce]
                self._channels.mark_closed(game_id, nonce, self._replica)
            return True
        return False


def nonce_of(table: Table, seat: int | None, caller: Caller) -> str | None:
    """Of the player whom the caller shows to be there."""
    return None if seat is None or not caller.is_present else table.seats[seat].nonce
