"""When a game is over, and who has won."""

from typing import Annotated, Literal

from spades.rules.frozen import Frozen
from spades.rules.options import Rules
from spades.rules.seats import TEAMS

Reason = Literal["target", "losing_score", "max_hands", "resigned", "aborted"]


class Outcome(Frozen):
    winners: Annotated[tuple[str, ...], "The winning team, or both; none if the game was aborted."]
    reason: Reason


ABORTED = Outcome((), "aborted")


def outcome_after(rules: Rules, hand_number: int, scores: tuple[int, ...]) -> Outcome | None:
    """
    >>> outcome_after(Rules(), 9, (510, 520))
    Outcome(winners=('B',), reason='target')
    >>> outcome_after(Rules(), 9, (510, 510)) is None
    True
    """
    leaders = tuple(team for team, score in zip(TEAMS, scores, strict=True) if score == max(scores))
    if len(leaders) == 1 or rules.tie_break == "shared":
        if max(scores) >= rules.target_score:
            return Outcome(leaders, "target")
        if rules.losing_score is not None and min(scores) <= rules.losing_score:
            return Outcome(leaders, "losing_score")
    return Outcome(leaders, "max_hands") if hand_number >= rules.max_hands else None


def conceded_by(team: int) -> Outcome:
    return Outcome((TEAMS[1 - team],), "resigned")
