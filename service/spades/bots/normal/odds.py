"""Rough chances of who holds the unseen cards. Each card is as likely to be in any hand that may have it."""

import math
from collections import Counter

from spades.bots.position import Position
from spades.rules.cards import SPADES, Card, Cards
from spades.rules.tricks import winning_card


class Odds:
    """Each question is about a seat that has yet to play, if this card were winning the trick."""

    def __init__(self, position: Position) -> None:
        self._deck, self._trick = position.deck, position.trick
        others = (seat for seat in position.variant.seats if seat != position.seat)
        self._may_hold = {seat: _likely_cards(position, seat) for seat in others}
        self._holders = Counter(card for cards in self._may_hold.values() for card in cards)

    def of_a_higher_card(self, seat: int, card: Card) -> float:
        return 1 - self._of_none(self._higher(self._following(seat, card), card))

    def of_a_ruff(self, seat: int, card: Card) -> float:
        if self._suit_led(card) == SPADES:
            return 0
        spades = self._higher(self._deck.of_suit(self._may_hold[seat], SPADES), card)
        return self._of_none(self._following(seat, card)) * (1 - self._of_none(spades))

    def of_beating(self, seat: int, card: Card) -> float:
        return self.of_a_higher_card(seat, card) + self.of_a_ruff(seat, card)

    def of_having_to_beat(self, seat: int, card: Card) -> float:
        following = self._following(seat, card)
        lower = tuple(each for each in following if not self._deck.beats(each, card))
        return self._of_none(lower) - self._of_none(following)

    def length(self, seat: int, card: Card) -> float:
        """How many cards of the suit led it is expected to hold."""
        return sum(1 / self._holders[each] for each in self._following(seat, card))

    def _suit_led(self, card: Card) -> str:
        return self._deck.suit[self._trick[0].card if self._trick else card]

    def _following(self, seat: int, card: Card) -> Cards:
        return self._deck.of_suit(self._may_hold[seat], self._suit_led(card))

    def _higher(self, cards: Cards, card: Card) -> Cards:
        return tuple(each for each in cards if self._deck.beats(each, card))

    def _of_none(self, cards: Cards) -> float:
        return math.prod(1 - 1 / self._holders[card] for card in cards)


def _likely_cards(position: Position, seat: int) -> Cards:
    """A nil usually sheds its highest card that loses, which shows what it lacks."""
    deck, cards = position.deck, position.may_hold(seat)
    # A partner's nil is not left uncovered on that guess, unless the partner is known to play so.
    if not position.on_nil(seat) or (seat == position.partner and position.levels[seat] != "normal"):
        return cards
    for trick in position.history:
        played = tuple(each.card for each in trick.plays)
        for place, card in enumerate(played):
            if trick.plays[place].seat == seat and (best := winning_card(deck, played[: place + 1])) != card:
                same_suit = deck.of_suit(cards, deck.suit[card])
                better = {each for each in same_suit if deck.beats(each, card) and not deck.beats(each, best)}
                cards = tuple(each for each in cards if each not in better)
    return cards
