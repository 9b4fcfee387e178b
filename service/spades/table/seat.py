"""A seat at the table, and whoever is in it."""

from typing import Literal

from spades.rules.frozen import Frozen

Kind = Literal["human", "bot", "open"]
Level = Literal["easy", "normal", "expert"]
# The level of a bot that nobody chose one for, and of the one that stands in for a human.
DEFAULT_LEVEL: Level = "normal"


class Seat(Frozen):
    kind: Kind = "open"
    name: str | None = None
    level: Level | None = None
    external_id: str | None = None
    entropy: str | None = None
    # The occupant's token derives from this, so the token follows a swap and ends with the nonce.
    nonce: str | None = None
    issued_to_creator: bool = False
    autopilot: bool = False
    missed_turns: int = 0
    bot_moves: int = 0
    resigned: bool = False
    # Quick match: when this player wants the open seats filled with bots.
    bots_at: int | None = None
    # Rematch: the seat of the earlier game that this one is kept for, and who may start early.
    kept_for: int | None = None
    may_start: bool = False

    @property
    def plays_by_hand(self) -> bool:
        return self.kind == "human" and not self.autopilot


class Departure(Frozen):
    """Someone who left a dealt game, remembered for its result."""

    seat: int
    player: Seat


def bot(level: Level = DEFAULT_LEVEL, name: str | None = None) -> Seat:
    return Seat("bot", name, level)
