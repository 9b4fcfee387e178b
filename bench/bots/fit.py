"""Fits the networks that `expert` searches with: python -m bench.bots.fit

Those for `easy` and `normal` learn to imitate these bots. The expert's own starts as a copy of
`normal`'s, and improves by self-play.
"""

from collections import defaultdict
from itertools import count, islice
from pathlib import Path

import click
import numpy as np
from rich.progress import track

from bench.bots.learning import imitate, practise
from spades.bots import easy, normal
from spades.bots.arena.match import Player, play_game
from spades.bots.expert.encoding import clues_of, numbers, terms_of
from spades.bots.expert.kernel.records import CHOICE, EASY, EXPERT, NETWORK, NORMAL, STYLES, TASKS, blank
from spades.bots.expert.kernel.trials import first_impression
from spades.bots.expert.networks import WEIGHTS, blank_networks, save
from spades.rules.options import PRESETS, Rules

# Mostly the standard game, with enough of the others to know the contracts that they lead to.
RULES = [Rules()] * 15 + [PRESETS[name] for name in ("traditional", "jokers", "whiz", "mirror", "suicide")]
PLAYERS = [Player(easy.choose, "easy"), Player(lambda position: normal.advise(position).move, "normal")]
CHOICES_A_STEP, HANDS_A_STEP = 512, 256


class Adam:
    """Moves one style's weights up a slope, in steps that shrink to nothing by the end."""

    def __init__(self, networks, steps, rate, decay):
        self.weights, self.slopes = networks.view(np.float32), np.zeros(TASKS, NETWORK)
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps, self.rate, self.decay = steps, rate, decay

    def step(self, number):
        slope = self.slopes.view(np.float32)
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.002 * (slope * slope - self.square)
        rate = self.rate * (1 - number / self.steps)
        spread = np.sqrt(self.square / (1 - 0.998 ** (number + 1))) + 1e-6
        self.weights += rate * (self.mean / spread - self.decay * self.weights)
        # Left alone, the mean of a rare feature would decay into subnormal numbers, which are slow.
        self.mean[np.abs(self.mean) < 1e-20] = 0
        slope[:] = 0


def turns(rng):
    for game in count():
        players = [PLAYERS[style] for style in rng.choice([EASY, NORMAL], 4, p=[0.25, 0.75])]
        yield from islice(play_game(RULES[game % len(RULES)], f"fit {game}", players), 8 * 56)


def watch(networks, moves, rng):
    """Each style's choices, and the number of the move that it made in each."""
    choices, made = defaultdict(list), defaultdict(list)
    for position, move, _, _ in track(islice(turns(rng), moves), "Watching", total=moves):
        if position.action in ("bid", "play"):
            terms, choice = terms_of(position), blank(CHOICE)
            first_impression(networks, terms, clues_of(position, terms), choice)
            if choice["size"] > 1:
                number = move.bid if position.action == "bid" else numbers(position.deck)[move.card]
                style = STYLES.index(position.levels[position.seat])
                choices[style].append(choice.tobytes())
                made[style].append(np.searchsorted(choice["moves"][: choice["size"]], number, "right") - 1)
    return {style: (np.frombuffer(b"".join(choices[style]), CHOICE), np.array(made[style])) for style in made}


def learn_to_imitate(networks, choices, made, steps, rng):
    adam, held_out = Adam(networks, steps, rate=0.01, decay=0.1), len(made) // 20
    adam.weights[:] = rng.normal(0, 0.1, adam.weights.shape)
    for step in track(range(steps), "Imitating"):
        batch = rng.integers(held_out, len(made), CHOICES_A_STEP)
        imitate(networks, adam.slopes, choices[batch], made[batch])
        adam.step(step)
    # Rows that no position uses keep their random start. As zeros, they are neutral, and compress.
    adam.weights[adam.square == 0] = 0
    return imitate(networks, adam.slopes, choices[:held_out].copy(), made[:held_out]) / held_out


def learn_by_self_play(networks, steps, rng):
    openings = [next(play_game(rules, "fit", PLAYERS * 2)).position for rules in RULES]
    terms = np.array([terms_of(position) for position in openings])
    hands = np.array([clues_of(position, terms_of(position))["hands"][0] for position in openings])
    adam = Adam(networks[EXPERT], steps, rate=0.0035, decay=0.02)
    for step in track(range(steps), "Practising"):
        batch = rng.integers(len(RULES), size=HANDS_A_STEP)
        practise(networks, adam.slopes, terms[batch], hands[batch], np.zeros(2, CHOICE), step)
        adam.step(step)


@click.command(help=__doc__)
@click.option("--moves", default=400_000, show_default=True, help="Moves of easy and normal to watch.")
@click.option("--imitation-steps", default=5000, show_default=True)
@click.option("--hands", default=4_000_000, show_default=True, help="Hands of self-play.")
@click.option("--output", default=WEIGHTS, type=click.Path(dir_okay=False, path_type=Path))
def main(moves, imitation_steps, hands, output):
    networks, rng = blank_networks(), np.random.default_rng(0)
    for style, (choices, made) in sorted(watch(networks, moves, rng).items()):
        agreement = learn_to_imitate(networks[style], choices, made, imitation_steps, rng)
        click.echo(f"{STYLES[style]}: the network makes {agreement:.1%} of the moves that it wasn't shown")
    networks[EXPERT] = networks[NORMAL]
    learn_by_self_play(networks, hands // HANDS_A_STEP, rng)
    save(networks, output)


if __name__ == "__main__":
    main()
