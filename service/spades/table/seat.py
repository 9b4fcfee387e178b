"""A seat at the table, and whoever is in it."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from msgspec.structs import replace

from spades.rules.frozen import Frozen

Kind = Literal["human", "bot", "open"]
Level = Literal["easy", "normal", "expert"]
# The level of a bot that nobody chose one for, and of the one that stands in for a human.
DEFAULT_LEVEL: Level = "normal"
# A level, or a strength on the finer scale.
Skill = Level | int
WEAKEST, STRONGEST = 1, 12
_NEAREST_LEVEL_FROM: dict[Level, int] = {"expert": 8, "normal": 3, "easy": WEAKEST}


class Latecomer(Frozen, omit_defaults=True):
    """Of someone who joined a dealt game."""

    came_by_code: bool = False
    # Until this hand is dealt they only watch, and the bot whose seat they took plays on.
    plays_from_hand: int | None = None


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
    # Quick match: when they sat down, and for how long they may be away from the lobby.
    seated_at: int = 0
    away_seconds: int | None = None
    # Quick match: a digest of the party's code. An open seat with it is held for a partner, until a time.
    party: str | None = None
    held_until: int | None = None
    # Rematch: the seat of the earlier game that this one is kept for.
    kept_for: int | None = None
    bank_spent_ms: int = 0
    # On autopilot without having chosen it.
    away: bool = False
    # Only `external_id` may sit here, even after they have left the lobby once.
    reserved: bool = False
    # For a player with no key: the fingerprint of their address and name.
    mark: str | None = None
    # Of a bot that was asked for by strength. Its level is then the nearest.
    strength: int | None = None
    # The fingerprint of their address alone, unless it is a local one.
    address_mark: str | None = None
    # Quick match: the fingerprints of those whom this player must not meet.
    avoids: tuple[str, ...] = ()
    latecomer: Latecomer | None = None
    # The bot that had this seat, and gets it back if its player leaves.
    replaced: "Seat | None" = None

    @property
    def plays_from_hand(self) -> int | None:
        return self.latecomer.plays_from_hand if self.latecomer else None

    @property
    def holder(self) -> "Seat":
        """Whoever holds this hand's cards."""
        return self.replaced if self.replaced and self.plays_from_hand else self

    @property
    def skill(self) -> Skill:
        """Of the bot that makes this seat's moves, when one does."""
        return self.holder.strength or self.holder.level or DEFAULT_LEVEL

    @property
    def searches(self) -> bool:
        return self.skill not in ("easy", "normal")

    @property
    def plays_by_hand(self) -> bool:
        return self.holder.kind == "human" and not self.autopilot

    @property
    def is_free(self) -> bool:
        """Open to whoever comes."""
        return self.kind == "open" and not self.reserved and self.kept_for is None and self.party is None

    def without_marks(self) -> "Seat":
        return replace(self, mark=None, address_mark=None, avoids=())


class Departure(Frozen):
    """Someone who left a dealt game or was replaced in it, remembered for its result."""

    seat: int
    player: Seat
    hand_number: int | None = None


def bot(skill: Skill = DEFAULT_LEVEL, name: str | None = None) -> Seat:
    return Seat("bot", name, nearest_level(skill), strength=skill if isinstance(skill, int) else None)


def nearest_level(skill: Skill) -> Level:
    """
    >>> [nearest_level(skill) for skill in (2, 3, 7, 8, "easy")]
    ['easy', 'normal', 'normal', 'expert', 'easy']
    """
    if not isinstance(skill, int):
        return skill
    return next(level for level, least in _NEAREST_LEVEL_FROM.items() if skill >= least)


def named(player: Seat, seat: int, others: Iterable[Seat]) -> Seat:
    """One with no name is called after the seat, or by the next number that nobody else has."""
    if player.kind == "open" or player.name:
        return player
    taken = {other.name for other in others}
    names = (f"{'Bot' if player.kind == 'bot' else 'Player'} {number}" for number in count(seat + 1))
    return replace(player, name=next(name for name in names if name not in taken))
