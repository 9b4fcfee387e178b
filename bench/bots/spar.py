"""Measures bots against the sparring player: python -m bench.bots.spar expert --games 1000

TEAM is a level, or two partners joined by '+', such as expert+sparring.
"""

from functools import partial

import click

from bench.bots import sparring
from spades.bots.arena.match import Player
from spades.bots.arena.report import Side, play_and_report
from spades.bots.roster import Roster
from spades.cli.arena import LEVELS, refuse_a_stand_in
from spades.rules.options import Rules


@click.command(help=__doc__)
@click.argument("team")
@click.option("--games", default=1000, show_default=True, type=click.IntRange(min=4))
@click.option("--seed", default="0", show_default=True)
def main(team, games, seed):
    roster = Roster(refuse_a_stand_in, timed=False)
    players = {level: Player(partial(roster.choose, level), level) for level in LEVELS}
    # It has no level, so to the bots it is a person.
    players["sparring"] = Player(sparring.choose)
    names = team.split("+")
    if len(names) > 2 or not players.keys() >= set(names):
        raise click.BadParameter(f"give one or two of: {', '.join(players)}", param_hint="TEAM")
    if "expert" in names:
        roster.warm_up()
    ours = Side(team, (players[names[0]], players[names[-1]]))
    play_and_report(ours, Side("sparring", (players["sparring"],) * 2), Rules(), games, seed)


if __name__ == "__main__":
    main()
