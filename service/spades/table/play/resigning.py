"""Giving up. A team is out once all its people have resigned, and the game goes on only if it is worth it."""

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.ending import conceded
from spades.table import events
from spades.table.play import autopilot, turns
from spades.table.table import Change, Table


def resign(table: Table, seat: int, now: int) -> Change:
    turns.game_in_play(table)
    if table.seats[seat].resigned:
        return Change(table)
    table = table.with_seat(seat, replace(table.seats[seat], resigned=True))
    return concede_if_agreed(table, seat, now).preceded_by(events.PlayerResigned(seat))


def concede_if_agreed(table: Table, seat: int, now: int) -> Change:
    """To follow any change in who sits in this seat, or in whether they have resigned."""
    game, variant = turns.game_in_play(table), table.variant
    team = variant.team_of(seat)
    humans = [
        table.seats[each] for each in variant.seats_of(team) if table.seats[each].holder.kind == "human"
    ]
    # Once others have resigned, the last person ends the game by going, and must not win it that way.
    was_last_to_go = bool(game.resigned) and not people_playing(table)
    if (all(human.resigned for human in humans) if humans else was_last_to_go) and team not in game.resigned:
        game = rules_of_play.resign(game, team)
        table = replace(table, game=game)
    if not game.resigned:
        return Change(table)

    if not people_playing(table) or len(variant.teams) - len(game.resigned) == 1:
        return turns.end_early(table, conceded(table.setup.rules, game.scores, game.resigned), now)
    if table.is_out(seat) and table.seats[seat].holder.kind == "human":
        return autopilot.choose(table, seat, True, now)
    return Change(table)


def people_playing(table: Table) -> list[int]:
    seats = enumerate(table.seats)
    return [number for number, seat in seats if seat.holder.kind == "human" and not table.is_out(number)]
