"""A claim at the table: the rest of the hand is played out at once."""

from spades.rules.claims import takes_the_rest
from spades.rules.moves import Play
from spades.rules.tricks import legal_cards
from spades.table import access
from spades.table.play import turns
from spades.table.refusals import CannotClaim
from spades.table.table import Change, Table


def can_claim(table: Table, seat: int) -> bool:
    game = table.game
    if not table.setup.assistance or game is None or game.turn != (seat, "play") or game.hand.trick:
        return False
    return not table.is_out(seat) and takes_the_rest(table.setup.rules, game.hand)


def claim(table: Table, seat: int, now: int, expected_version: int | None = None) -> Change:
    access.may_be_assisted(table)
    turns.refuse_if_moved_on(table, expected_version)
    change = turns.take_seat_back(table, seat, now)
    if not can_claim(table, seat):
        raise CannotClaim

    def play_a_card(table: Table, now: int) -> Change:
        """The claimer leads from the top, and the others play low."""
        game = table.play.game
        assert game.turn
        legal = legal_cards(table.setup.rules, game.hand, game.turn.seat)
        return turns.make_move(table, game.turn.seat, Play(legal[-1 if game.hand.trick else 0]), "claim", now)

    while change.finished_hand is None:
        change = change.then(play_a_card, now)
    return change
