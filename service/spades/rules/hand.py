"""One hand, from the deal to the last trick."""

from typing import Annotated, Self

from spades.rules.cards import Card, Cards, Deal
from spades.rules.frozen import Frozen


class PlayedCard(Frozen):
    seat: int
    card: Card


class Trick(Frozen):
    winner: Annotated[int, "The seat that took it."]
    plays: Annotated[tuple[PlayedCard, ...], "The lead first."]


class PassedCards(Frozen):
    seat: Annotated[int, "Who passed them, to their partner."]
    cards: Annotated[Cards, "The cards passed."]


class Hand(Frozen):
    number: int
    first_seat: int
    deal: Deal
    held: Deal
    leader: int
    # Seats that may yet bid blind nil, and so have not seen their cards.
    face_down: tuple[int, ...]
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    blind_seats: tuple[int, ...] = ()
    # Seats that have yet to pass cards, in order.
    passers: tuple[int, ...] = ()
    passes: tuple[PassedCards, ...] = ()
    played: Cards = ()
    spades_broken: bool = False

    @classmethod
    def dealt(cls, number: int, first_seat: int, deal: Deal, face_down: tuple[int, ...] = ()) -> Self:
        bids, tricks = (None,) * len(deal), (0,) * len(deal)
        return cls(number, first_seat, deal, deal, first_seat, face_down, bids, tricks)

    @property
    def trick(self) -> Cards:
        """The cards on the table, the leader's first."""
        return self.played[len(self.played) - len(self.played) % len(self.held) :]
