"""Deals and positions that the browser tests share."""

import random

from spades.rules.presets import resolve
from spades.rules.variant import deck_of
from tests.support.client import ok

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Those of the page's own searches.
TERMS = {"bot_delay_ms": 250, "bot_strength": 8}
RANKS = "AKQJT98765432"
NAMED = [{"kind": "human", "name": name} for name in ("Zoé", "Ida", "Jo", "Kit")]
LONG_NAMES = [{"kind": "human", "name": f"Marie-Wilhelmine de la Motte-Picquet n°{n}"} for n in range(4)]


def suit_each(suits):
    return {"hands": [{"cards": [rank + suit for rank in RANKS]} for suit in suits]}


def mixed_deal(count=4, **rules):
    """Shuffled, and the same in every run."""
    cards = list(deck_of(resolve(**rules)).cards)
    random.Random(18).shuffle(cards)
    return {"hands": [{"cards": cards[seat::count]} for seat in range(count)]}


# Each seat holds one whole suit, so seat 1 trumps the first trick and takes them all.
SUIT_EACH = suit_each("HSCD")


def after_moves(game, count):
    for _ in range(count):
        game.step()
    return game


def after_bids(game, *bids):
    for seat, bid in enumerate(bids):
        ok(game.post("/bids", {"bid": bid}, seat))
    return game


def until_turn(game, seat):
    while game.table()["turn"] != seat:
        game.step()
    return game
