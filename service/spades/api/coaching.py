"""The coach's findings, as a code with its values, and put into the reader's language from those alone."""

from typing import Any

from msgspec.structs import asdict

from spades.api.schemas.reviews import DecisionModel, ReviewedMoveModel, ReviewModel, WhyModel, WhyValuesModel
from spades.api.words import catalog, fill
from spades.rules.cards import Card
from spades.table.coaching.findings import Decision, Reason, Review, Tip


def review_model(review: Review, language: str, with_why: bool = False) -> ReviewModel:
    decisions = [_decision_model(decision, language, with_why) for decision in review.decisions]
    number, seat, _ = review.subject
    return ReviewModel("ready", seat, number, review.points_lost, decisions)


def why_of_tip(tip: Tip) -> WhyModel:
    values: dict[str, Any] = tip.facts
    if isinstance(tip.reason, Reason):
        return why_of(tip.reason, **values)
    return WhyModel(tip.reason, WhyValuesModel(**values))


def why_of(reason: Reason, **values: Any) -> WhyModel:
    """With only the figures that its sentence gives."""
    sentence = catalog("en", "reviews")["reasons"][reason.why]
    for name, option in (("better", reason.better), ("worse", reason.worse)):
        values[f"{name}_card" if isinstance(option.move, str) else f"{name}_bid"] = option.move
        values[f"{name}_manner"] = "zero" if (option.manner, option.move) == ("bid", 0) else option.manner
        if f"{{{name}_percent}}" in sentence:
            values[f"{name}_percent"] = option.figure
    if "{gap}" in sentence:
        values["gap"] = abs(reason.better.figure - reason.worse.figure) / 10
    return WhyModel(reason.why, WhyValuesModel(**values))


def in_words(why: WhyModel, language: str) -> str:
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


def _decision_model(decision: Decision, language: str, with_why: bool) -> DecisionModel:
    why = why_of(decision.reason) if decision.reason else None
    return DecisionModel(
        action="bid" if decision.trick_number is None else "play",
        trick_number=decision.trick_number,
        made=_move_model(decision.made),
        best=_move_model(decision.best),
        points_lost=decision.points_lost,
        win_chance_lost=decision.win_chance_lost,
        grade=decision.grade,
        reason=in_words(why, language) if why else None,
        why=why if with_why else None,
    )


def _move_model(move: int | Card) -> ReviewedMoveModel:
    return ReviewedMoveModel(bid=move) if isinstance(move, int) else ReviewedMoveModel(card=move)
