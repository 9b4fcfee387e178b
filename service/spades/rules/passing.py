"""Passing: after the bidding, a nil gives cards to the partner, who gives as many back."""

from msgspec.structs import replace

from spades.rules.bidding import is_nil
from spades.rules.cards import Cards
from spades.rules.frozen import put
from spades.rules.hand import Hand, PassedCards
from spades.rules.options import Rules
from spades.rules.refusals import CardNotInHand, Fault, Invalid
from spades.rules.variant import deck_of, variant_of


def owe_passes(rules: Rules, hand: Hand) -> Hand:
    """Once the last bid is made, lists the seats that have to pass cards."""
    if None in hand.bids:
        return hand
    return replace(hand, passers=tuple(_passes(rules, hand)))


def cards_to_pass(rules: Rules, hand: Hand, seat: int) -> int:
    return _passes(rules, hand)[seat]


def pass_cards(rules: Rules, hand: Hand, seat: int, cards: Cards) -> Hand:
    count = cards_to_pass(rules, hand, seat)
    if not len(cards) == len(set(cards)) == count:
        raise Invalid(Fault("cards", "pass_count", {"count": count}))
    for card in cards:
        if card not in hand.held[seat]:
            raise CardNotInHand(legal_cards=hand.held[seat])
    deck, partner = deck_of(rules), variant_of(rules).partner_of(seat)
    assert partner is not None
    held = put(hand.held, seat, tuple(card for card in hand.held[seat] if card not in cards))
    return replace(
        hand,
        held=put(held, partner, deck.sorted(held[partner] + cards)),
        passers=hand.passers[1:],
        passes=(*hand.passes, PassedCards(seat, deck.sorted(cards))),
    )


def _passes(rules: Rules, hand: Hand) -> dict[int, int]:
    """Who passes, in order, and how many cards. A team exchanges once, and for its blind nil if it can."""
    variant, passes = variant_of(rules), dict[int, int]()
    for seat in variant.clockwise_from(hand.first_seat):
        partner = variant.partner_of(seat)
        if not is_nil(rules, hand.bids, hand.blind_seats, seat) or partner is None or seat in passes:
            continue
        count = rules.blind_nil_pass if seat in hand.blind_seats else rules.nil_pass
        if count and not (partner in hand.blind_seats and rules.blind_nil_pass):
            passes |= {seat: count, partner: count}
    return passes
