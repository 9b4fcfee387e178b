"""The chance that a nil is made. The figures are log-odds, fitted to games among `normal` bots."""

import math

from spades.bots.normal.counting import depths
from spades.bots.position import Position
from spades.rules.cards import SPADES, SUITS, Cards

# What each rank adds to the risk that a nil's card is forced to win, above the rank that is safe.
_RISK_A_CARD_TOO_HIGH = 0.055
_SPADE_RISK_A_CARD_TOO_HIGH = 0.09
# With nobody to cover, a card must be this many ranks lower to be safe.
_RANKS_LOWER_UNCOVERED = 2

# The odds of the least safe hand: with a partner, and without one by the number of players.
_WORST_COVERED, _WORST_UNCOVERED = -3.0, {4: -3.75, 3: -5.3}
# What is added for the safest hand, for each card got back, and for each trick that the partner bid over 3.
_SAFEST, _A_CARD_BACK, _A_TRICK_OF_COVER = 5.0, 0.75, 0.2
# The odds of an unseen hand with a partner, by the number of cards passed.
_UNSEEN = (-1.2, 0.6, 1.8, 3.1, 4.0)


def nil_chance(position: Position) -> float:
    """For the cards in hand, as they will be after any pass."""
    if not has_cover(position):
        return _chance(_WORST_UNCOVERED[position.variant.size] + _SAFEST * _safety(position, position.held))
    passed = position.rules.nil_pass
    safety = _safety(position, without_dangers(position, passed))
    return _chance(_WORST_COVERED + _SAFEST * safety + _A_CARD_BACK * passed + _cover(position))


def unseen_nil_chance(position: Position, passed: int) -> float:
    """For a hand that could be any hand, and a partner who is free to cover."""
    return _chance(_UNSEEN[passed] + _cover(position))


def any_nil_chance(passed: int) -> float:
    """The same, before anyone has bid."""
    return _chance(_UNSEEN[passed])


def has_cover(position: Position) -> bool:
    return position.partner is not None and not position.on_nil(position.partner)


def without_dangers(position: Position, count: int) -> Cards:
    """What is left of the hand once a nil has passed its worst cards."""
    kept = position.held
    for _ in range(count):
        # Where no one card makes a difference the first goes, which is the highest spade.
        kept = max(
            (kept[:at] + kept[at + 1 :] for at in range(len(kept))), key=lambda rest: _safety(position, rest)
        )
    return kept


def _safety(position: Position, held: Cards) -> float:
    """From 0 to 1: the three lowest cards of each suit must be able to duck."""
    spades = depths(position.deck, held, SPADES)
    if 0 in spades:
        return 0.0
    safety, lower = 0.3 ** max(len(spades) - 3, 0), 0 if has_cover(position) else _RANKS_LOWER_UNCOVERED
    for suit in SUITS:
        lowest_first = depths(position.deck, held, suit)[::-1]
        risk = _SPADE_RISK_A_CARD_TOO_HIGH if suit == SPADES else _RISK_A_CARD_TOO_HIGH
        for safe_depth, depth in zip((8, 6, 5 if suit == SPADES else 3), lowest_first, strict=False):
            safety *= 1 - risk * max(safe_depth + lower - depth, 0)
    return safety


def _cover(position: Position) -> float:
    return _A_TRICK_OF_COVER * (min(position.partners_bid, 8) - 3) if position.partners_bid else 0


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
