"""What a player can do on their turn."""

from typing import Any, ClassVar, Literal

from msgspec.structs import asdict

from spades.rules.cards import Card, Cards
from spades.rules.frozen import Frozen

Action = Literal["blind_nil", "bid", "pass", "play", "blind_bid"]


class BlindBid(Frozen):
    """A bid made unseen: a contract, 0 for a blind nil, or None to look at the cards first."""

    bid: int | None = None
    # Where the rules offer only a blind nil, the API asks for this move as `blind_nil`.
    action: Action = "blind_bid"


class Bid(Frozen):
    action: ClassVar[Action] = "bid"
    bid: int


class Pass(Frozen):
    action: ClassVar[Action] = "pass"
    cards: Cards


class Play(Frozen):
    action: ClassVar[Action] = "play"
    card: Card


Move = BlindBid | Bid | Pass | Play
BLIND_ACTIONS = ("blind_nil", "blind_bid")


def blind_nil(accept: bool) -> BlindBid:
    return BlindBid(0 if accept else None, "blind_nil")


def body_of(move: Move) -> dict[str, Any]:
    """The request body that makes this move.

    >>> [body_of(move) for move in (blind_nil(True), BlindBid(7), Play("AS"))]
    [{'accept': True}, {'bid': 7}, {'card': 'AS'}]
    """
    if not isinstance(move, BlindBid):
        return asdict(move)
    return {"accept": move.bid is not None} if move.action == "blind_nil" else {"bid": move.bid}
