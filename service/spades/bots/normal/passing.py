"""Which cards the `normal` bot passes around a blind nil."""

from collections.abc import Callable

from spades.bots.normal.advice import Advice
from spades.bots.normal.counting import nil_chance
from spades.bots.position import Position
from spades.rules.cards import Card, Cards
from spades.rules.moves import Pass


def advise_pass(position: Position) -> Advice:
    deck = position.deck

    def safety_without(card: Card, held: Cards) -> tuple[float, int]:
        return nil_chance(deck, tuple(each for each in held if each != card)), -deck.place[card]

    def harmlessness(card: Card, _held: Cards) -> tuple[float, int]:
        return card not in deck.spades, position.higher_unseen(card)

    if position.seat in position.blind_seats:
        return Advice(_pick(position, safety_without), "pass_dangers")
    return Advice(_pick(position, harmlessness), "pass_low")


def _pick(position: Position, merit: Callable[[Card, Cards], tuple[float, int]]) -> Pass:
    kept = list(position.held)
    for _ in range(position.rules.blind_nil_pass):
        kept.remove(max(kept, key=lambda card: merit(card, tuple(kept))))
    return Pass(tuple(card for card in position.held if card not in kept))
