"""Counts the decisions of `normal` that the coach calls a mistake: python -m bench.bots.costly --hands 100

It sits in all four seats. Each mistake is counted under the rule of thumb that led to it.
"""

from collections import Counter
from itertools import count

import click

from spades.bots import normal
from spades.bots.arena.match import Player, play_game
from spades.coach.review import judge
from spades.coach.sampling import Sampler
from spades.rules.options import Rules

COSTLY_POINTS = 25


@click.command(help=__doc__)
@click.option("--hands", default=100, show_default=True, type=click.IntRange(min=1))
@click.option("--seed", default="0", show_default=True)
def main(hands, seed):
    kinds, decisions, bids, points = Counter(), 0, 0, 0
    for position, move in _decisions(hands, seed):
        lost = judge(Sampler(position), move).points_lost
        decisions += 1
        points += lost
        if lost >= COSTLY_POINTS:
            kinds[normal.advise(position).why] += 1
            bids += position.action == "bid"
    click.echo(
        f"{kinds.total()} of {decisions} decisions cost {COSTLY_POINTS} points or more, {bids} of them bids."
    )
    click.echo(f"All decisions together cost {points / hands / 4:.1f} points a seat and hand.")
    for why, times in kinds.most_common():
        click.echo(f"{times:5} {why}")


def _decisions(hands, seed):
    """The bids and cards that were not forced."""
    players = [Player(lambda position: normal.advise(position).move, "normal")] * 4
    for game in count():
        for position, move, _, change in play_game(Rules(), f"{seed} {game}", players):
            if len(position.legal_bids or position.legal_cards) > 1:
                yield position, move
            hands -= bool(change.finished_hand)
            if not hands:
                return


if __name__ == "__main__":
    main()
