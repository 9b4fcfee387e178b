"""Claiming the rest of a hand. It goes by the leader's own cards and those played, and by nothing else."""

from spades.rules.cards import SPADES, SUITS, Cards
from spades.rules.hand import Hand
from spades.rules.options import Rules
from spades.rules.tricks import legal_cards
from spades.rules.variant import deck_of


def takes_the_rest(rules: Rules, hand: Hand) -> bool:
    """Whether the leader takes every trick by leading the first legal card, however the others' cards lie."""
    deck, held = deck_of(rules), hand.held[hand.leader]
    seen = {*held, *hand.played}
    unseen = tuple([card for card in deck.cards if card not in seen])

    def winners(suit: str) -> Cards:
        theirs = deck.of_suit(unseen, suit)
        return tuple(card for card in deck.of_suit(held, suit) if not theirs or deck.beats(card, theirs[0]))

    def can_draw(suit: str) -> bool:
        """Even if one player has all the rest of it."""
        return len(winners(suit)) >= len(deck.of_suit(unseen, suit))

    if not all(winners(suit) == deck.of_suit(held, suit) or can_draw(suit) for suit in SUITS):
        return False
    if deck.spades.issuperset(held) or deck.spades.isdisjoint(unseen):
        return True
    return can_draw(SPADES) and legal_cards(rules, hand, hand.leader)[0] in deck.spades
