"""One hand, from the deal to the last trick."""

from typing import Annotated, Self

from msgspec import field

from spades.rules.cards import Card, Cards, Deal
from spades.rules.frozen import Frozen
from spades.rules.moves import Action


class PlayedCard(Frozen):
    seat: int
    card: Card


class Trick(Frozen):
    winner: Annotated[int, "The seat that took it."]
    plays: Annotated[tuple[PlayedCard, ...], "The lead first."]


class PassedCards(Frozen):
    seat: Annotated[int, "Who passed them, to their partner."]
    cards: Annotated[Cards, "The cards passed."]


class Hand(Frozen, omit_defaults=True):
    number: int
    first_seat: int
    deal: Deal
    held: Deal
    leader: int
    # By seat, with None for one that has yet to bid. An unbid hand has none at all.
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    # Seats that may yet bid blind nil, and those whose team may yet name a contract blind.
    offered_blind_nil: tuple[int, ...] = field(default=(), name="face_down")
    offered_blind_bid: tuple[int, ...] = ()
    blind_action: Action = "blind_nil"
    # Seats that bid without having looked.
    blind_seats: tuple[int, ...] = ()
    # Seats that have yet to pass cards, in order.
    passers: tuple[int, ...] = ()
    passes: tuple[PassedCards, ...] = ()
    played: Cards = ()
    spades_broken: bool = False

    @classmethod
    def dealt(cls, number: int, first_seat: int, deal: Deal) -> Self:
        return cls(number, first_seat, deal, deal, first_seat, (None,) * len(deal), (0,) * len(deal))

    @property
    def face_down(self) -> tuple[int, ...]:
        """The seats that have not seen their cards."""
        return self.offered_blind_nil + self.offered_blind_bid

    @property
    def bidder(self) -> int:
        """The next to bid, while anyone has yet to."""
        try:
            return self.bids.index(None, self.first_seat)
        except ValueError:
            return self.bids.index(None)

    @property
    def trick(self) -> Cards:
        """The cards on the table, the leader's first."""
        return self.played[len(self.played) - len(self.played) % len(self.held) :]
