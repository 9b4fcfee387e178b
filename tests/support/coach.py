"""A coach that does not search, for tests of all that surrounds the search."""

from msgspec.structs import astuple

from spades.api.coaching import in_words, why_of, why_of_tip
from spades.coach.positions import decisions_in
from spades.table.coaching.findings import Decision, Option, Reason, Review

WHY = Reason("contract", Option("KS", "trump", 91), Option("QD", "discard", 62))


def sketch(record, subject, chosen):
    """The real decisions. The bid is the best, and each card loses as many points as its trick's number."""
    decisions = []
    for position, move in decisions_in(record, subject.hand_number, subject.seat):
        if move in chosen:
            (made,), trick = astuple(move), sum(position.tricks) + 1 if move.action == "play" else None
            points = trick or 0
            decisions.append(Decision(trick, made, made, points, WHY if points >= 10 else None, points // 4))
    return Review(subject, tuple(decisions))


def reason_in_words(reason, language):
    return in_words(why_of(reason), language)


def tip_in_words(tip, language):
    return in_words(why_of_tip(tip), language)
