"""Play at a dealt table: moves by humans and by bots, autopilot, and resigning."""

from functools import partial

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.cards import Deal
from spades.rules.deck import DECKS
from spades.rules.game import Game, Step
from spades.rules.moves import Move
from spades.rules.refusals import GameOver, WrongPhase
from spades.rules.seats import seats_of, team_of
from spades.rules.shuffle import shuffled_deal
from spades.table import access, events
from spades.table.clock import MISSED_TURNS_TO_AUTOPILOT
from spades.table.refusals import StaleVersion
from spades.table.table import Change, Table


def deal_first_hand(table: Table, now: int) -> Change:
    return _follow(table, rules_of_play.start(table.setup.rules, partial(_deal, table)), now)


def human_move(table: Table, seat: int, move: Move, now: int, expected_version: int | None = None) -> Change:
    refuse_if_finished(table)
    if expected_version not in (None, table.version):
        raise StaleVersion(version=table.version)
    back = _set_autopilot(table, seat, False)
    return _move(back.table, seat, move, now).preceded_by(*back.events)


def bot_move(table: Table, seat: int, move: Move, now: int) -> Change:
    """A bot's move: for its own seat, for one on autopilot, or for a human whose time is up."""
    player = table.seats[seat]
    change = Change(table.with_seat(seat, replace(player, bot_moves=player.bot_moves + 1)))
    if player.plays_by_hand:
        change = _miss_turn(change.table, seat)
    return _move(change.table, seat, move, now).preceded_by(*change.events)


def choose_autopilot(table: Table, seat: int, enabled: bool) -> Change:
    if enabled:
        access.may_be_assisted(table)
    game_in_play(table)
    return _set_autopilot(table, seat, enabled)


def resign(table: Table, seat: int, now: int) -> Change:
    game_in_play(table)
    if table.seats[seat].resigned:
        return Change(table)
    table = table.with_seat(seat, replace(table.seats[seat], resigned=True))
    return concede_if_agreed(table, team_of(seat), now).preceded_by(events.PlayerResigned(seat))


def concede_if_agreed(table: Table, team: int, now: int) -> Change:
    humans = [table.seats[seat] for seat in seats_of(team) if table.seats[seat].kind == "human"]
    if humans and all(human.resigned for human in humans):
        return _follow(table, rules_of_play.concede(game_in_play(table), team), now)
    return Change(table)


def refuse_if_finished(table: Table) -> None:
    if table.finished_at is not None:
        raise GameOver


def game_in_play(table: Table) -> Game:
    refuse_if_finished(table)
    if table.game is None:
        raise WrongPhase("waiting")
    return table.game


def _move(table: Table, seat: int, move: Move, now: int) -> Change:
    step = rules_of_play.make_move(table.setup.rules, game_in_play(table), seat, move, partial(_deal, table))
    return _follow(table, step, now)


def _follow(table: Table, step: Step, now: int) -> Change:
    """The table once its game has taken this step."""
    if step.game.outcome:
        table = replace(table, finished_at=now, deals=())
    elif table.game is None or step.finished_hand:
        table = replace(table, deals=table.deals[1:])
    return Change(replace(table, game=step.game, turn_started_at=now), step.events, step.finished_hand)


def _deal(table: Table, hand_number: int) -> Deal:
    if table.deals:
        return table.deals[0]
    entropy = [seat.entropy or "" for seat in table.seats]
    return shuffled_deal(DECKS[table.setup.rules.deck], table.seed, entropy, hand_number)


def _miss_turn(table: Table, seat: int) -> Change:
    missed = table.seats[seat].missed_turns + 1
    if missed >= MISSED_TURNS_TO_AUTOPILOT:
        return _set_autopilot(table, seat, True).preceded_by(events.TurnTimedOut(seat))
    table = table.with_seat(seat, replace(table.seats[seat], missed_turns=missed))
    return Change(table, (events.TurnTimedOut(seat),))


def _set_autopilot(table: Table, seat: int, enabled: bool) -> Change:
    player = table.seats[seat]
    if player.autopilot != enabled or player.missed_turns:
        table = table.with_seat(seat, replace(player, autopilot=enabled, missed_turns=0))
    return Change(table, (events.AutopilotChanged(seat, enabled),) if player.autopilot != enabled else ())
