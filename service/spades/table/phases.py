"""The three phases of a table, each with what is stored only in that phase."""

from typing import ClassVar, Literal

from spades.rules.ending import Outcome
from spades.rules.frozen import Frozen
from spades.rules.game import Game
from spades.rules.hand import Trick
from spades.rules.moves import Action
from spades.table.clocks.clock import Clock

PausedBy = Literal["absence", "players", "key"]


class Lobby(Frozen, tag="lobby", omit_defaults=True):
    game: ClassVar[None] = None

    # Whether the creator has left their seat, or has been away from it for too long.
    creator_left: bool = False


class Pause(Frozen):
    by: PausedBy
    # The pause ends when this runs out. Meanwhile the turn's own clock is stopped.
    clock: Clock


class Checkpoint(Frozen, array_like=True):
    """Where an undo goes back to. The rest of that position is found by playing the hand again."""

    version: int
    action: Action
    cards_played: int
    last_trick: Trick | None
    bot_moves: tuple[int, ...]


class InPlay(Frozen, tag="play", omit_defaults=True):
    game: Game
    # That of the present turn.
    clock: Clock
    # The version of the newest move or deal.
    played_version: int = 0
    pause: Pause | None = None
    # A pause has run out, and nobody has come back since.
    abandoned: bool = False
    # With `undo`: one for each of the player's bids and cards in this hand; and how many were taken back.
    checkpoints: tuple[Checkpoint, ...] = ()
    undos: int = 0


class Finished(Frozen, tag="finished", omit_defaults=True):
    at: int
    outcome: Outcome
    # None if it ended in the lobby.
    game: Game | None = None
    undos: int = 0
    rematch_id: str | None = None


Phase = Lobby | InPlay | Finished
