"""Going back within a hand, by playing it again from the deal."""

from collections.abc import Iterator

from msgspec.structs import replace

from spades.rules.bidding import offered_blind_nil
from spades.rules.game import Game, Turn, make_move
from spades.rules.hand import Hand
from spades.rules.moves import Bid, BlindNil, Move, Pass, Play
from spades.rules.options import Rules


def earlier_games(rules: Rules, game: Game) -> Iterator[Game]:
    """The game before each move of its hand. Until a trick is over, `last_trick` is the present one."""
    hand, face_down = game.hand, offered_blind_nil(rules, game.scores, game.resigned)
    earlier = replace(game, hand=Hand.dealt(hand.number, hand.first_seat, hand.deal, face_down))
    while earlier.hand != hand and (turn := earlier.turn):
        yield earlier
        move = _move_made(hand, earlier.hand, turn)
        earlier = make_move(rules, earlier, turn.seat, move, lambda _: hand.deal).game


def _move_made(hand: Hand, earlier: Hand, turn: Turn) -> Move:
    match turn.action:
        case "blind_nil":
            return BlindNil(turn.seat in hand.blind_seats)
        case "bid":
            return Bid(hand.bids[turn.seat] or 0)
        case "pass":
            return Pass(hand.passes[len(earlier.passes)].cards)
    return Play(hand.played[len(earlier.played)])
