"""A seat's hand, decision by decision."""

from collections.abc import Collection

from spades.bots.coach.pricing import FIRST_SEED, price
from spades.bots.coach.reasons import explain, value_of
from spades.bots.coach.replay import decisions_in
from spades.bots.position import Position
from spades.rules.moves import Move
from spades.table.coaching import FLAGGED_POINTS, Decision, Review, Subject
from spades.table.record import Record


def review_hand(record: Record, subject: Subject, chosen: Collection[Move] | None = None) -> Review:
    """Of the moves in `chosen`, or of all the seat's."""
    made = decisions_in(record, subject.hand_number, subject.seat)
    return Review(
        subject, tuple(judge(position, move) for position, move in made if chosen is None or move in chosen)
    )


def judge(position: Position, made: Move, first_seed: int = FIRST_SEED) -> Decision:
    best, points, outcomes = price(position, made, first_seed)
    return Decision(
        trick_number=sum(position.tricks) + 1 if position.action == "play" else None,
        made=value_of(made),
        best=value_of(best),
        points_lost=points,
        reason=explain(position, best, made, outcomes) if points >= FLAGGED_POINTS else None,
    )
