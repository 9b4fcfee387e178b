"""How fast a game goes under its rules, which says how much a lead is worth."""

import math
from typing import NamedTuple

from spades.bots.normal.nil_odds import any_nil_chance
from spades.rules.options import Rules


class Pace(NamedTuple):
    """In points: what the leader gains in a hand, and how widely one hand swings between two teams."""

    gain: float
    swing: float


_USUAL = {"partnership": Pace(65, 60), "solo": Pace(38, 36), "three_player": Pace(55, 42)}
# What a team gives up by having one partner bid nil on any cards.
_AN_ORDINARY_BID = 25
# A swing is the scale of a logistic curve, and this is its standard deviation.
_DEVIATION_A_SWING = math.pi / math.sqrt(3)


def pace_of(rules: Rules) -> Pace:
    """Where a pass makes nearly any nil safe, both teams bid one in every hand, and the game is short.

    >>> round(pace_of(Rules()).gain), round(pace_of(Rules(blind_nil="always", blind_nil_pass=4)).gain)
    (65, 233)
    """
    usual = _USUAL[rules.variant]
    may_choose_nil = rules.nil_allowed and rules.bidding != "mirror"
    sighted = _gain(rules.nil_points, rules.nil_pass) if may_choose_nil else 0
    blind = _gain(rules.blind_nil_points, rules.blind_nil_pass) if rules.blind_nil == "always" else 0
    if blind <= sighted:
        return Pace(usual.gain + sighted, usual.swing)
    # A blind nil is bid on bad cards too, and each of the two teams wins or loses its stake.
    made = any_nil_chance(rules.blind_nil_pass)
    deviation = 2 * rules.blind_nil_points * math.sqrt(2 * made * (1 - made))
    return Pace(usual.gain + blind, math.hypot(usual.swing, deviation / _DEVIATION_A_SWING))


def _gain(stake: int, cards_passed: int) -> float:
    return max(stake * (2 * any_nil_chance(cards_passed) - 1) - _AN_ORDINARY_BID, 0)
