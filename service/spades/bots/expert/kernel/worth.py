"""What a finished hand is worth to a team: above all, its chance of going on to win the game."""

import math

from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import Record
from spades.bots.expert.kernel.rules import score

# Points count for a little beside the win, so that play stays sound in a game that is as good as over.
_POINTS_A_WIN = 1500
# What the leading team gains in a hand, and the logistic scale of one hand's swing between the teams.
_PACE, _SWING = 65, 60


@compiled
def worth(terms: Record, hand: Record, team: int) -> float:
    ours, our_bags = standing(terms, hand, team)
    theirs, their_bags = standing(terms, hand, 1 - team)
    return _POINTS_A_WIN * win_chance(terms, ours, our_bags, theirs, their_bags) + margin(terms, hand, team)


@compiled
def margin(terms: Record, hand: Record, team: int) -> float:
    """Own points less the opponents', with each bag charged its share of the penalty."""
    (ours, our_bags), (theirs, their_bags) = score(terms, hand, team), score(terms, hand, 1 - team)
    return float(ours - theirs - (our_bags - their_bags) * terms.bag_penalty / terms.bag_limit)


@compiled
def standing(terms: Record, hand: Record, team: int) -> tuple[int, int]:
    """The team's score and bags after this hand."""
    points, new_bags = score(terms, hand, team)
    penalties, bags = divmod(terms.bags[team] + new_bags, terms.bag_limit)
    return terms.scores[team] + points - penalties * terms.bag_penalty, bags


@compiled
def win_chance(terms: Record, ours: int, our_bags: int, theirs: int, their_bags: int) -> float:
    """Exact if the game is over. Otherwise a lead counts for more, and bags for less, the nearer the end."""
    at_an_end = max(ours, theirs) >= terms.target_score or min(ours, theirs) <= terms.losing_score
    if terms.hands_to_come == 0 or (at_an_end and (ours != theirs or terms.shared_ties)):
        return 0.5 if ours == theirs else 1.0 if ours > theirs else 0.0
    hands = min(max(terms.target_score - max(ours, theirs), 0) / _PACE + 0.7, terms.hands_to_come)
    bag_risk = 1 + 3 / hands
    penalties = (our_bags / terms.bag_limit) ** bag_risk - (their_bags / terms.bag_limit) ** bag_risk
    lead = ours - theirs - penalties * terms.bag_penalty
    return 0.5 + 0.5 * math.tanh(lead / (2 * _SWING * math.sqrt(hands)))
