"""Passing: after the bidding, a blind nil gives cards to the partner, who gives as many back."""

from msgspec.structs import replace

from spades.rules.cards import Cards
from spades.rules.deck import DECKS
from spades.rules.frozen import put
from spades.rules.hand import Hand, PassedCards
from spades.rules.options import Rules
from spades.rules.refusals import CardNotInHand, Fault, Invalid
from spades.rules.seats import partner_of


def owe_passes(rules: Rules, hand: Hand, blind_seat: int) -> Hand:
    if not rules.blind_nil_pass:
        return hand
    return replace(hand, passers=(*hand.passers, blind_seat, partner_of(blind_seat)))


def pass_cards(rules: Rules, hand: Hand, seat: int, cards: Cards) -> Hand:
    if not len(cards) == len(set(cards)) == rules.blind_nil_pass:
        raise Invalid(Fault("cards", "pass_count", {"count": rules.blind_nil_pass}))
    for card in cards:
        if card not in hand.held[seat]:
            raise CardNotInHand(legal_cards=hand.held[seat])
    deck, partner = DECKS[rules.deck], partner_of(seat)
    held = put(hand.held, seat, tuple(card for card in hand.held[seat] if card not in cards))
    return replace(
        hand,
        held=put(held, partner, deck.sorted(held[partner] + cards)),
        passers=hand.passers[1:],
        passes=(*hand.passes, PassedCards(seat, deck.sorted(cards))),
    )
