"""Taking back a bid or a card, for someone who plays alone with bots."""

from msgspec.structs import replace

from spades.rules.game import at_the_deal
from spades.rules.replay import HandMoves, replay
from spades.table import access, events
from spades.table.clocks import pauses, turn_clock
from spades.table.play import autopilot, turns
from spades.table.refusals import Forbidden, NothingToUndo
from spades.table.table import Change, Table


def can_undo(table: Table) -> bool:
    # The API key, or a host who opens a seat in the lobby, can bring a second player to such a table.
    is_alone = sum(bool(seat.nonce) for seat in table.seats) == 1
    return is_alone and table.turn is not None and bool(table.play.checkpoints)


def undo(table: Table, seat: int, now: int, expected_version: int | None = None) -> Change:
    if not table.setup.undo:
        raise Forbidden("undo")
    access.must_be_a_person(table, seat)
    turns.refuse_if_moved_on(table, expected_version)
    resumed = pauses.resume_for_a_move(table, seat, now)
    table = turn_clock.charge_bank(resumed.table, now)
    if table.game is None or not can_undo(table):
        raise NothingToUndo
    *earlier, last = table.play.checkpoints
    rules, hand = table.setup.rules, table.game.hand
    dealt = at_the_deal(rules, table.game, hand.number, hand.deal)
    made = HandMoves(hand.bids, hand.blind_seats, hand.passes, hand.played)
    moves = replay(rules, dealt, made, lambda _: ())
    wanted = ((seat, last.action), last.cards_played)
    game = next(each.before for each in moves if (each.turn, len(each.before.hand.played)) == wanted)
    game = replace(game, last_trick=last.last_trick)
    table = table.with_play(
        game=game,
        clock=turn_clock.for_turn(table.setup, game, now),
        checkpoints=tuple(earlier),
        undos=table.play.undos + 1,
    )
    for each, bot_moves in enumerate(last.bot_moves):
        table = table.with_seat(each, replace(table.holder(each), bot_moves=bot_moves))
    undone = Change(table, (*resumed.events, events.MoveUndone(seat, last.version)))
    return undone.then(autopilot.choose, seat, False, now)
