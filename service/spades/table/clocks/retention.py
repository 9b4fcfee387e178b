"""How long a game is kept when nothing happens in it."""

from typing import NamedTuple

from spades.table.clocks.timers import next_step
from spades.table.events import PlayerErased
from spades.table.table import Change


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
        keep = self.finished_ms if table.finished else self.game_ms if table.game else self.lobby_ms
        if not keep:
            return None
        step, starts_at = next_step(table), None if table.finished else table.setup.starts_at
        return max(now, step.at if step else 0, starts_at or 0) + keep
