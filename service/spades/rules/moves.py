"""What a player can do on their turn. Each move's fields are the body of its call."""

from typing import ClassVar, Literal

from spades.rules.cards import Card, Cards
from spades.rules.frozen import Frozen

Action = Literal["blind_nil", "bid", "pass", "play", "blind_bid"]


class BlindNil(Frozen):
    action: ClassVar[Action] = "blind_nil"
    accept: bool

    @property
    def bid(self) -> int | None:
        return 0 if self.accept else None


class BlindBid(Frozen):
    """The same decision where the rules have blind bids: a contract, 0 for a blind nil, or None to look."""

    action: ClassVar[Action] = "blind_bid"
    bid: int | None = None


class Bid(Frozen):
    action: ClassVar[Action] = "bid"
    bid: int


class Pass(Frozen):
    action: ClassVar[Action] = "pass"
    cards: Cards


class Play(Frozen):
    action: ClassVar[Action] = "play"
    card: Card


Blind = BlindNil | BlindBid
Move = Blind | Bid | Pass | Play
BLIND_ACTIONS = ("blind_nil", "blind_bid")


def blind_move(action: Action, bid: int | None) -> Blind:
    """The decision to bid this unseen, or to look, in the form that the action awaits."""
    return BlindBid(bid) if action == "blind_bid" else BlindNil(bid is not None)
