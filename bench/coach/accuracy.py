"""Measures how far the coach can be trusted, and what it costs: python -m bench.coach.accuracy --hands 100

`normal` and `expert` take alternate seats and pass for people, and every seat's every hand is reviewed.
"""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from statistics import fmean, quantiles, stdev
from time import thread_time

import click
from msgspec.structs import replace

from spades.bots.position import position_of
from spades.bots.roster import Roster
from spades.cli.arena import refuse_a_stand_in
from spades.coach.positions import decisions_in, moves_in
from spades.coach.review import judge, review_hand
from spades.coach.sampling import FIRST_SEED, Sampler
from spades.rules.moves import Bid, Play
from spades.rules.presets import resolve
from spades.rules.variant import VARIANTS, variant_of
from spades.table.clocks.clock import Clock
from spades.table.coaching.findings import FLAGGED_PERCENT, FLAGGED_POINTS, Subject
from spades.table.lobby import arranging
from spades.table.phases import InPlay
from spades.table.play import turns
from spades.table.records.record import record_of
from spades.table.seat import Person
from spades.table.setup import Setup
from spades.table.table import Table

LEVELS = ("normal", "expert")
# Seeds that no review uses.
OTHER_SEED = 1000 * FIRST_SEED
RUNS_TO_CHECK = 64
HANDS_TO_RANK = 5
Z = 1.96


@dataclass
class Reviewed:
    """One seat's hand."""

    level: str
    game: int
    cpu_seconds: float
    decisions: int
    points_lost: int
    # For each flag: whether another review flags it too, and how many flags' worth it costs on other guesses.
    repeated: list[bool] = field(default_factory=list)
    confirmed: list[float] = field(default_factory=list)
    # For each flag by points: its price on other guesses, and as it was given.
    repriced: list[float] = field(default_factory=list)
    priced: list[int] = field(default_factory=list)
    # What the suggested move gains on the real deal.
    gains: list[float] = field(default_factory=list)


@click.command(help=__doc__)
@click.option("--hands", default=100, show_default=True, type=click.IntRange(min=20))
@click.option("--variant", default="partnership", show_default=True, type=click.Choice(list(VARIANTS)))
@click.option("--seed", default="0", show_default=True)
def main(hands, variant, seed):
    roster = Roster(refuse_a_stand_in, timed=False)
    roster.warm_up()
    with click.progressbar(islice(_hands(roster, resolve(variant=variant), seed), hands), hands) as progress:
        seats = [seat for hand in progress for seat in hand]
    for line in _report(seats):
        click.echo(line)


def _hands(roster, rules, seed):
    seats = variant_of(rules).seats
    for game in count():
        levels = [LEVELS[(seat + game) % 2] for seat in seats]
        players = [partial(roster.choose, level) for level in levels]
        table = Table("bench", Setup(rules), (Person(),) * len(seats), f"{seed} {game}", created_at=0)
        table = arranging.open_table(table, 0).table
        while table.turn:
            table, hand, _ = _play_on(table, players)
            record = record_of(table, [hand])
            yield [
                _measure(table, record, Subject(hand.line.number, seat), levels[seat], game, players)
                for seat in seats
            ]


def _play_on(table, players, first_move=None):
    """To the end of the hand. Gives the table, the hand, and the teams' points, bags charged at once."""
    rules, move = table.setup.rules, first_move
    while True:
        seat = table.turn.seat
        table, _, hand = turns.human_move(table, seat, move or players[seat](position_of(table, seat)), 0)
        move = None
        if hand:
            bag = rules.bag_penalty / rules.bag_limit
            return (
                table,
                hand,
                [each.points - each.bag_penalty - each.bag_points * bag for each in hand.line.teams],
            )


