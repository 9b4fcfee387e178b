"""What is kept of a hand once it is scored."""

from spades.rules.cards import Cards, Deal
from spades.rules.frozen import Frozen
from spades.rules.hand import PassedCards
from spades.rules.scoring import ScoreLine


class SheetLine(Frozen):
    number: int
    bids: tuple[int, ...]
    blind_seats: tuple[int, ...]
    tricks: tuple[int, ...]
    teams: tuple[ScoreLine, ...]


class FinishedHand(Frozen):
    line: SheetLine
    first_seat: int
    deal: Deal
    passes: tuple[PassedCards, ...]
    played: Cards
