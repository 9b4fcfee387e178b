"""What happens in a game. Everyone gets the same events, so none may hold a secret."""

from typing import ClassVar

from spades.rules.cards import Card
from spades.rules.frozen import Frozen
from spades.rules.scoring import ScoreLine


class Event(Frozen):
    type: ClassVar[str]


class HandDealt(Event):
    type = "hand_dealt"
    hand_number: int
    first_seat: int


class BlindNilDecided(Event):
    type = "blind_nil_decided"
    seat: int
    accept: bool


class BidMade(Event):
    type = "bid_made"
    seat: int
    bid: int


class CardsPassed(Event):
    type = "cards_passed"
    seat: int
    count: int


class CardPlayed(Event):
    type = "card_played"
    seat: int
    card: Card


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
