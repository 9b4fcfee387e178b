"""What a player can tell about the trick on the table."""

import math
from functools import cached_property

from spades.bots.normal.odds import Odds
from spades.bots.position import Position
from spades.rules.cards import SPADES, Card, Cards


class Reading:
    def __init__(self, position: Position) -> None:
        self.position = position
        variant, deck, trick = position.variant, position.deck, position.trick
        self.to_play = variant.clockwise_from(position.seat)[1 : variant.size - len(trick)]
        self.winner = position.history[-1].winner if trick else None
        self.partner_is_winning = bool(trick) and self.winner == position.partner
        self.best = next((played.card for played in trick if played.seat == self.winner), None)
        # The legal cards, cheapest first.
        self.cards: Cards = tuple(sorted(position.legal_cards, key=position.cost))
        self.winning = tuple(card for card in self.cards if not self.best or deck.beats(card, self.best))
        self.can_follow = bool(trick) and deck.suit[self.cards[0]] == deck.suit[trick[0].card]
        self.losing = tuple(card for card in self.cards if card not in self.winning)
        self.spades = tuple(card for card in self.cards if card in deck.spades)
        self.spades_held = len(deck.of_suit(position.held, SPADES))
        self.rival_nils = [seat for seat in position.opponents if position.on_nil(seat)]

    @cached_property
    def odds(self) -> Odds:
        return Odds(self.position)

    @cached_property
    def likely_winners(self) -> Cards:
        return tuple(filter(self.holds_up, self.winning))

    @property
    def least_useful(self) -> Card:
        """The card to lose a trick with. Against a nil, the lowest cards are worth keeping."""
        position = self.position
        if not self.rival_nils or not self.losing:
            return self.cards[0]

        if self.losing[0] in self.spades:
            # The high ones may yet win.
            return self.losing[:2][-1]

        def spareness(card: Card) -> tuple[bool, bool, int, bool, int]:
            higher = position.higher_unseen(card)
            return (
                card not in position.deck.spades,
                higher > 0 or not position.needed_by(position.team),
                -self.length(card),
                card != self.own_suit(card)[-1],
                -higher,
            )

        return max(self.losing, key=spareness)

    @property
    def is_long_in_spades(self) -> bool:
        """Whether this hand has more of them than the others do on average."""
        others = len(self.position.deck.of_suit(self.position.unseen, SPADES))
        return self.spades_held * (self.position.variant.size - 1) > others > 0

    def holds_up(self, card: Card) -> bool:
        """Whether no opponent who has yet to play is expected to beat this card."""
        return not any(self._may_beat(seat, card) for seat in self.to_play if seat != self.position.partner)

    def chance_to_hold(self, card: Card) -> float:
        """That no opponent who has yet to play, and wants the trick, can beat this card."""
        rivals = set(self.to_play) - {self.position.partner, *self.rival_nils}
        return math.prod(1 - self.odds.of_beating(seat, card) for seat in rivals)

    def is_sure(self, card: Card) -> bool:
        """Whether it takes the trick, whatever the others hold."""
        deck, cards = (
            self.position.deck,
            (each for seat in self.to_play for each in self.position.may_hold(seat)),
        )
        return card in self.winning and not any(deck.beats(each, card) for each in cards)

    @property
    def are_all_equal(self) -> bool:
        """Whether no card that is still in play comes between the legal ones."""
        position = self.position
        kinds = {
            (position.deck.suit[card], position.higher_unseen(card), card in self.winning)
            for card in self.cards
        }
        return len(kinds) == 1

    def own_suit(self, card: Card) -> Cards:
        """The cards of this one's suit that are in hand, the highest first."""
        deck = self.position.deck
        return deck.of_suit(self.position.held, deck.suit[card])

    def length(self, card: Card) -> int:
        return len(self.own_suit(card))

    def unseen_in_suit(self, card: Card) -> int:
        deck = self.position.deck
        return len(deck.of_suit(self.position.unseen, deck.suit[card]))

    def guards_a_king(self, card: Card) -> bool:
        return any(self.position.higher_unseen(each) == 1 for each in self.own_suit(card))

    def _may_beat(self, seat: int, card: Card) -> bool:
        deck, trick, cards = self.position.deck, self.position.trick, self.position.may_hold(seat)
        if self.position.on_nil(seat):
            return False
        following = deck.of_suit(cards, deck.suit[trick[0].card if trick else card])
        # With so few of the suit left, the seat may well have run out of it.
        ruffing = deck.of_suit(cards, SPADES) if len(following) < 3 else ()
        return any(deck.beats(other, card) for other in following + ruffing)
