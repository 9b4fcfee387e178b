"""Cards that a partner doesn't expect. The search plays one only if it gains more than its price."""

import numpy as np

from spades.bots.expert.kernel.records import Array
from spades.bots.expert.kernel.worth import POINTS_A_WIN
from spades.bots.position import Position
from spades.rules.cards import Card
from spades.rules.moves import Move, Play

# Prices are in the search's worth, of which a point is about 3 in a close game.
_OVERTAKING, _UNDERLEADING, _RUFFING_HIGH = 10, 6, 4
BREAKING_A_NIL = POINTS_A_WIN / 2


def charges(position: Position, prices: Array, outcomes: Array) -> Array:
    """What each trial pays, given each move's price: nothing where the choice wins or loses the game."""
    charged = prices[:, np.newaxis]
    if _owes_a_nil(position):
        charged = charged + BREAKING_A_NIL * (outcomes["tricks"][..., position.seat] > 0)
    worst, best = outcomes["win_chance"].min(axis=0), outcomes["win_chance"].max(axis=0)
    return charged * ((worst == best) | ((worst > 0) & (best < 1)))


def price_of(position: Position, move: Move) -> float:
    if not isinstance(move, Play):
        return 0
    if position.on_nil(position.seat):
        return BREAKING_A_NIL * (_owes_a_nil(position) and wins_by_choice(position, move.card))
    if not position.trick:
        return _UNDERLEADING * underleads_an_ace(position, move.card)
    return _OVERTAKING * overtakes(position, move.card) + _RUFFING_HIGH * _ruffs_high(position, move.card)


def _owes_a_nil(position: Position) -> bool:
    """Whether a person is covering this seat's nil, and would take its breaking for sabotage."""
    partner = position.partner
    return position.on_nil(position.seat) and partner is not None and position.levels[partner] is None


def overtakes(position: Position, card: Card) -> bool:
    """Whether it takes a trick that looked like its partner's."""
    if position.history[-1].winner != position.partner or position.on_nil(position.partner):
        return False
    safe = len(position.trick) == 3 or not position.higher_unseen(_best_card(position))
    return safe and wins_by_choice(position, card)


def underleads_an_ace(position: Position, card: Card) -> bool:
    """That is expected only against a nil, or to duck bags once the contract is made."""
    deck = position.deck
    ace = deck.of_suit(deck.cards, deck.suit[card])[0]
    if card in deck.spades or ace not in position.held or not position.higher_unseen(card):
        return False
    against_a_nil = any(map(position.on_nil, position.opponents))
    return position.needed_by(position.team) > 0 and not against_a_nil


def _ruffs_high(position: Position, card: Card) -> bool:
    """Whether it spends a sure spade where a small one would ruff, with tricks still needed."""
    deck = position.deck
    if card not in deck.spades or position.trick[0].card in deck.spades or position.higher_unseen(card):
        return False
    ruffs = [each for each in position.legal_cards if deck.beats(each, _best_card(position))]
    return position.needed_by(position.team) > 1 and any(map(position.higher_unseen, ruffs))


def wins_by_choice(position: Position, card: Card) -> bool:
    if not position.trick:
        return False
    beats, best = position.deck.beats, _best_card(position)
    return beats(card, best) and not all(beats(each, best) for each in position.legal_cards)


def _best_card(position: Position) -> Card:
    return next(played.card for played in position.trick if played.seat == position.history[-1].winner)
