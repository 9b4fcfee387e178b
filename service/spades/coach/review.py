"""A seat's hand, decision by decision."""

from collections.abc import Collection

from spades.coach.positions import decisions_in
from spades.coach.pricing import price
from spades.coach.reasons import explain, value_of
from spades.coach.sampling import Sampler
from spades.rules.moves import Move
from spades.table.coaching.findings import Decision, Review, Subject
from spades.table.records.record import Record


def review_hand(record: Record, subject: Subject, chosen: Collection[Move] | None = None) -> Review:
    """Of the moves in `chosen`, or of all the seat's."""
    decisions = [
        judge(Sampler(position), move)
        for position, move in decisions_in(record, subject.hand_number, subject.seat)
        if chosen is None or move in chosen
    ]
    return Review(subject, tuple(decisions))


def judge(sampler: Sampler, made: Move) -> Decision:
    position, (best, points, percent, outcomes) = sampler.position, price(sampler, made)
    return Decision(
        trick_number=sum(position.tricks) + 1 if position.action == "play" else None,
        made=value_of(made),
        best=value_of(best),
        points_lost=points,
        reason=None if outcomes is None else explain(position, best, made, outcomes),
        win_chance_lost=percent,
    )
