"""The decks: which cards are in play, the suit each counts as, and which beats which."""

from collections.abc import Iterable

from spades.rules.cards import JOKERS, PLAIN_CARDS, SPADES, SUITS, Card, Cards


class Deck:
    def __init__(self, top_spades: Cards = (), without: Cards = ()) -> None:
        self._top_spades, self._without = top_spades, without
        rest = (card for card in PLAIN_CARDS if card not in top_spades + without)
        # Spades, hearts, clubs, diamonds, each from high to low.
        self.cards: Cards = (*top_spades, *rest)
        self.place = {card: place for place, card in enumerate(self.cards)}
        self.suit = {card: SPADES if card in top_spades else card[1] for card in self.cards}
        self.suits = {suit: self.of_suit(self.cards, suit) for suit in SUITS}
        self.spades = frozenset(self.suits[SPADES])

    def without_lowest_club(self) -> "Deck":
        return Deck(self._top_spades, (*self._without, self.suits["C"][-1]))

    def sorted(self, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(cards, key=self.place.__getitem__))

    def of_suit(self, cards: Cards, suit: str) -> Cards:
        suit_of = self.suit
        return tuple([card for card in cards if suit_of[card] == suit])

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes a trick that `best` is winning.

        >>> deck = DECKS["jokers_deuces"]
        >>> deck.beats("2D", "AS"), deck.beats("AH", "3C")
        (True, False)
        """
        return self.suit[card] in (self.suit[best], SPADES) and self.place[card] < self.place[best]


DECKS = {
    "standard": Deck(),
    "jokers": Deck(JOKERS, without=("2C", "2D")),
    "jokers_deuces": Deck((*JOKERS, "2D", "2S"), without=("2C", "2H")),
    "joker_joker_deuce": Deck((*JOKERS, "2S"), without=("2D", "2H")),
}
