"""One hand, from the deal to the thirteenth trick."""

from typing import Annotated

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
    face_down: tuple[int, ...] = ()
    bids: tuple[int | None, ...] = (None, None, None, None)
    blind_seats: tuple[int, ...] = ()
    # Seats that have yet to pass cards, in order.
    passers: tuple[int, ...] = ()
    passes: tuple[PassedCards, ...] = ()
    played: Cards = ()
    tricks: tuple[int, ...] = (0, 0, 0, 0)
    spades_broken: bool = False

    @property
    def trick(self) -> Cards:
        """The cards on the table, the leader's first."""
        return self.played[len(self.played) // 4 * 4 :]
