"""A fixed rule-based player for the standard rules: the yardstick of bot strength.

Figures are comparable only while it stays as it is, and mean something only while no bot is fitted to it.
"""

from spades.rules.cards import RANKS
from spades.rules.moves import Bid, Play


def choose(position):
    return Bid(_bid(position)) if position.legal_bids else Play(_card(position))


def _rank(card):
    """From 0 for a two to 12 for an ace."""
    return 12 - RANKS.index(card[0])


def _bid(position):
    suits = {suit: sorted(_rank(card) for card in position.held if card[1] == suit) for suit in "SHCD"}
    spades = suits.pop("S")
    guarded = all(
        low <= limit for ranks in suits.values() for low, limit in zip(ranks, (4, 7, 9), strict=False)
    )
    if guarded and len(spades) <= 3 and max(spades, default=0) <= 8 and position.bids[position.partner] != 0:
        return 0
    tricks = 0.0
    for ranks in suits.values():
        tricks += 0.95 * (12 in ranks) + 0.7 * (11 in ranks and 2 <= len(ranks) <= 5)
        tricks += 0.25 * (10 in ranks and 3 <= len(ranks) <= 4)
    honours = sum(high >= 10 and len(spades) > 12 - high for high in spades)
    length = max(len(spades) - 3, 0)
    ruffs = sum((1.5, 1.0, 0.3)[len(ranks)] for ranks in suits.values() if len(ranks) < 3)
    tricks += honours + length + 0.7 * min(ruffs, max(len(spades) - honours - length, 0))
    return max(1, int(tricks + 0.35))


def _card(position):
    me, partner, trick = position.seat, position.partner, position.trick
    legal = sorted(position.legal_cards, key=lambda card: (card[1] == "S", _rank(card)))
    live_nils = set(filter(position.on_nil, range(4)))
    ours, theirs = position.needed_by(position.team), position.needed_by(1 - position.team)
    wants_tricks = ours > 0 or (theirs > 0 and len(position.held) - ours - theirs <= 1)
    masters = [card for card in legal if not position.higher_unseen(card)]

    if not trick:
        if me in live_nils:
            return min(legal, key=_rank)
        if partner in live_nils:
            return masters[0] if masters else max(legal, key=_rank)
        return masters[0] if masters and wants_tricks and not live_nils else legal[0]

    led, last = trick[0].card[1], len(trick) == 3
    best = next(played for played in trick if played.seat == position.history[-1].winner)
    winners = [card for card in legal if position.deck.beats(card, best.card)]
    losers = [card for card in legal if card not in winners]
    duck = losers[-1] if losers else winners[-1 if last else 0]

    if me in live_nils:
        return duck
    if partner in live_nils and winners and (best.seat == partner or len(trick) == 1):
        return winners[0] if best.seat == partner or winners[0][1] != led else winners[-1]
    if best.seat in live_nils - {partner} or not wants_tricks:
        return duck if partner not in live_nils else legal[0]
    holds = last or best.card[1] != led or not position.higher_unseen(best.card)
    if not winners or (best.seat == partner and holds):
        return legal[0]
    if last or winners[0][1] != led:
        return winners[0]
    sure = [card for card in winners if card in masters]
    return sure[0] if sure else winners[-1] if len(trick) == 2 else legal[0]
