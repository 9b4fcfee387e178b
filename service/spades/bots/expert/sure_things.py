"""Choices that need no guess at the hidden cards. A sample can miss the deals in which they matter."""

from spades.bots.normal import stakes
from spades.bots.normal.inference import Reading
from spades.bots.position import Position
from spades.rules.moves import Move, Play


def without_plainly_worse(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Only the last to play is sure of a trick, and a nil changes what a trick or a low card is worth."""
    is_last = len(position.trick) == position.variant.size - 1
    if not is_last or position.on_nil(position.seat) or position.on_nil(position.partner):
        return moves
    reading = Reading(position)
    winners = [Play(card) for card in reading.winning if Play(card) in moves]
    if not winners or reading.winner in reading.rival_nils:
        return moves
    if _must_take_it(position, reading):
        moves = tuple(move for move in moves if move in winners)
    if (
        position.needed_by(position.team) > 1
        and stakes.needs_more_than_spades(position)
        and not reading.rival_nils
    ):
        # The cheapest winner takes the same trick, and keeps the higher cards for those still needed.
        moves = tuple(move for move in moves if move not in winners[1:])
    return moves


def _must_take_it(position: Position, reading: Reading) -> bool:
    """Whether this trick saves its side's contract, or is its only sure way to set an opponent's."""
    team = stakes.needs_this_trick(position, reading)
    if team is None or reading.partner_is_winning:
        return False
    # Alone, setting one rival of several may not be worth a bag.
    return team == position.team or (position.partner is not None and not position.sure_spades)
