"""Claiming the rest of a hand. It goes by the leader's own cards and those played, and by nothing else."""

from spades.rules.cards import SPADES, SUITS
from spades.rules.hand import Hand
from spades.rules.options import Rules
from spades.rules.tricks import legal_cards
from spades.rules.variant import deck_of


def takes_the_rest(rules: Rules, hand: Hand) -> bool:
    """Whether the leader takes every trick by leading the first legal card, however the others' cards lie."""
    deck, held = deck_of(rules), hand.held[hand.leader]
    seen = {*held, *hand.played}
    exhausts = {}
    for suit in SUITS:
        own, theirs = deck.of_suit(held, suit), [card for card in deck.suits[suit] if card not in seen]
        winners = [card for card in own if not theirs or deck.beats(card, theirs[0])]
        # Whether leading the winners leaves nobody else any of the suit, even if one player holds them all.
        exhausts[suit] = len(winners) >= len(theirs)
        if len(winners) < len(own) and not exhausts[suit]:
            return False
    if deck.spades.issuperset(held) or deck.spades <= seen:
        return True
    return exhausts[SPADES] and legal_cards(rules, hand, hand.leader)[0] in deck.spades
