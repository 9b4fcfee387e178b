"""A seat at the table: open, or with a person or a bot in it."""

from collections.abc import Iterable
from itertools import count
from typing import ClassVar, Literal

from msgspec.structs import replace

from spades.rules.frozen import Frozen

Kind = Literal["human", "bot", "open"]
Level = Literal["easy", "normal", "expert"]
# The level of a bot that nobody chose one for, and of the one that stands in for a person.
DEFAULT_LEVEL: Level = "normal"
# A level, or a strength on the finer scale.
Skill = Level | int
WEAKEST, STRONGEST = 1, 12
_NEAREST_LEVEL_FROM: dict[Level, int] = {"expert": 8, "normal": 3, "easy": WEAKEST}


class Open(Frozen, tag="open", omit_defaults=True):
    kind: ClassVar[Kind] = "open"
    latecomer: ClassVar[None] = None
    external: ClassVar[bool] = False
    name: ClassVar[None] = None
    nonce: ClassVar[None] = None
    entropy: ClassVar[None] = None
    resigned: ClassVar[bool] = False
    issued_to_creator: ClassVar[bool] = False

    # Only `external_id` may take a reserved seat. With none, only the API key can fill it.
    reserved: bool = False
    external_id: str | None = None
    # In a rematch: the seat of the earlier game that this one is kept for.
    kept_for: int | None = None
    # In quick match: the party whose second this seat is held for, and until when.
    party: str | None = None
    held_until: int | None = None

    @property
    def is_free(self) -> bool:
        """Open to whoever comes."""
        return not self.reserved and self.kept_for is None and self.party is None


class _Player(Frozen, omit_defaults=True):
    name: str | None = None
    external_id: str | None = None
    # The player's token derives from this, so the token follows a swap and ends with the nonce.
    nonce: str | None = None
    # After the deal it stays with the seat, since every later deal derives from it.
    entropy: str | None = None
    bot_moves: int = 0
    resigned: bool = False
    issued_to_creator: bool = False


class Bot(_Player, tag="bot"):
    kind: ClassVar[Kind] = "bot"
    latecomer: ClassVar[None] = None

    skill: Skill = DEFAULT_LEVEL
    # A caller's own program has its token. Its `skill` then makes only the moves that come too late.
    external: bool = False

    @property
    def level(self) -> Level:
        return nearest_level(self.skill)

    @property
    def strength(self) -> int | None:
        return self.skill if isinstance(self.skill, int) else None

    def built_in(self) -> "Bot":
        return Bot(self.name, entropy=self.entropy, skill=self.skill) if self.external else self


class Ticket(Frozen, omit_defaults=True):
    """What a player asked of quick match."""

    seated_at: int = 0
    # A digest of the party's code.
    party: str | None = None
    # When they want the open seats filled with bots.
    bots_at: int | None = None
    # For how long they may be away from the lobby.
    away_seconds: int | None = None


class Latecomer(Frozen, omit_defaults=True):
    """How a person joined a game that had been dealt."""

    came_by_code: bool = False
    # Until this hand is dealt they only watch, and the bot whose seat they took plays on.
    plays_from_hand: int | None = None


class Person(_Player, tag="human"):
    kind: ClassVar[Kind] = "human"
    external: ClassVar[bool] = False
    level: ClassVar[None] = None
    strength: ClassVar[None] = None
    # That of the bot which moves for them, on autopilot or when their time is up.
    skill: ClassVar[Skill] = DEFAULT_LEVEL

    # As on an open seat, which is what this one becomes if they leave the lobby.
    reserved: bool = False
    kept_for: int | None = None
    ticket: Ticket | None = None
    # See lobby/fingerprints.py: of their address and name; of their address; of those whom they avoid.
    fingerprint: str | None = None
    address_fingerprint: str | None = None
    avoids: tuple[str, ...] = ()
    latecomer: Latecomer | None = None
    # The bot that had this seat, and gets it back if they leave.
    replaced: Bot | None = None
    # "away" if they did not choose it: they missed their turns, or someone covered for them.
    autopilot: Literal["chosen", "away"] | None = None
    missed_turns: int = 0
    bank_spent_ms: int = 0
    # For how many seconds they have asked to pause.
    wants_pause: int | None = None

    @property
    def party(self) -> str | None:
        return self.ticket.party if self.ticket else None

    @property
    def away_seconds(self) -> int | None:
        return self.ticket.away_seconds if self.ticket else None

    @property
    def plays_from_hand(self) -> int | None:
        return self.latecomer.plays_from_hand if self.latecomer else None

    def without_fingerprints(self) -> "Person":
        return replace(self, fingerprint=None, address_fingerprint=None, avoids=())


Player = Person | Bot
Seat = Open | Person | Bot


class Departure(Frozen):
    """Someone who left a dealt game or was replaced in it, remembered for its result."""

    seat: int
    player: Player
    hand_number: int | None = None


def nearest_level(skill: Skill) -> Level:
    """
    >>> [nearest_level(skill) for skill in (2, 3, 7, 8, "easy")]
    ['easy', 'normal', 'normal', 'expert', 'easy']
    """
    if not isinstance(skill, int):
        return skill
    return next(level for level, least in _NEAREST_LEVEL_FROM.items() if skill >= least)


def searches(skill: Skill) -> bool:
    """Whether such a bot needs the expert's compiled search."""
    return skill not in ("easy", "normal")


def named(player: Player, seat: int, others: Iterable[Seat]) -> Player:
    """One with no name is called after the seat, or by the next number that nobody else has."""
    if player.name:
        return player
    taken = {other.name for other in others}
    names = (f"{'Bot' if isinstance(player, Bot) else 'Player'} {number}" for number in count(seat + 1))
    return replace(player, name=next(name for name in names if name not in taken))
