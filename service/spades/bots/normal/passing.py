"""Which cards the `normal` bot passes around a nil."""

from collections.abc import Callable

from spades.bots.normal.advice import Advice
from spades.bots.normal.counting import nil_chance
from spades.bots.position import Position
from spades.rules.cards import Card, Cards
from spades.rules.moves import Pass


def advise_pass(position: Position) -> Advice:
    deck = position.deck

    def safety_without(card: Card, held: Cards) -> tuple[float, int]:
        return nil_chance(position, tuple(each for each in held if each != card)), -deck.place[card]

    def harmlessness(card: Card, _held: Cards) -> tuple[float, int]:
        return card not in deck.spades, position.higher_unseen(card)

    # Of two nils, a blind one has more at stake, so the other gives way.
    if position.on_nil(position.seat) and position.partner not in position.blind_seats:
        return Advice(_pick(position, safety_without), "pass_dangers")
    return Advice(_pick(position, harmlessness), "pass_low")


def _pick(position: Position, merit: Callable[[Card, Cards], tuple[float, int]]) -> Pass:
    kept = list(position.held)
    for _ in range(position.pass_count):
        kept.remove(max(kept, key=lambda card: merit(card, tuple(kept))))
    return Pass(tuple(card for card in position.held if card not in kept))
