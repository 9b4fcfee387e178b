"""`spades arena`: duplicate matches between bots, with no server."""

from functools import partial
from typing import cast, get_args

import click

from spades.rules.options import PRESETS
from spades.table.seat import Level

LEVELS: tuple[Level, ...] = get_args(Level)
Team = tuple[Level, Level]


def _team(_context: click.Context, _parameter: click.Parameter, text: str) -> Team:
    levels = [level.strip() for level in text.lower().split("+")]
    if len(levels) > 2 or not set(levels) <= set(LEVELS):
        raise click.BadParameter(f"{text!r} is not a level ({', '.join(LEVELS)}), or two joined by '+'.")
    return cast(Team, (levels[0], levels[-1]))


def _in_pairs(_context: click.Context, _parameter: click.Parameter, games: int) -> int:
    if games < 4 or games % 2:
        raise click.BadParameter("games are played in pairs, so give an even number, 4 or more.")
    return games


@click.command(short_help="Play bots against each other, and compare them.")
@click.argument("team", callback=_team)
@click.argument("opponents", callback=_team)
@click.option("--games", default=100, show_default=True, callback=_in_pairs, help="How many games in all.")
@click.option(
    "--preset", type=click.Choice(list(PRESETS)), default="standard", show_default=True, help="The rules."
)
@click.option(
    "--seed", default="0", show_default=True, help="Any text. One seed always gives the same games."
)
def arena(team: Team, opponents: Team, games: int, preset: str, seed: str) -> None:
    """Play TEAM against OPPONENTS, with each set of deals played from both sides.

    Each side is a level (easy, normal or expert), or two unlike partners joined by '+'.

    \b
      spades arena expert normal
      spades arena expert+normal normal --games 200 --preset jokers
    """
    # Imported here, so that the other commands start without them.
    from spades.bots.arena.match import Player
    from spades.bots.arena.report import Side, play_and_report
    from spades.bots.roster import Roster

    def refuse_a_stand_in(why: str) -> None:
        if why == "error":
            raise click.ClickException("the expert bot failed, so there is nothing to measure.")
        click.echo("The expert bot ran out of time, so the normal bot made one of its moves.", err=True)

    def side(levels: Team) -> Side:
        first, second = (Player(partial(roster.choose, level), level) for level in levels)
        return Side("+".join(dict.fromkeys(levels)), (first, second))

    roster = Roster(refuse_a_stand_in)
    if "expert" in team + opponents:
        click.echo("Loading the expert bot. The first time, it takes some seconds to compile.", err=True)
        roster.warm_up()
    play_and_report(side(team), side(opponents), PRESETS[preset], games, seed)
