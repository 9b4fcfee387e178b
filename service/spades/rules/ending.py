"""When a game is over, and who has won."""

import math
from typing import Annotated, Literal

from spades.rules.frozen import Frozen
from spades.rules.options import Rules
from spades.rules.sheet import SheetLine
from spades.rules.variant import variant_of

Reason = Literal[
    "target", "losing_score", "max_hands", "resigned", "aborted", "boston", "sets", "time_up", "forfeit"
]


class Outcome(Frozen):
    winners: Annotated[tuple[str, ...], "The winning team, or those that share the win; none if aborted."]
    reason: Reason


ABORTED = Outcome((), "aborted")


def outcome_of(
    rules: Rules, line: SheetLine, resigned: tuple[int, ...] = (), time_is_up: bool = False
) -> Outcome | None:
    """The outcome once this hand is scored, if any. A Boston decides first, then sets, then the scores."""
    scores = tuple(team.score for team in line.teams)
    return (
        _boston(rules, line, resigned)
        or _by_sets(rules, line)
        or outcome_after(rules, line.number, scores, resigned, time_is_up)
    )


def outcome_after(
    rules: Rules,
    hand_number: int,
    scores: tuple[int, ...],
    resigned: tuple[int, ...] = (),
    time_is_up: bool = False,
) -> Outcome | None:
    """A team that has resigned is out of the game, whatever the bot that plays its cards goes on to score.

    >>> outcome_after(Rules(), 9, (510, 520))
    Outcome(winners=('B',), reason='target')
    >>> outcome_after(Rules(), 9, (510, 510)) is None
    True
    """
    standing = _standing(rules, scores, resigned)
    leaders = _leaders(standing)
    if len(leaders) == 1 or rules.tie_break == "shared":
        if max(standing.values()) >= rules.target_score:
            return Outcome(leaders, "target")
        if rules.losing_score is not None and min(standing.values()) <= rules.losing_score:
            return Outcome(leaders, "losing_score")
        if time_is_up:
            return Outcome(leaders, "time_up")
    return Outcome(leaders, "max_hands") if hand_number >= rules.max_hands else None


def conceded(
    rules: Rules, scores: tuple[int, ...], resigned: tuple[int, ...], reason: Reason = "resigned"
) -> Outcome:
    return Outcome(_leaders(_standing(rules, scores, resigned)), reason)


def places(rules: Rules, outcome: Outcome, scores: tuple[int, ...], resigned: tuple[int, ...]) -> list[int]:
    """By team, from 1. Equal scores share a place, and so do those who resigned, behind all others.

    >>> places(Rules(variant="solo"), Outcome(("B",), "target"), (90, 510, 90, 600), resigned=(3,))
    [2, 1, 2, 4]
    """
    standing = _standing(rules, scores, resigned)
    ranks = [(team in outcome.winners, standing.get(team, -math.inf)) for team in variant_of(rules).teams]
    return [1 + sum(other > rank for other in ranks) for rank in ranks]


def _boston(rules: Rules, line: SheetLine, resigned: tuple[int, ...]) -> Outcome | None:
    variant = variant_of(rules)
    for team, name in enumerate(variant.teams if rules.boston != "off" else ()):
        counts = rules.boston == "taken" or (
            line.bids and variant.total(team, line.bids) == variant.hand_size
        )
        if counts and variant.total(team, line.tricks) == variant.hand_size and team not in resigned:
            return Outcome((name,), "boston")
    return None


def _by_sets(rules: Rules, line: SheetLine) -> Outcome | None:
    """Only partnerships play to sets, so there are two teams."""
    still_in = tuple(team.team for team in line.teams if team.sets is None or team.sets < rules.sets_to_lose)
    if len(still_in) == len(line.teams):
        return None
    winners = still_in or _leaders({team.team: team.score for team in line.teams})
    return Outcome(winners, "sets") if len(winners) == 1 or rules.tie_break == "shared" else None


def _standing(rules: Rules, scores: tuple[int, ...], resigned: tuple[int, ...]) -> dict[str, int]:
    return {name: scores[team] for team, name in enumerate(variant_of(rules).teams) if team not in resigned}


def _leaders(standing: dict[str, int]) -> tuple[str, ...]:
    return tuple(team for team, score in standing.items() if score == max(standing.values()))
