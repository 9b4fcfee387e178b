"""Measures how often each bot throws a game away in its last tricks: python -m bench.bots.endings

An ending counts if, by a search with no cap, one card wins in every layout and another does not.
"""

import dataclasses
import math
import random
from collections import Counter
from itertools import count, islice

import click

from spades.bots import normal
from spades.bots.arena.match import Player, play_game
from spades.bots.endings import FEW_STEPS, MANY_STEPS, MOST_TRICKS, WON, Ending
from spades.bots.roster import Roster
from spades.cli.arena import refuse_a_stand_in
from spades.coach.review import judge
from spades.coach.sampling import Sampler
from spades.rules.moves import Play
from spades.rules.options import Rules

CAPS = {"normal": FEW_STEPS, 8: FEW_STEPS, "expert": MANY_STEPS, "coach": MANY_STEPS}


@click.command(help=__doc__)
@click.option("--endings", default=120, show_default=True, type=click.IntRange(min=1))
def main(endings):
    roster, wrong, within = Roster(refuse_a_stand_in, timed=False), Counter(), Counter()
    roster.warm_up()
    for position, winning in islice(_decisive(), endings):
        losing = min(set(position.legal_cards) - winning)
        for who, cap in CAPS.items():
            move = (
                judge(Sampler(position), Play(losing)).best
                if who == "coach"
                else roster.choose(who, position).card
            )
            is_within = _ends_within(position, cap)
            within[who] += is_within
            wrong[who, is_within] += move not in winning
    for who in CAPS:
        click.echo(
            f"{who}: wrong in {wrong[who, True]} of the {within[who]} within its cap, "
            f"and in {wrong[who, False]} of the other {endings - within[who]}"
        )


def _decisive():
    """From games among `normal` bots, with the scores set so that both contracts would just reach 500."""
    rng, players = random.Random(0), [Player(lambda position: normal.advise(position).move)] * 4
    for position, *_ in (turn for seed in count() for turn in play_game(Rules(), str(seed), players)):
        if (
            position.action == "play"
            and position.tricks_left <= MOST_TRICKS
            and len(position.legal_cards) > 1
        ):
            scores = (
                500 - 10 * position.variant.total(team, position.bids) + rng.randint(-1, 2) for team in (0, 1)
            )
            ending = dataclasses.replace(position, scores=tuple(scores))
            # A few layouts show that most endings don't count, which saves solving them all.
            if not any(min(each) == WON for each in Ending(ending, 100).results().values()):
                continue
            results = Ending(ending, math.inf).results()
            winning = {card for card, each in results.items() if min(each) == WON}
            if 0 < len(winning) < len(results):
                yield ending, winning


def _ends_within(position, cap):
    ending = Ending(position, cap)
    ending.results()
    return not ending.is_cut_short


if __name__ == "__main__":
    main()
