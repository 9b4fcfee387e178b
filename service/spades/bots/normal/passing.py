"""Which cards the `normal` bot passes around a nil."""

from spades.bots.normal.advice import Advice
from spades.bots.normal.nil_odds import without_dangers
from spades.bots.position import Position
from spades.rules.moves import Pass


def advise_pass(position: Position) -> Advice:
    # Of two nils, a blind one has more at stake, so the other gives way.
    if position.on_nil(position.seat) and position.partner not in position.blind_seats:
        kept, why = without_dangers(position, position.pass_count), "pass_dangers"
    else:
        kept = tuple(sorted(position.held, key=position.cost)[position.pass_count :])
        why = "pass_low" if position.on_nil(position.partner) else "pass_least_useful"
    return Advice(Pass(tuple(card for card in position.held if card not in kept)), why)
