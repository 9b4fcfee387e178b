"""What the coach finds, as it is stored. Its words are chosen later, in the reader's language."""

from typing import Any, Literal, NamedTuple

from spades.rules.cards import Card
from spades.rules.frozen import Frozen
from spades.table.table import Table

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
# From this many points lost, or this much of the chance to win, a decision is flagged.
FLAGGED_POINTS, FLAGGED_PERCENT = 10, 5
_LEAST_LOST: dict[Grade, tuple[int, int]] = {
    "blunder": (50, 30),
    "mistake": (25, 15),
    "inaccuracy": (FLAGGED_POINTS, FLAGGED_PERCENT),
}

# How a sentence speaks of a move.
Manner = Literal["bid", "nil", "lead", "follow", "trump", "discard"]


class Option(Frozen, array_like=True):
    """A bid or a card, and its figure in the trials: a percentage of deals, or tenths of a bag."""

    move: int | Card
    manner: Manner
    figure: int


class Reason(Frozen, array_like=True):
    """Why one move is better than another. `why` picks a sentence in api/locales/*/reviews.toml."""

    why: str
    better: Option
    worse: Option


class Decision(Frozen, array_like=True):
    # None for the bid.
    trick_number: int | None
    made: int | Card
    best: int | Card
    points_lost: int
    reason: Reason | None = None
    # In percent. None in a review that an earlier release made.
    win_chance_lost: int | None = None

    @property
    def grade(self) -> Grade:
        """
        >>> losses = (9, 4), (10, 0), (10, 15), (25, 5), (0, 30), (50, 0)
        >>> [Decision(1, "QD", "KS", points, None, percent).grade for points, percent in losses]
        ['good', 'inaccuracy', 'mistake', 'mistake', 'blunder', 'blunder']
        """
        for grade, (points, percent) in _LEAST_LOST.items():
            if self.points_lost >= points or (self.win_chance_lost or 0) >= percent:
                return grade
        return "good" if self.points_lost or self.made != self.best else "best"

    @property
    def is_flagged(self) -> bool:
        return self.grade in _LEAST_LOST


class Subject(NamedTuple):
    """What a review is of. Each person who has had a seat has their own."""

    hand_number: int
    seat: int
    # How many had left the seat before this person took it.
    occupant: int = 0

    @classmethod
    def at(cls, table: Table, hand_number: int, seat: int) -> "Subject":
        return cls(hand_number, seat, sum(gone.seat == seat for gone in table.departures))

    @property
    def number(self) -> int:
        """
        >>> Subject(hand_number=12, seat=3, occupant=1).number, Subject.numbered(10123)
        (10123, Subject(hand_number=12, seat=3, occupant=1))
        """
        return self.occupant * 10_000 + self.hand_number * 10 + self.seat

    @classmethod
    def numbered(cls, number: int) -> "Subject":
        return cls(number % 10_000 // 10, number % 10, number // 10_000)


class Review(Frozen, array_like=True):
    subject: Subject
    decisions: tuple[Decision, ...]

    @property
    def points_lost(self) -> int:
        return sum(decision.points_lost for decision in self.decisions)


class Tip(Frozen):
    """A hint: the body of the awaited call, and either a reason from the trials or a rule of thumb."""

    move: dict[str, Any]
    # A rule of thumb is the name of a sentence in api/locales/, which `facts` fill in.
    reason: Reason | str
    facts: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
