"""What a player can do on their turn. Each move's fields are the body of its call."""

from typing import ClassVar, Literal

from spades.rules.cards import Card, Cards
from spades.rules.frozen import Frozen

Action = Literal["blind_nil", "bid", "pass", "play"]


class BlindNil(Frozen):
    action: ClassVar[Action] = "blind_nil"
    accept: bool


class Bid(Frozen):
    action: ClassVar[Action] = "bid"
    bid: int


class Pass(Frozen):
    action: ClassVar[Action] = "pass"
    cards: Cards


class Play(Frozen):
    action: ClassVar[Action] = "play"
    card: Card


Move = BlindNil | Bid | Pass | Play
