"""The models of a review, and of a reason in no language."""

from typing import Annotated, Literal

from spades.table.coaching.findings import Grade
from spades.table.responses.models import ResponseModel

Manner = Literal["bid", "nil", "zero", "lead", "follow", "trump", "discard"]


class WhyValuesModel(ResponseModel):
    bid: Annotated[int | None, "The bid that is spoken of."] = None
    tricks: Annotated[int | None, "What the hand is worth."] = None
    percent: Annotated[int | None, "How often the bid is made."] = None
    behind: Annotated[int | None, "Points behind the leader."] = None
    score: Annotated[int | None, "Your side's score."] = None
    their_score: Annotated[int | None, "The best of the opponents' scores."] = None
    better_card: Annotated[str | None, "Of two moves that are compared, the better, if a card."] = None
    better_bid: Annotated[int | None, "The same, if a bid."] = None
    better_manner: Annotated[Manner | None, "What kind of move the better one is."] = None
    better_percent: Annotated[int | None, "How often the thing that the code names follows it."] = None
    worse_card: Annotated[str | None, "The move that it is compared with, if a card."] = None
    worse_bid: Annotated[int | None, "The same, if a bid."] = None
    worse_manner: Annotated[Manner | None, "What kind of move the worse one is."] = None
    worse_percent: Annotated[int | None, "How often the thing that the code names follows it."] = None
    gap: Annotated[float | None, "The bags or tricks between the two moves, to a tenth."] = None
    nil_is_lost: Annotated[bool | None, "In a hint: one of your spades is sure to break your nil."] = None


class WhyModel(ResponseModel):
    code: Annotated[
        str, "Which sentence; docs/reasons.md lists them. Show `reason` for one that is new to you."
    ]
    values: WhyValuesModel


class ReviewedMoveModel(ResponseModel):
    bid: Annotated[int | None, "If the action is `bid`."] = None
    card: Annotated[str | None, "If the action is `play`."] = None


class DecisionModel(ResponseModel, kw_only=True):
    action: Literal["bid", "play"]
    trick_number: Annotated[int | None, "From 1. Absent for the bid."] = None
    made: ReviewedMoveModel
    best: ReviewedMoveModel
    points_lost: Annotated[int, "What `made` costs against `best`, on average. 0 if they are the same."]
    win_chance_lost: Annotated[
        int | None, "The same for the chance of winning the game, in percent. Absent if reviewed before 1.2."
    ] = None
    grade: Annotated[
        Grade, "An inaccuracy loses 10 points or 5% of that chance, a mistake 25 or 15%, a blunder 50 or 30%."
    ]
    reason: Annotated[str | None, "Why `best` is better, in English or French by `Accept-Language`."] = None
    why: Annotated[WhyModel | None, "With `?with=why`: what `reason` is written from."] = None


class ReviewModel(ResponseModel):
    status: Annotated[Literal["pending", "ready"], "The other fields come with `ready`."]
    seat: int | None = None
    hand_number: int | None = None
    points_lost: Annotated[int | None, "The sum over the decisions."] = None
    decisions: Annotated[
        list[DecisionModel] | None, "Each bid and card that you chose yourself and that was not forced."
    ] = None
