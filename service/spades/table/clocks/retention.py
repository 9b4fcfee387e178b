"""How long a game is kept when nothing happens in it."""

from typing import NamedTuple

from spades.table.clocks import deadlines
from spades.table.events import PlayerErased
from spades.table.table import Change, Table


class Retention(NamedTuple):
    """A time of 0 keeps for ever."""

    lobby_ms: int
    game_ms: int
    finished_ms: int

    def expiry_after(self, change: Change, now: int) -> int | None:
        table = change.table
        # An erasure is no sign of life.
        if not change.events or isinstance(change.events[0], PlayerErased):
            return table.expires_at
        keep = self.finished_ms if table.finished_at else self.game_ms if table.game else self.lobby_ms
        return max(now, deadlines.bots_act_at(table) or now) + keep if keep else None


def has_expired(table: Table, now: int) -> bool:
    """Never while a deadline, a pause or a bot's move is still to come, however late the workers are."""
    return table.expires_at is not None and table.expires_at <= now and deadlines.bots_act_at(table) is None
