"""Plays `expert` against that of another checkout: python -m bench.bots.release FOLDER

\b
  git worktree add /tmp/spades-1.0 ce173b6
  python -m bench.bots.release /tmp/spades-1.0 --games 240

The other runs in a process of its own, so its CPU time is not in the table.
"""

import os
import subprocess
import sys
from dataclasses import fields
from functools import partial
from pathlib import Path

import click
import msgspec

from spades.bots.arena.match import Player
from spades.bots.arena.report import Side, play_and_report
from spades.bots.expert.search import choose
from spades.rules.moves import Bid, Play
from spades.rules.options import Rules

# It reads a position a line, ignoring the fields that it doesn't know, and writes its move.
SERVE = """
import sys, msgspec
from spades.bots.expert.search import choose
from spades.bots.position import Position
for line in sys.stdin:
    move = choose(msgspec.json.decode(line, type=Position), float("inf"))
    print(msgspec.json.encode(move).decode(), flush=True)
"""


def ask(process, position):
    told = {field.name: getattr(position, field.name) for field in fields(position)}
    process.stdin.write(msgspec.json.encode(told) + b"\n")
    process.stdin.flush()
    if not (answer := process.stdout.readline()):
        raise click.ClickException("the other checkout's expert has stopped.")
    return msgspec.json.decode(answer, type=Bid if position.action == "bid" else Play)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--games", default=240, show_default=True, type=click.IntRange(min=4))
@click.option("--seed", default="0", show_default=True)
def main(folder, games, seed):
    if not (folder / "service/spades").is_dir():
        raise click.BadParameter("this is no checkout of spades-service.", param_hint="FOLDER")
    environment = os.environ | {"PYTHONPATH": str(folder / "service")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVE], cwd=folder, env=environment, **pipes) as process:
        ours = Player(partial(choose, deadline=float("inf")), "expert")
        theirs = Player(partial(ask, process), "expert")
        play_and_report(
            Side("this expert", (ours, ours)), Side(folder.name, (theirs, theirs)), Rules(), games, seed
        )


if __name__ == "__main__":
    main()
