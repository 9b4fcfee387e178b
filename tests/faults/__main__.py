"""The command behind script/faults. bench/README.md explains the method."""

import json
import math
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import click

from spades.table.events import ClockExtended, TurnTimedOut
from tests.faults import faults
from tests.faults.checks import is_time_out, violations
from tests.faults.run import Plan, carry_out
from tests.faults.setups import Cluster, Sentinel, Standalone, SteppingClock

EVERYWHERE = [
    faults.kill_api,
    faults.stall_redis,
    faults.stop_every_api,
    faults.kill_worker,
    faults.overlap,
    faults.restart_redis,
    faults.fill_redis,
    *faults.NUISANCES,
]
REPLICATED = [faults.kill_master, faults.cut_off_master, *EVERYWHERE]
ON_ONE_SERVER = [faults.cut_off_one, faults.cut_off_every_api, *EVERYWHERE]
SETUPS = {
    "standalone": (
        (SteppingClock, [faults.step_the_clock, *ON_ONE_SERVER])
        if sys.platform == "linux"
        else (Standalone, ON_ONE_SERVER)
    ),
    "sentinel": (Sentinel, [faults.force_failover, *REPLICATED]),
    "cluster": (Cluster, [faults.move_slots, *REPLICATED]),
}
BY_NAME = {fault.__name__: fault for _, kinds in SETUPS.values() for fault in kinds}
COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(SETUPS)))
@click.option("--moves", type=COUNT, default=100_000, help="Acknowledged moves, over all the set-ups.")
@click.option("--faults", "strikes", type=COUNT, default=60, help="Faults, over all the set-ups.")
@click.option("--clients", type=COUNT, default=220, help="Each plays one game at a time.")
@click.option("--only", type=click.Choice(list(BY_NAME)), help="Strike with this fault alone.")
@click.option("--min-replicas", type=click.IntRange(min=0), help="Replicas to wait for, if not all.")
@click.option("--plant-loss", is_flag=True, help="Roll a standalone Redis back, to see the checks fail.")
def main(names, moves, strikes, clients, only, min_replicas, plant_loss):
    """Play games while things break, then check that nothing was lost. Exits with 1 on any violation."""
    names = ["standalone"] if plant_loss else names or list(SETUPS)
    if only and any(BY_NAME[only] not in SETUPS[name][1] for name in names):
        raise click.UsageError(f"Name only set-ups that {only} can strike.")
    # The servers have sessions of their own, so they must be ended on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    _allow_files(16 * clients)
    # Otherwise hundreds of threads spend the CPU on asking each other for the interpreter.
    sys.setswitchinterval(0.5)
    folder, total = Path(tempfile.mkdtemp(prefix="spades-faults-")), Counter()
    click.echo(f"Logs and data are in {folder}, which is kept if anything fails.")
    for name in names:
        setup, kinds = SETUPS[name]
        schedule = list(islice(cycle([BY_NAME[only]] if only else kinds), math.ceil(strikes / len(names))))
        schedule = [faults.plant_loss] if plant_loss else schedule
        plan = Plan(
            setup, schedule, math.ceil(moves / len(names)), clients, min_replicas=min_replicas, latest_ms=2000
        )
        total.update(_report(name, plan, folder / name))
    _show("in all", total)
    if total["violations"]:
        sys.exit(1)
    shutil.rmtree(folder)


def _report(name, plan, folder):
    started = time.monotonic()
    outcome = carry_out(plan, folder, lambda line: click.echo(f"{name}: {line}"))
    found, games = violations(outcome.evidence), outcome.evidence.stored.values()
    for violation in found[:20]:
        click.echo(f"{name}: VIOLATION {' '.join(violation)}")
    if found:  # Redis's files don't have these, and a clock's violation can't be traced without them.
        times = {part: getattr(outcome.evidence, part) for part in ("blackouts", "troubles", "failures")}
        (folder / "times.json").write_text(json.dumps(times))
    pauses = Counter(by for game in games for by in game.pauses().values())
    late = [game.table.person(seat) for game in games for seat in game.latecomers().values()]
    figures = {
        "games": len(games),
        "street games": sum(game.table.setup.rules.preset == "street" for game in games),
        "games with a party": sum(bool(game.table.pool) for game in games),
        "games with banks": sum(bool(game.table.setup.bank_seconds) for game in games),
        "games with external bots": sum(any(seat.external for seat in game.table.seats) for game in games),
        "pauses by the key": pauses["key"],
        "pauses by the players": pauses["players"],
        "pauses for absence": pauses["absence"],
        "latecomers": len(late),
        "latecomers dealt in": sum(not person.plays_from_hand for person in late),
        "acknowledged moves": outcome.counts["acknowledged"],
        "moves by external bots": sum(
            move.by_hand and game.table.seats[move.seat].external for game in games for move in game.moves()
        ),
        "moves by bots and clocks": sum(not move.by_hand for game in games for move in game.moves()),
        "turns timed out": sum(isinstance(each.event, TurnTimedOut) for game in games for each in game.log),
        "external bots timed out": sum(
            is_time_out(each.event, game) and game.table.seats[each.event.seat].external
            for game in games
            for each in game.log
        ),
        "clocks extended": sum(isinstance(each.event, ClockExtended) for game in games for each in game.log),
        "moves acknowledged on sockets": outcome.counts["on sockets"],
        "on compressed sockets": outcome.counts["compressed"],
        "on brief sockets": outcome.counts["brief"],
        "brief updates": outcome.counts["brief updates"],
        "requests retried": outcome.counts["retried"],
        "retries answered by a replay": outcome.counts["recovered"],
        "webhooks": len(outcome.evidence.hooks),
        "faults": len(plan.faults),
        "seconds": round(time.monotonic() - started),
        "violations": len(found),
        **Counter(f"violations: {violation.kind}" for violation in found),
    }
    setting = {
        "replicas waited for": outcome.min_replicas,
        "fewest games at a fault": min(outcome.games_at_once),
    }
    _show(name, setting | figures)
    return figures


def _show(title, figures):
    click.echo("\n".join([f"\n{title}", *(f"  {name:30}{value:>9,}" for name, value in figures.items()), ""]))


def _allow_files(wanted):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    main(prog_name="script/faults")
