"""A forfeit is a resignation that a team did not choose: the API key's decision, or the price of absence."""

from collections.abc import Collection

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.ending import conceded
from spades.table import events
from spades.table.play import autopilot, resigning, turns
from spades.table.seat import Bot, Open
from spades.table.table import Change, Table


def forfeit(table: Table, teams: Collection[int], now: int) -> Change:
    """Where each plays alone, the others may go on, and bots then play the cards of those who are out."""
    turns.refuse_if_finished(table)
    variant, rules = table.variant, table.setup.rules
    seats = [seat for seat in variant.seats if variant.team_of(seat) in teams and not table.is_out(seat)]
    out = tuple(dict.fromkeys(map(variant.team_of, seats)))
    if table.game:
        for team in out:
            table = table.with_play(game=rules_of_play.resign(table.play.game, team))
        scores, out = table.play.game.scores, table.play.game.resigned
        goes_on = len(variant.teams) - len(out) > 1 and bool(resigning.people_playing(table))
    else:
        scores, out = (0,) * len(variant.teams), tuple({*out, *in_the_lobby(table)})
        goes_on = len(variant.teams) - len(out) > 1

    for number in seats:
        if not isinstance(seat := table.seats[number], Open):
            table = table.with_seat(number, replace(seat, resigned=True))
    if not goes_on:
        return turns.end_early(table, conceded(rules, scores, out, "forfeit"), now)
    change = Change(table)
    for number in seats:
        change = change.then(_step_aside, number, now)
    return change


def in_the_lobby(table: Table) -> list[int]:
    """The teams that forfeited before the deal."""
    return [table.variant.team_of(number) for number, seat in enumerate(table.seats) if seat.resigned]


def time_out_forfeits(table: Table) -> bool:
    """Whether the awaited person forfeits if their time runs out."""
    if not (table.turn and (person := table.people.get(table.turn.seat))):
        return False
    is_last_chance = person.missed_turns + 1 >= autopilot.MISSED_TURNS_TO_AUTOPILOT
    return is_last_chance and autopilot.absence_forfeits(table, table.turn.seat)


def for_missed_turns(table: Table, now: int) -> Change:
    assert table.turn
    seat = table.turn.seat
    return forfeit(table, [table.variant.team_of(seat)], now).preceded_by(events.TurnTimedOut(seat))


def _step_aside(table: Table, seat: int, now: int) -> Change:
    resigned = events.PlayerResigned(seat)
    if seat in table.open_seats:
        return Change(table.with_player(seat, Bot(resigned=True)), (events.BotSeated(seat), resigned))
    change = Change(table, (resigned,))
    return change.then(autopilot.choose, seat, True, now) if table.game and seat in table.people else change
