"""A finished hand played again, so that each decision is seen as its player saw it."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from spades.bots.position import Position
from spades.rules import game as rules_of_play
from spades.rules.cards import Deal
from spades.rules.game import Game, Resignation
from spades.rules.moves import Bid, BlindNil, Move, Pass, Play
from spades.rules.options import Rules
from spades.rules.sheet import SheetLine
from spades.rules.variant import variant_of
from spades.table.record import FinishedHandShape, Record
from spades.table.seat import Seat
from spades.table.table import Setup, Table
from spades.table.view import own_view, table_view


def decisions_in(record: Record, hand_number: int, seat: int) -> Iterator[tuple[Position, Move]]:
    """Each bid and card of the seat's that was not forced."""
    rules, seats = msgspec.convert(record.rules, Rules), seats_in(record, hand_number)
    for game, move in turns_in(record, hand_number):
        if game.turn and game.turn.seat == seat and isinstance(move, Bid | Play):
            table = _table_of(rules, seats, game)
            position = Position.of(table_view(table, "public"), own_view(table, seat))
            if len(position.legal_bids or position.legal_cards) > 1:
                yield position, move


def turns_in(record: Record, hand_number: int) -> Iterator[tuple[Game, Move]]:
    """Each move of the hand, and the game just before it."""
    rules = msgspec.convert(record.rules, Rules)
    hand = next(hand for hand in record.hands if hand.number == hand_number)
    game = _at_the_deal(rules, record, hand)
    passes = (Pass(passed.cards) for passed in hand.passes)
    plays = (Play(play.card) for trick in hand.tricks for play in trick.plays)
    while (turn := game.turn) and game.hand.number == hand_number:
        move: Move
        match turn.action:
            case "blind_nil":
                move = BlindNil(turn.seat in hand.blind_seats)
            case "bid":
                move = Bid(hand.bids[turn.seat])
            case "pass":
                move = next(passes)
            case "play":
                move = next(plays)
        yield game, move
        game = rules_of_play.make_move(rules, game, turn.seat, move, lambda _: _deal_of(hand)).game


def seats_in(record: Record, hand_number: int) -> tuple[Seat, ...]:
    """Who sat where as the hand ended. A record from 1.0 has only those who sat there last."""
    seats = [Seat(seat.kind) for seat in record.seats]
    for player in reversed(record.players or ()):
        stayed = not player.left or (player.left_in_hand or 0) > hand_number
        if stayed and player.seat in range(len(seats)):
            seats[player.seat] = Seat(player.kind, player.name, player.level)
    return tuple(seats)


def _table_of(rules: Rules, seats: tuple[Seat, ...], game: Game) -> Table:
    team_of = variant_of(rules).team_of
    seats = tuple(
        replace(player, resigned=team_of(seat) in game.resigned) for seat, player in enumerate(seats)
    )
    return Table("replay", Setup(rules), seats, seed="", created_at=0, game=game)


def _at_the_deal(rules: Rules, record: Record, hand: FinishedHandShape) -> Game:
    line, teams = (
        SheetLine(hand.number, hand.bids, hand.blind_seats, hand.tricks_taken, hand.teams),
        variant_of(rules).teams,
    )
    resignations = (
        Resignation(teams.index(each.team), each.hand_number) for each in record.resignations or ()
    )
    return rules_of_play.at_deal_of(rules, line, lambda _: _deal_of(hand), resignations)


def _deal_of(hand: FinishedHandShape) -> Deal:
    return tuple(held.cards for held in hand.deal.hands)
