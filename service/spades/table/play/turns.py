"""Play at a dealt table: moves by humans and by bots, and ending the game early."""

from functools import partial

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.cards import Deal
from spades.rules.ending import ABORTED, Outcome
from spades.rules.events import GameFinished, MoveEvent, Mover
from spades.rules.game import Game, Step
from spades.rules.moves import Bid, BlindBid, Move, Pass
from spades.rules.opening import Opening, start_at
from spades.rules.refusals import GameOver, WrongPhase, refuse_any, too_high
from spades.rules.shuffle import drawn_seat, shuffled_deal
from spades.table import access
from spades.table.clocks import banks
from spades.table.clocks.pauses import pause_or_resume
from spades.table.play import autopilot
from spades.table.refusals import StaleVersion
from spades.table.seat import Departure
from spades.table.table import Change, Checkpoint, Table


def deal_first_hand(table: Table, now: int) -> Change:
    first_seat = drawn_seat(table.setup.rules, table.seed, _entropy(table))
    step = start_at(table.setup.rules, partial(_deal, table), table.opening or Opening(), first_seat)
    if seconds := table.setup.game_seconds:
        table = replace(table, ends_at=now + 1000 * seconds)
    return _follow(table, _signed(step, "setup"), now)


def human_move(
    table: Table, seat: int, move: Move, now: int, expected_version: int | None = None, by: Mover = "player"
) -> Change:
    if isinstance(move, Bid | BlindBid):
        refuse_any(too_high("bid", move.bid or 0, table.variant.hand_size))
    refuse_if_moved_on(table, expected_version)
    access.may_see_cards(table, seat)
    back = autopilot.choose(_with_checkpoint(banks.charge(table, now), seat, move), seat, False, now)
    return make_move(back.table, seat, move, by, now).preceded_by(*back.events)


def bot_move(table: Table, seat: int, move: Move, now: int) -> Change:
    """A bot's move: for its own seat, for one on autopilot, or for a human whose time is up."""
    table = _with_checkpoint(banks.charge(table, now), seat, move)
    player = table.seats[seat].holder
    by: Mover = "clock" if player.plays_by_hand else "autopilot" if player.autopilot else "bot"
    player = replace(player, bot_moves=player.bot_moves + 1)
    if table.seats[seat].plays_from_hand:
        player = replace(table.seats[seat], replaced=player)
    change = Change(table.with_seat(seat, player))
    if by == "clock":
        change = autopilot.miss_turn(change.table, seat)
    return make_move(change.table, seat, move, by, now).preceded_by(*change.events).then(pause_or_resume, now)


def end_early(table: Table, outcome: Outcome, now: int) -> Change:
    return _follow(table, rules_of_play.end_early(game_in_play(table), outcome), now)


def abort(table: Table, now: int) -> Change:
    refuse_if_finished(table)
    if table.game:
        return end_early(table, ABORTED, now)
    return Change(_finished(table, now), (GameFinished(ABORTED.winners, ABORTED.reason),))


def refuse_if_finished(table: Table) -> None:
    if table.finished_at is not None:
        raise GameOver


def refuse_if_moved_on(table: Table, expected_version: int | None) -> None:
    refuse_if_finished(table)
    if expected_version is not None and not table.played_version <= expected_version <= table.version:
        raise StaleVersion(version=table.version)


def game_in_play(table: Table) -> Game:
    refuse_if_finished(table)
    if table.game is None:
        raise WrongPhase("waiting")
    return table.game


def make_move(table: Table, seat: int, move: Move, by: Mover, now: int) -> Change:
    game = game_in_play(table)
    if table.ends_at is not None and table.ends_at <= now:
        game = rules_of_play.call_time(game)
    step = rules_of_play.make_move(table.setup.rules, game, seat, move, partial(_deal, table))
    return _follow(table, _signed(step, by), now)


def _signed(step: Step, by: Mover) -> Step:
    signed = tuple([replace(each, by=by) if isinstance(each, MoveEvent) else each for each in step.events])
    return Step(step.game, signed, step.finished_hand)


def _with_checkpoint(table: Table, seat: int, move: Move) -> Table:
    """Before a person's bid or card, even one that a bot makes for them."""
    if not table.setup.undo or table.game is None or table.seats[seat].kind != "human":
        return table
    if isinstance(move, Pass) or (isinstance(move, BlindBid) and move.bid is None):
        return table
    game, bot_moves = table.game, tuple(player.bot_moves for player in table.seats)
    here = Checkpoint(table.version + 1, move.action, len(game.hand.played), game.last_trick, bot_moves)
    return replace(table, checkpoints=(*table.checkpoints, here))


def _follow(table: Table, step: Step, now: int) -> Change:
    """The table once its game has taken this step."""
    if step.game.outcome:
        table = _finished(table, now)
    elif table.game is None or step.finished_hand:
        table = _deal_in_latecomers(replace(table, deals=table.deals[1:], checkpoints=()))
    table = replace(table, game=step.game, turn_started_at=now, extension=None)
    return Change(table, step.events, step.finished_hand)


def _deal_in_latecomers(table: Table) -> Table:
    for number, seat in enumerate(table.seats):
        if seat.latecomer and seat.plays_from_hand:
            departure = Departure(number, seat.holder, seat.plays_from_hand)
            player = replace(seat, latecomer=replace(seat.latecomer, plays_from_hand=None))
            table = replace(table.with_seat(number, player), departures=(*table.departures, departure))
    return table


def _finished(table: Table, now: int) -> Table:
    return replace(table.without_marks(), finished_at=now, deals=(), checkpoints=(), paused_until=None)


def _deal(table: Table, hand_number: int) -> Deal:
    if table.deals:
        return table.deals[0]
    return shuffled_deal(table.setup.rules, table.seed, _entropy(table), hand_number)


def _entropy(table: Table) -> list[str]:
    return [seat.entropy or "" for seat in table.seats]
