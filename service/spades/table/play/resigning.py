"""Giving up. A team is out once all its people have resigned, and the game goes on only if it is worth it."""

from spades.rules import game as rules_of_play
from spades.rules.ending import conceded
from spades.table import access, events
from spades.table.play import autopilot, turns
from spades.table.table import Change, Table


def resign(table: Table, seat: int, now: int) -> Change:
    turns.refuse_unless_in_play(table)
    if table.person(seat).resigned:
        return Change(table)
    table = table.with_person(seat, resigned=True)
    return concede_if_agreed(table, seat, now).preceded_by(events.PlayerResigned(seat))


def withdraw(table: Table, seat: int, now: int) -> Change:
    """A resignation that the partner has not agreed to."""
    turns.refuse_unless_in_play(table)
    access.must_be_a_person(table, seat)
    access.may_play(table, seat)
    if not table.person(seat).resigned:
        return Change(table)
    return Change(table.with_person(seat, resigned=False), (events.ResignationWithdrawn(seat),))


def concede_if_agreed(table: Table, seat: int, now: int) -> Change:
    """Follows any change in who sits in this seat, or in whether they have resigned."""
    game, variant = table.play.game, table.variant
    team = variant.team_of(seat)
    people = [table.person(each) for each in people_playing(table) if variant.team_of(each) == team]
    # Once others have resigned, the last person ends the game by going, and must not win it that way.
    was_last_to_go = bool(game.resigned) and not people_playing(table)
    is_agreed = all(person.resigned for person in people) if people else was_last_to_go
    if is_agreed and team not in game.resigned:
        game = rules_of_play.resign(game, team)
        table = table.with_play(game=game)
    if not game.resigned:
        return Change(table)

    if not people_playing(table) or len(variant.teams) - len(game.resigned) == 1:
        return turns.end_early(table, conceded(table.setup.rules, game.scores, game.resigned), now)
    if table.is_out(seat) and seat in table.people:
        return autopilot.choose(table, seat, True, now)
    return Change(table)


def people_playing(table: Table) -> list[int]:
    return [seat for seat in table.people if not table.is_watching(seat) and not table.is_out(seat)]
