"""What happens in a game. Everyone gets the same events, so none may hold a secret."""

from typing import ClassVar, Literal

from spades.rules.cards import Card
from spades.rules.frozen import Frozen
from spades.rules.scoring import ScoreLine


class Event(Frozen):
    type: ClassVar[str]


# Who made a move. Events stored by 1.0 don't say.
Mover = Literal["player", "key", "bot", "autopilot", "clock", "claim", "setup"]


class HandDealt(Event):
    type = "hand_dealt"
    hand_number: int
    first_seat: int


class BlindNilDecided(Event):
    type = "blind_nil_decided"
    seat: int
    accept: bool
    by: Mover | None = None


class BlindBidDecided(Event):
    type = "blind_bid_decided"
    seat: int
    accept: bool
    by: Mover | None = None


class BidMade(Event):
    type = "bid_made"
    seat: int
    bid: int
    by: Mover | None = None


class CardsPassed(Event):
    type = "cards_passed"
    seat: int
    count: int
    by: Mover | None = None


class CardPlayed(Event):
    type = "card_played"
    seat: int
    card: Card
    by: Mover | None = None


class TrickWon(Event):
    type = "trick_won"
    seat: int


class HandScored(Event):
    type = "hand_scored"
    hand_number: int
    teams: tuple[ScoreLine, ...]


class GameFinished(Event):
    type = "game_finished"
    winners: tuple[str, ...]
    reason: str


MoveEvent = CardPlayed | BidMade | CardsPassed | BlindNilDecided | BlindBidDecided
