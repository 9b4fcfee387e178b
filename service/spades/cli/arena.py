"""`spades arena`: duplicate matches between bots, with no server."""

import math
import re
from collections.abc import Iterable
from functools import partial
from typing import cast, get_args

import click

from spades.rules.options import Rules
from spades.rules.presets import PRESETS
from spades.rules.refusals import Invalid
from spades.rules.variant import VARIANTS, variant_of
from spades.table.seat import STRONGEST, WEAKEST, Level, Skill

LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_GAMES = 100
_SKILLS: dict[str, Skill] = {str(skill): skill for skill in (*LEVELS, *range(WEAKEST, STRONGEST + 1))}
# Each is a bot of the service's, or the command of a program.
Team = tuple[Skill | str, Skill | str]
_EXEC = "exec:"


def _team(_context: click.Context, _parameter: click.Parameter, text: str) -> Team:
    """A command takes the rest of the text, since it may hold a '+'."""
    bots, is_program, command = text.partition(_EXEC)
    *names, last = (name.strip() for name in bots.lower().split("+"))
    players = [
        *map(_SKILLS.get, names),
        _EXEC + command if command.strip() and not last else _SKILLS.get(last),
    ]
    if len(players) > 2 or not (players[0] and players[-1]) or (is_program and last):
        raise click.BadParameter(
            f"{text!r} is not a level ({', '.join(LEVELS)}), a strength ({WEAKEST} to {STRONGEST}), "
            "exec:COMMAND, or two joined by '+'."
        )
    return players[0], players[-1]


def rules_from(texts: Iterable[str]) -> Rules:
    """Each text is NAME=VALUE. They are checked as a request's `rules` are, and refused in the same words."""
    from spades.api.schemas.fields import load
    from spades.api.schemas.rules import RulesRequest
    from spades.api.words import advice_on

    try:
        return cast(Rules, load(RulesRequest(), dict(map(_option, texts))))
    except Invalid as invalid:
        fault = invalid.faults[0]
        raise click.UsageError(f"rule {fault.field}: {advice_on(fault)}") from None


def _option(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise click.UsageError(f"rule {text!r}: Give NAME=VALUE, such as blind_nil=always.")
    if re.fullmatch("-?[0-9]{1,9}", value):
        return name, int(value)
    return name, {"true": True, "false": False}.get(value, value)


def refuse_a_stand_in(_why: str) -> None:
    raise click.ClickException("the expert bot failed, so there is nothing to measure.")


def _in_rounds(games: int | None, teams: int) -> int:
    if games is None:
        return math.ceil(DEFAULT_GAMES / teams) * teams
    if games >= 2 * teams and not games % teams:
        return games
    complaint = (
        "games are played in pairs, so give an even number, 4 or more."
        if teams == 2
        else f"each seat plays every set of deals, so give a multiple of {teams}, {2 * teams} or more."
    )
    raise click.BadParameter(complaint, param_hint="'--games'")


@click.command(short_help="Play bots against each other, and compare them.")
@click.argument("team", callback=_team)
@click.argument("opponents", callback=_team)
@click.option("--games", type=int, help="How many games in all.  [default: 100; 102 with three players]")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="standard", help="The rules.")
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="partnership", help="Who is with whom.")
@click.option(
    "--rule", "house_rules", multiple=True, metavar="NAME=VALUE", help="A house rule. Repeat it for more."
)
@click.option("--seed", default="0", help="Any text. One seed always gives the same games.")
@click.option(
    "--move-seconds", type=click.IntRange(1, 3600), default=10, help="How long a program may take to answer."
)
def arena(
    team: Team,
    opponents: Team,
    games: int | None,
    preset: str,
    variant: str,
    house_rules: tuple[str, ...],
    seed: str,
    move_seconds: int,
) -> None:
    """Play TEAM against OPPONENTS, with each set of deals played from both sides.

    Each side is a level (easy, normal or expert), a strength (1 to 12), exec:COMMAND, or two unlike partners
    joined by '+'. Where each plays alone, TEAM takes each seat in turn and OPPONENTS fills the others.

    On each of its turns, a COMMAND reads its seat's view as a line of JSON, and writes its move as another.

    \b
      spades arena expert normal
      spades arena 7 6 --games 400
      spades arena expert+normal normal --games 200 --preset jokers
      spades arena normal easy --variant solo --rule blind_nil=always
      spades arena 'exec:python my_bot.py' expert
    """
    rules = rules_from((f"preset={preset}", f"variant={variant}", *house_rules))
    games = _in_rounds(games, len(variant_of(rules).teams))
    if not variant_of(rules).has_partners and (team[0] != team[1] or opponents[0] != opponents[1]):
        raise click.UsageError(f"{rules.variant} has no partners, so give one level for each side.")

    # Imported here, so that the other commands start without them.
    from spades.bots.arena.match import Outsider, Player
    from spades.bots.arena.report import Side, play_and_report
    from spades.bots.roster import Roster
    from spades.cli.programs import Program

    def player(name: Skill | str) -> Player | Outsider:
        if skill := _SKILLS.get(str(name)):
            return Player(partial(roster.choose, skill), skill)
        program = Program(str(name).removeprefix(_EXEC), move_seconds)
        return Outsider(click.get_current_context().with_resource(program).choose)

    def side(names: Team) -> Side:
        players = {name: player(name) for name in dict.fromkeys(names)}
        return Side("+".join(map(str, players)), tuple(players[name] for name in names))

    roster = Roster(refuse_a_stand_in, timed=False)
    one, other = side(team), side(opponents)
    if not all(roster.is_ready(each.skill) for each in one.partners + other.partners if each.skill):
        click.echo("Loading the expert bot. The first time, it takes some seconds to compile.", err=True)
        roster.warm_up()
    play_and_report(one, other, rules, games, seed)
