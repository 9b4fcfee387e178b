"""A seat at the table, and whoever is in it."""

from typing import Literal

from msgspec.structs import replace

from spades.rules.frozen import Frozen

Kind = Literal["human", "bot", "open"]
Level = Literal["easy", "normal", "expert"]
# The level of a bot that nobody chose one for, and of the one that stands in for a human.
DEFAULT_LEVEL: Level = "normal"


class Seat(Frozen, omit_defaults=True):
    kind: Kind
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
    # On autopilot without having chosen it.
    away: bool = False
    # Only `external_id` may sit here, even after they have left the lobby once.
    reserved: bool = False
    # In a public lobby: what an anonymous player would be known by if they were removed and came back.
    mark: str | None = None

    @property
    def plays_by_hand(self) -> bool:
        return self.kind == "human" and not self.autopilot

    @property
    def is_free(self) -> bool:
        """Open to whoever comes."""
        return self.kind == "open" and not self.reserved and self.kept_for is None


class Departure(Frozen):
    """Someone who left a dealt game or was replaced in it, remembered for its result."""

    seat: int
    player: Seat
    hand_number: int | None = None


def bot(level: Level = DEFAULT_LEVEL, name: str | None = None) -> Seat:
    return Seat("bot", name, level)


def named(player: Seat, seat: int) -> Seat:
    if player.kind == "open" or player.name:
        return player
    return replace(player, name=f"{'Bot' if player.kind == 'bot' else 'Player'} {seat + 1}")
