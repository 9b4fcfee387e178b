"""The chance that a nil is made. The figures are log-odds, fitted to games among `normal` bots."""

import math

from spades.bots.normal.counting import depths
from spades.bots.position import Position
from spades.rules.cards import SPADES, SUITS, Cards

# What a suit's lowest card would take from the odds if it were the ace, then its second lowest, and so on.
# A lower card takes far less: this times the cube of its height.
_SIDE_DANGER, _SPADE_DANGER = (1.8, 1.5, 0.8, 0.2), (2.0, 1.9, 1.6, 1.2)
# What the top spades take on top of that, and each spade after the third.
_TOP_SPADES, _A_LONG_SPADE = (9.0, 0.5), 1.3

# The odds of a hand with no danger: with a partner, and without one by the number of players.
_COVERED, _UNCOVERED = 3.25, {4: 1.2, 3: 0.0}
# What is added for each card got back, and for each trick that the partner bid over 3.
_A_CARD_BACK, _A_TRICK_OF_COVER = 0.3, 0.2
# The odds of an unseen hand with a partner, by the number of cards passed.
_UNSEEN = (-1.2, 0.6, 1.8, 3.1, 4.0)


def nil_chance(position: Position) -> float:
    """For the cards in hand, as they will be after any pass."""
    if not has_cover(position):
        return _chance(_UNCOVERED[position.variant.size] - _danger(position, position.held))
    passed = position.rules.nil_pass
    danger = _danger(position, without_dangers(position, passed))
    return _chance(_COVERED - danger + _A_CARD_BACK * passed + _cover(position))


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
        rests = (kept[:at] + kept[at + 1 :] for at in range(len(kept)))
        kept = min(rests, key=lambda rest: _danger(position, rest))
    return kept


def _danger(position: Position, held: Cards) -> float:
    spades = depths(position.deck, held, SPADES)
    danger = _A_LONG_SPADE * max(len(spades) - 3, 0)
    danger += sum(_TOP_SPADES[depth] for depth in spades if depth < len(_TOP_SPADES))
    for suit in SUITS:
        weights, lowest = (
            _SPADE_DANGER if suit == SPADES else _SIDE_DANGER,
            len(position.deck.suits[suit]) - 1,
        )
        for place, depth in enumerate(reversed(depths(position.deck, held, suit))):
            danger += weights[min(place, len(weights) - 1)] * (1 - depth / lowest) ** 3
    return danger


def _cover(position: Position) -> float:
    return _A_TRICK_OF_COVER * (min(position.partners_bid, 8) - 3) if position.partners_bid else 0


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
