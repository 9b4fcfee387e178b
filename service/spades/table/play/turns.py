"""Play at a dealt table: moves by people and by bots, and ending the game early."""

from functools import partial

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.cards import Deal
from spades.rules.ending import ABORTED, Outcome
from spades.rules.events import GameFinished, MoveEvent, Mover
from spades.rules.game import Step
from spades.rules.moves import Bid, BlindBid, Move, Pass
from spades.rules.refusals import GameOver, refuse_any, too_high
from spades.rules.shuffle import drawn_seat, shuffled_deal
from spades.rules.start_position import StartPosition, start_at
from spades.table import access
from spades.table.clocks import pauses, turn_clock
from spades.table.phases import Checkpoint, Finished, InPlay
from spades.table.play import autopilot
from spades.table.refusals import StaleVersion
from spades.table.seat import Departure, Person
from spades.table.table import Change, Table


def deal_first_hand(table: Table, now: int) -> Change:
    setup = table.setup
    first_seat = drawn_seat(setup.rules, table.seed, _entropy(table))
    step = start_at(setup.rules, partial(_deal, table), table.start_position or StartPosition(), first_seat)
    if setup.game_seconds:
        table = table.with_setup(ends_at=now + 1000 * setup.game_seconds)
    play = InPlay(step.game, turn_clock.for_turn(setup, step.game, now))
    return Change(replace(table, phase=play, deals=table.deals[1:]), _signed(step, "setup").events)


def human_move(
    table: Table, seat: int, move: Move, now: int, expected_version: int | None = None, by: Mover = "player"
) -> Change:
    if isinstance(move, Bid | BlindBid):
        refuse_any(too_high("bid", move.bid or 0, table.variant.hand_size))
    refuse_if_moved_on(table, expected_version)
    back = take_seat_back(_with_checkpoint(table, seat, move), seat, now)
    return make_move(back.table, seat, move, by, now).preceded_by(*back.events)


def take_seat_back(table: Table, seat: int, now: int) -> Change:
    """Comes before a player's own move or claim, which ends their autopilot and their pause."""
    access.may_see_cards(table, seat)
    change, person = pauses.resume_for_a_move(table, seat, now), table.seats[seat]
    if isinstance(person, Person) and (person.autopilot or person.missed_turns):
        back = Change(change.table.with_person(seat, missed_turns=0), change.events)
        return back.then(autopilot.choose, seat, False, now)
    return change


def bot_move(table: Table, seat: int, move: Move, now: int) -> Change:
    """A bot's move: for its own seat, for one on autopilot, or for a person whose time is up."""
    player = table.holder(seat)
    by: Mover = (
        "clock" if table.plays_manually(seat) else "autopilot" if isinstance(player, Person) else "bot"
    )
    table, player = _with_checkpoint(table, seat, move), replace(player, bot_moves=player.bot_moves + 1)
    table = (
        table.with_person(seat, replaced=player) if table.is_watching(seat) else table.with_seat(seat, player)
    )
    change = autopilot.miss_turn(table, seat, now) if by == "clock" else Change(table)
    return change.then(make_move, seat, move, by, now).then(pauses.pause_or_resume, now)


def make_move(table: Table, seat: int, move: Move, by: Mover, now: int) -> Change:
    game, ends_at = table.play.game, table.setup.ends_at
    if ends_at is not None and ends_at <= now:
        game = rules_of_play.call_time(game)
    step = rules_of_play.make_move(table.setup.rules, game, seat, move, partial(_deal, table))
    return _follow(table, _signed(step, by), now)


def end_early(table: Table, outcome: Outcome, now: int) -> Change:
    refuse_if_finished(table)
    if table.game:
        return _follow(table, rules_of_play.end_early(table.game, outcome), now)
    return Change(_finish(table, Finished(now, outcome)), (GameFinished(outcome.winners, outcome.reason),))


def abort(table: Table, now: int) -> Change:
    return end_early(table, ABORTED, now)


def refuse_if_finished(table: Table) -> None:
    if table.finished:
        raise GameOver


def refuse_unless_in_play(table: Table) -> None:
    _ = table.play


def refuse_if_moved_on(table: Table, expected_version: int | None) -> None:
    refuse_if_finished(table)
    played_version = table.phase.played_version if isinstance(table.phase, InPlay) else 0
    if expected_version is not None and not played_version <= expected_version <= table.version:
        raise StaleVersion(version=table.version)


def _follow(table: Table, step: Step, now: int) -> Change:
    """The table once its game has taken this step. Every turn ends here, so here its bank is charged."""
    table = turn_clock.charge_bank(table, now)
    if step.game.outcome:
        table = _finish(table, Finished(now, step.game.outcome, step.game, table.play.undos))
    else:
        table = table.with_play(game=step.game, clock=turn_clock.for_turn(table.setup, step.game, now))
        if step.finished_hand:
            table = replace(table.with_play(checkpoints=()), deals=table.deals[1:])
            table = _deal_in_latecomers(pauses.without_requests(table))
    return Change(table, step.events, step.finished_hand)


def _finish(table: Table, phase: Finished) -> Table:
    return replace(pauses.without_requests(table).closed_to_newcomers(), phase=phase, deals=())


def _deal_in_latecomers(table: Table) -> Table:
    for seat, person in table.people.items():
        if person.latecomer and person.plays_from_hand:
            departures = (*table.departures, Departure(seat, table.holder(seat), person.plays_from_hand))
            latecomer = replace(person.latecomer, plays_from_hand=None)
            table = replace(table.with_person(seat, latecomer=latecomer), departures=departures)
    return table


def _signed(step: Step, by: Mover) -> Step:
    signed = tuple([replace(each, by=by) if isinstance(each, MoveEvent) else each for each in step.events])
    return Step(step.game, signed, step.finished_hand)


def _with_checkpoint(table: Table, seat: int, move: Move) -> Table:
    """Before a person's bid or card, even one that a bot makes for them."""
    if not table.setup.undo or table.game is None or seat not in table.people:
        return table
    if isinstance(move, Pass) or (isinstance(move, BlindBid) and move.bid is None):
        return table
    game, bot_moves = table.game, tuple(table.holder(each).bot_moves for each in table.variant.seats)
    here = Checkpoint(table.version + 1, move.action, len(game.hand.played), game.last_trick, bot_moves)
    return table.with_play(checkpoints=(*table.play.checkpoints, here))


def _deal(table: Table, hand_number: int) -> Deal:
    if table.deals:
        return table.deals[0]
    return shuffled_deal(table.setup.rules, table.seed, _entropy(table), hand_number)


def _entropy(table: Table) -> list[str]:
    return [seat.entropy or "" for seat in table.seats]
