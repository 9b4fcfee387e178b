"""Times a bot's reply to a person, with 200 reviews queued and with none: python -m bench.coach.backlog

It starts a Redis, an API and a worker on loopback. The two cases take turns, and play the same deals.
"""

import os
import time
from contextlib import contextmanager, nullcontext
from statistics import fmean, median, quantiles

import click

from bench.moves import rigs
from spades.rules.options import Rules
from spades.rules.shuffle import shuffled_deal
from tests.support.client import BOT, CALLS, HUMAN, Client, ok, simple_move

QUEUED = 200
# More are asked for, since some are done while the replies are timed.
ASKED = 240
HANDS_A_ROUND = 4


@click.command(help=__doc__)
@click.option("--rounds", default=5, show_default=True, type=click.IntRange(min=2))
@click.option("--level", default="expert", show_default=True, type=click.Choice(["normal", "expert"]))
@click.option("--one-core", is_flag=True, help="Keep all the worker's threads on one core (Linux).")
def main(rounds, level, one_core):
    with rigs.spades(key_reviews_per_minute=100_000) as rig, Client(rig.urls[0]) as client:
        if one_core:
            _pin(rig.processes[-1])
        _replies(client, level, "warm-up")
        times = {"none": [], "queued": []}
        for number in range(rounds):
            for case, backlog in (("none", nullcontext()), ("queued", _backlog(client, rig.redis.client))):
                with backlog:
                    times[case].append(_replies(client, level, number))
    for name, measure in (("median", median), ("mean", fmean), ("p95", lambda ms: quantiles(ms, n=20)[-1])):
        none, queued = ([measure(each) for each in times[case]] for case in times)
        ratios = [busy / idle for idle, busy in zip(none, queued, strict=True)]
        click.echo(
            f"{name}: {median(none):.1f} ms with none, {median(queued):.1f} ms with {QUEUED} queued: "
            f"{median(ratios):.2f} × (rounds from {min(ratios):.2f} to {max(ratios):.2f})"
        )


def _pin(worker):
    for thread in worker.family()[0].threads():
        os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})


def _replies(client, level, seed):
    """The milliseconds from sending each move until the three bots have answered it."""
    times = []
    for number in range(1, HANDS_A_ROUND + 1):
        deal = shuffled_deal(Rules(), f"backlog {seed}", [""] * 4, number)
        game = client.create(
            [HUMAN, *[BOT | {"level": level}] * 3],
            rigs.API_KEY,
            rules={"max_hands": 1},
            deals=[{"hands": [{"cards": cards} for cards in deal]}],
        )
        view = game.view()
        while view["status"] != "finished":
            started = time.perf_counter()
            ok(game.post(CALLS[view["action"]], simple_move(view)))
            view = game.own_turn()
            times.append(1000 * (time.perf_counter() - started))
    return times


@contextmanager
def _backlog(client, redis):
    """Reviews of careless play, which take the longest. Deleting their games calls them off."""
    games = [client.create(token=rigs.API_KEY, rules={"max_hands": 1}) for _ in range(ASKED // 4)]
    for game in games:
        view = game.view()
        while view["status"] != "finished":
            turn = ok(game.post(CALLS[view["action"]], simple_move(view), view["seat"])).get("turn", 0)
            view = game.view(turn)
    for game in games:
        for seat in range(4):
            ok(game.post(f"/hands/1/review?seat={seat}", seat=rigs.API_KEY), 202)
    yield
    left = sum(map(redis.zcard, redis.scan_iter("spades:*:asked:*")))
    if not QUEUED <= left < ASKED:
        raise click.ClickException(f"{left} reviews were left at the end, so this round shows nothing.")
    for game in games:
        ok(client.call("DELETE", game.path, token=rigs.API_KEY), 204)
    time.sleep(2)  # for the review that was under way


if __name__ == "__main__":
    main()
