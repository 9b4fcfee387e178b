"""A finished hand played again, so that each decision is seen as its player saw it."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from spades.bots.position import Position, position_of
from spades.rules.game import Adjustment, Game, Resignation, at_the_deal, start
from spades.rules.moves import Bid, Move, Play
from spades.rules.options import Rules
from spades.rules.replay import Replayed, replay
from spades.rules.scoring import bags_won, overtricks
from spades.rules.sheet import SheetLine
from spades.rules.variant import variant_of
from spades.table.clocks.clock import Clock
from spades.table.phases import InPlay
from spades.table.records.record import FinishedHandModel, Record
from spades.table.seat import DEFAULT_LEVEL, Bot, Person, Player
from spades.table.setup import Setup
from spades.table.table import Table


def decisions_in(record: Record, hand_number: int, seat: int) -> Iterator[tuple[Position, Move]]:
    """Each bid and card of the seat's that was not forced."""
    rules, seats = msgspec.convert(record.rules, Rules), seats_in(record, hand_number)
    for game, turn, move, _ in moves_in(record, hand_number):
        if turn.seat == seat and isinstance(move, Bid | Play):
            position = position_of(_table_of(rules, seats, game), seat)
            if len(position.legal_bids or position.legal_cards) > 1:
                yield position, move


def moves_in(record: Record, hand_number: int) -> Iterator[Replayed]:
    rules = msgspec.convert(record.rules, Rules)
    hand, teams = next(hand for hand in record.hands if hand.number == hand_number), variant_of(rules).teams
    deal = tuple(held.cards for held in hand.deal.hands)
    resigned = (Resignation(teams.index(each.team), each.hand_number) for each in record.resignations or ())
    adjusted = (
        Adjustment(teams.index(each.team), each.points, each.hand_number) for each in record.adjustments or ()
    )
    adjustments = tuple(each for each in adjusted if each.hand_number == hand_number)
    game = replace(
        start(rules, lambda _: deal, drawn_seat=hand.first_seat - (hand_number - 1)).game,
        last_hand=_standing_before(rules, hand, adjustments),
        adjustments=adjustments,
        resignations=tuple(each for each in resigned if each.hand_number < hand_number),
        time_up_in=record.time_up_in_hand if (record.time_up_in_hand or 0) <= hand_number else None,
    )
    return replay(rules, at_the_deal(rules, game, hand_number, deal), hand.moves(), lambda _: deal)


def _standing_before(rules: Rules, hand: FinishedHandModel, adjustments: tuple[Adjustment, ...]) -> SheetLine:
    """Worked back from its own score, since a review is given only the one hand."""
    figures = hand.bids, hand.tricks_taken, hand.blind_seats
    teams = tuple(
        replace(
            line,
            score=line.score - line.points - sum(each.points for each in adjustments if each.team == team),
            bags=(line.bags - bags_won(rules, team, *figures)) % rules.bag_limit,
            sets=line.sets and line.sets - (overtricks(rules, team, *figures) < 0),
        )
        for team, line in enumerate(hand.teams)
    )
    return SheetLine(hand.number - 1, (), (), (), teams)


def seats_in(record: Record, hand_number: int) -> tuple[Player, ...]:
    """Who sat where as the hand ended. A record from 1.0 has only those who sat there last."""
    seats: list[Player] = [Bot() if seat.kind == "bot" else Person() for seat in record.seats]
    for each in reversed(record.players or ()):
        stayed = not each.left or (each.left_in_hand or 0) > hand_number
        if stayed and each.seat in range(len(seats)):
            skill = each.strength or each.level or DEFAULT_LEVEL
            seats[each.seat] = Bot(each.name, skill=skill) if each.kind == "bot" else Person(each.name)
    return tuple(seats)


def _table_of(rules: Rules, seats: tuple[Player, ...], game: Game) -> Table:
    team_of = variant_of(rules).team_of
    seats = tuple(
        replace(player, resigned=team_of(seat) in game.resigned) for seat, player in enumerate(seats)
    )
    return Table(
        "replay", Setup(rules), seats, seed="", created_at=0, phase=InPlay(game, Clock.start(0, None))
    )
