"""Playing a hand again from its deal: for a start position, an undo, an audit and the coach."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from spades.rules.cards import Cards
from spades.rules.game import Dealer, Game, Step, Turn, make_move
from spades.rules.hand import PassedCards
from spades.rules.moves import Bid, BlindBid, Move, Pass, Play
from spades.rules.options import Rules
from spades.rules.refusals import Refusal


class HandMoves(NamedTuple):
    # By seat, with None for one that has not bid.
    bids: Sequence[int | None]
    blind_seats: Sequence[int] = ()
    passes: Sequence[PassedCards] = ()
    played: Cards = ()


class Replayed(NamedTuple):
    before: Game
    turn: Turn
    move: Move
    step: Step


class IllegalMove(Exception):
    def __init__(self, before: Game, turn: Turn, move: Move, refusal: Refusal) -> None:
        self.before, self.turn, self.move, self.refusal = before, turn, move, refusal


def replay(rules: Rules, game: Game, moves: HandMoves, dealer: Dealer) -> Iterator[Replayed]:
    """From a game at its deal, until the moves or the hand run out. Each is made by the seat on turn."""
    later: Iterator[Move] = chain((Pass(each.cards) for each in moves.passes), map(Play, moves.played))
    while turn := game.turn:
        bid = moves.bids[turn.seat] if None in game.hand.bids else None
        if bid is None:
            move: Move | None = next(later, None)
        elif turn.action == "bid":
            move = Bid(bid)
        else:
            move = BlindBid(bid if turn.seat in moves.blind_seats else None, turn.action)
        if move is None:
            return
        try:
            step = make_move(rules, game, turn.seat, move, dealer)
        except Refusal as refusal:
            raise IllegalMove(game, turn, move, refusal) from None
        yield Replayed(game, turn, move, step)
        if step.finished_hand:
            return
        game = step.game
