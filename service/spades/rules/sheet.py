"""What is kept of a hand once it is scored."""

from typing import Annotated

from spades.rules.cards import Cards, Deal
from spades.rules.frozen import Frozen
from spades.rules.hand import PassedCards
from spades.rules.scoring import ScoreLine


class SheetLine(Frozen):
    number: Annotated[int, "The hand's number, from 1."]
    bids: Annotated[tuple[int, ...], "By seat. Empty for an unbid hand."]
    blind_seats: Annotated[tuple[int, ...], "The seats that bid blind: a nil, or their team's contract."]
    tricks: Annotated[tuple[int, ...], "Tricks taken, by seat."]
    teams: Annotated[tuple[ScoreLine, ...], "By team, from A."]


class FinishedHand(Frozen):
    line: SheetLine
    first_seat: int
    deal: Deal
    passes: tuple[PassedCards, ...]
    played: Cards
