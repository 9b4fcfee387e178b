"""The coach's findings, as a code with its values, and put into the reader's language from those alone."""

from typing import Any

from msgspec.structs import asdict

from spades.api.schemas.reviews import DecisionShape, ReviewedMoveShape, ReviewShape, WhyShape, WhyValuesShape
from spades.api.words import catalog, fill
from spades.rules.cards import Card
from spades.table.coaching.findings import Decision, Reason, Review, Tip


def review_shape(review: Review, language: str, with_why: bool = False) -> ReviewShape:
    decisions = [_decision_shape(decision, language, with_why) for decision in review.decisions]
    number, seat, _ = review.subject
    return ReviewShape("ready", seat, number, review.points_lost, decisions)


def why_of_tip(tip: Tip) -> WhyShape:
    values: dict[str, Any] = tip.facts
    if isinstance(tip.reason, Reason):
        return why_of(tip.reason, **values)
    return WhyShape(tip.reason, WhyValuesShape(**values))


def why_of(reason: Reason, **values: Any) -> WhyShape:
    """With only the figures that its sentence gives."""
    sentence = catalog("en", "reviews")["reasons"][reason.why]
    for name, option in (("better", reason.better), ("worse", reason.worse)):
        values[f"{name}_card" if isinstance(option.move, str) else f"{name}_bid"] = option.move
        values[f"{name}_manner"] = "zero" if (option.manner, option.move) == ("bid", 0) else option.manner
        if f"{{{name}_percent}}" in sentence:
            values[f"{name}_percent"] = option.figure
    if "{gap}" in sentence:
        values["gap"] = abs(reason.better.figure - reason.worse.figure) / 10
    return WhyShape(reason.why, WhyValuesShape(**values))


def in_words(why: WhyShape, language: str) -> str:
    """
    >>> from spades.table.coaching.findings import Option
    >>> in_words(why_of(Reason("bags", Option("2D", "discard", 4), Option("BJ", "follow", 13))), "fr")
    'En moyenne, jouer le grand joker vous vaut 0,9 sac de plus ; mieux vaut défausser le 2 de carreau.'
    """
    hints, words, facts = catalog(language, "hints"), catalog(language, "reviews"), asdict(why.values)
    for name in ("better", "worse"):
        if manner := facts[f"{name}_manner"]:
            move = _card_in_words(card, language) if (card := facts[f"{name}_card"]) else facts[f"{name}_bid"]
            facts[name] = fill(words["manners"][manner], {"move": move})
    if (gap := why.values.gap) is not None:
        facts["gap"] = f"{gap:g}".replace(".", words["decimal_point"])
        for thing, forms in words["counted"].items():
            facts[thing] = forms["one" if gap == 1 else "below_two" if gap < 2 else "more"]
    sentence = fill(hints.get(why.code) or words["reasons"][why.code], facts)
    return f"{words['nil_is_lost']} {sentence}" if why.values.nil_is_lost else sentence


def _card_in_words(card: Card, language: str) -> str:
    words = catalog(language, "reviews")
    return words["jokers"].get(card) or fill(
        words["card"], {"rank": words["ranks"][card[0]], "suit": words["suits"][card[1]]}
    )


def _decision_shape(decision: Decision, language: str, with_why: bool) -> DecisionShape:
    why = why_of(decision.reason) if decision.reason else None
    return DecisionShape(
        action="bid" if decision.trick_number is None else "play",
        trick_number=decision.trick_number,
        made=_move_shape(decision.made),
        best=_move_shape(decision.best),
        points_lost=decision.points_lost,
        win_chance_lost=decision.win_chance_lost,
        grade=decision.grade,
        reason=in_words(why, language) if why else None,
        why=why if with_why else None,
    )


def _move_shape(move: int | Card) -> ReviewedMoveShape:
    return ReviewedMoveShape(bid=move) if isinstance(move, int) else ReviewedMoveShape(card=move)