def _measure(table, record, subject, level, game, players):
    number, seat, _ = subject
    started = thread_time()
    review = review_hand(record, subject)
    result = Reviewed(level, game, thread_time() - started, len(review.decisions), review.points_lost)
    before = {each.move: each.before for each in moves_in(record, number) if each.turn.seat == seat}
    for decision, (position, made) in zip(review.decisions, decisions_in(record, number, seat), strict=True):
        if not decision.is_flagged:
            continue
        best = Bid(decision.best) if position.action == "bid" else Play(decision.best)
        better, worse = Sampler(position, 2 * OTHER_SEED).run((best, made), RUNS_TO_CHECK)
        points, chance = (float((better[each] - worse[each]).mean()) for each in ("margin", "win_chance"))
        result.repeated.append(judge(Sampler(position, OTHER_SEED), made).is_flagged)
        result.confirmed.append(max(round(points) / FLAGGED_POINTS, round(100 * chance) / FLAGGED_PERCENT))
        if decision.points_lost < FLAGGED_POINTS:
            continue
        result.repriced.append(points)
        result.priced.append(decision.points_lost)
        really = replace(table, phase=InPlay(before[made], Clock.start(0, None)))
        with_best, with_made = (_play_on(really, players, move)[2] for move in (best, made))
        result.gains.append(_margin(with_best, position.team) - _margin(with_made, position.team))
    return result


def _margin(points, team):
    return points[team] - fmean(points[:team] + points[team + 1 :])


def _report(seats):
    by_level = {level: [seat for seat in seats if seat.level == level] for level in LEVELS}
    yield f"{len(seats)} reviews, {sum(seat.decisions for seat in seats)} decisions. Intervals are at 95%."
    confirmed = [each for seat in seats for each in seat.confirmed]
    yield f"Flags that other guesses confirm: {_share([each >= 1 for each in confirmed])}"
    yield f"Flags that keep their sign on them: {_share([each > 0 for each in confirmed])}"
    yield f"Flags by points: {sum(len(seat.priced) for seat in seats)}"
    yield f"Flags that a new review repeats: {_share([each for seat in seats for each in seat.repeated])}"
    for level, own in by_level.items():
        flags, decisions = sum(len(seat.confirmed) for seat in own), sum(seat.decisions for seat in own)
        yield f"{level}: decisions flagged: {_share([True] * flags + [False] * (decisions - flags))}"
        yield f"{level}: points lost a hand: {_mean([[seat.points_lost] for seat in own])}"
    yield f"A flag's price as given: {_mean([seat.priced for seat in seats])}"
    yield f"A flag's price on other guesses: {_mean([seat.repriced for seat in seats])}"
    yield f"Gain of the suggested move on the real deal: {_mean([seat.gains for seat in seats])}"
    yield f"{HANDS_TO_RANK} hands rank normal below expert: {_ranking(by_level)}"
    seconds = [seat.cpu_seconds for seat in seats]
    yield (
        f"CPU seconds a review: {_mean([[each] for each in seconds], 2)}; "
        f"99th percentile {quantiles(seconds, n=100)[-1]:.2f}, most {max(seconds):.2f}"
    )


def _share(truths):
    """With Wilson's interval."""
    size = len(truths)
    rate, slack = sum(truths) / size, Z**2 / size
    middle = (rate + slack / 2) / (1 + slack)
    reach = math.sqrt(slack * rate * (1 - rate) + slack**2 / 4) / (1 + slack)
    return f"{rate:.2%} ({middle - reach:.2%} to {middle + reach:.2%}) of {size}"


def _mean(groups, places=1):
    """The values of a group come from one hand, so the interval is from the spread between groups."""
    size = fmean(map(len, groups))
    mean = fmean(map(sum, groups)) / size
    reach = Z * stdev(sum(group) - mean * len(group) for group in groups) / size / math.sqrt(len(groups))
    return f"{mean:.{places}f} ({mean - reach:.{places}f} to {mean + reach:.{places}f})"


def _ranking(by_level):
    """How often five hands of normal's lose more than five of expert's. The interval redraws the games."""
    rng, games = random.Random(0), defaultdict(lambda: defaultdict(list))
    for level, own in by_level.items():
        for seat in own:
            games[seat.game][level].append(seat.points_lost)

    def rate(games, tries):
        weak, strong = ([lost for game in games for lost in game[level]] for level in LEVELS)
        return fmean(
            sum(rng.choices(weak, k=HANDS_TO_RANK)) > sum(rng.choices(strong, k=HANDS_TO_RANK))
            for _ in range(tries)
        )

    games = list(games.values())
    low, *_, high = quantiles([rate(rng.choices(games, k=len(games)), 2000) for _ in range(200)], n=40)
    return f"{rate(games, 100_000):.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    main()
