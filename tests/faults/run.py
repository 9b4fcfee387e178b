"""One run: start everything, play while the faults strike, let the games end, and gather the evidence."""

import json
import math
import secrets
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spades.server.settings import Settings
from tests.faults.checks import Evidence
from tests.faults.faults import NUISANCES, STEP_SECONDS, step_the_clock
from tests.faults.nuisances import METADATA
from tests.faults.plain_worker import PLAIN_WORKER
from tests.faults.players import Player
from tests.faults.receiver import Receiver
from tests.faults.replay import KEEP_SECONDS, owed_hooks
from tests.faults.socket_players import SocketPlayer
from tests.faults.stored import read_games
from tests.faults.tables import TABLES
from tests.support.processes import SPADES, Spades


@dataclass(frozen=True)
class Plan:
    setup: type
    # They strike in this order, spread evenly over the moves.
    faults: list
    moves: int
    clients: int
    apis: int = 3
    workers: int = 2
    tables: tuple = TABLES
    # A game has up to this many.
    hands: int = 3
    # None waits for every replica of a master.
    min_replicas: int | None = None
    # How long to wait for the next share of moves, for the last games to end, and for their webhooks.
    patience_seconds: int = 300
    # The `service` folder of another release, which every process starts on.
    release: Path | None = None
    # How long each careless or greedy caller keeps at it.
    nuisance_seconds: int = 12
    # How late a time-out may be, beyond a hand's longer first turn. A test sets no limit.
    latest_ms: float = math.inf


class Outcome(NamedTuple):
    evidence: Evidence
    # The clients' counts: acknowledged, on sockets, compressed, brief, brief updates, retried, recovered.
    counts: Counter
    # How many games were in play as each fault struck.
    games_at_once: list
    min_replicas: int


def carry_out(plan, folder, say=lambda line: None):
    with ExitStack() as stack:
        run = Run(plan, folder, stack)
        games_at_once = []
        for number, fault in enumerate(plan.faults, 1):
            # Every fault needs play to have resumed since the one before.
            share = plan.moves * number // (len(plan.faults) + 1)
            run.wait_for_moves(max(share, run.acknowledged() + plan.clients))
            run.setup.settle()
            games_at_once.append(sum(player.in_game for player in run.players))
            say(
                f"{fault.__name__} after {run.acknowledged():,} moves, with {games_at_once[-1]} games in play"
            )
            with nullcontext() if fault in (*NUISANCES, step_the_clock) else run.trouble():
                fault(run)
                run.setup.settle()
        run.wait_for_moves(max(plan.moves, run.acknowledged() + plan.clients))
        evidence = run.finish()
        counts = sum((player.ledger.counts for player in run.players), Counter())
        return Outcome(evidence, counts, games_at_once, run.min_replicas)


class Run:
    def __init__(self, plan, folder, stack):
        self._patience, self.nuisance_seconds = plan.patience_seconds, plan.nuisance_seconds
        self._latest_ms = plan.latest_ms
        self._across_releases = plan.release is not None
        self.setup = stack.enter_context(plan.setup(folder))
        self._receiver = stack.enter_context(Receiver())
        self.min_replicas = self.setup.replicas if plan.min_replicas is None else plan.min_replicas
        api_key = secrets.token_hex(16)
        settings = {
            "redis_min_replicas": self.min_replicas,
            "secret_key": secrets.token_hex(32),
            "keep_game_seconds": KEEP_SECONDS,
            "api_keys": f"backend:{api_key}",
            "allow_anonymous": "true",
            "webhook_url": f"backend:{self._receiver.url}",
            "webhook_secret": self._receiver.secret,
            "log_level": "warning",
            "max_queue_ms": Settings().max_queue_ms,
        }
        on = ["env", f"PYTHONPATH={plan.release}"] if plan.release else []

        def start(command, number, program):
            name = f"{command}-{number}"
            own = {"redis_url": self.setup.url_for(name), "program": on + program}
            return stack.enter_context(Spades(command, folder / name, **own, **settings))

        self.workers = [start("worker", number, PLAIN_WORKER) for number in range(plan.workers)]
        self.apis = [start("api", number, SPADES) for number in range(plan.apis)]
        # The times, in ms, between which no player could have moved.
        self._blackouts = []
        # And those of every fault of the service's or of Redis's own.
        self._troubles = []
        # And those for which Redis's clock was ahead.
        self._clock_ahead = []
        ports = [api.ready().port for api in self.apis]
        self._last_game, self._time_is_up = threading.Event(), threading.Event()
        # One client in four is a backend, whose games have webhooks. The others are anonymous.
        self.players = [
            (SocketPlayer if n % 2 else Player)(
                ports,
                api_key if n % 8 < 2 else None,
                # Each takes the tables in turn, from a different one.
                plan.tables[n % len(plan.tables) :] + plan.tables[: n % len(plan.tables)],
                plan.hands,
                self._last_game,
                self._time_is_up,
            )
            for n in range(plan.clients)
        ]
        stack.callback(self._time_is_up.set)
        for player in self.players:
            player.start()

    def blackout(self):
        return _timed(self._blackouts)

    def trouble(self, ahead_seconds=0):
        return _timed(self._troubles, ahead_seconds)

    def clock_ahead(self):
        return _timed(self._clock_ahead)

    def acknowledged(self):
        return sum(player.ledger.counts["acknowledged"] for player in self.players)

    def wait_for_moves(self, count):
        if not self._wait(lambda: self.acknowledged() >= count):
            raise TimeoutError(f"play has stalled at {self.acknowledged()} moves")

    def finish(self):
        """Whatever has not happened by the end of each wait is for the checks to report."""
        self._last_game.set()
        self._wait(lambda: not any(player.is_alive() for player in self.players))
        self._time_is_up.set()
        for player in self.players:
            player.join()
        self.setup.settle()
        twice = {game_id for player in self.players for game_id in player.ledger.came_back_twice}
        games = read_games(self.setup)
        stored = {
            game_id: game._replace(came_back_twice=game_id in twice)
            for game_id, game in games.items()
            if not _is_a_nuisances(game)
        }
        owed = {hook for game in stored.values() for hook in owed_hooks(game, self._across_releases)}
        self._wait(lambda: owed.issubset(self._receiver.accepted))
        ledgers = [player.ledger for player in self.players]
        return Evidence(
            {game_id: moves for ledger in ledgers for game_id, moves in ledger.moves.items()},
            stored,
            frozenset(self._receiver.accepted),
            [surprise for ledger in ledgers for surprise in ledger.surprises],
            self._across_releases,
            self._blackouts,
            self._troubles,
            [each for ledger in ledgers for each in self._by_redis_clock(ledger.failures)],
            [game for game in games.values() if _is_a_nuisances(game)],
            self._latest_ms,
        )

    def _by_redis_clock(self, failures):
        """Clients time their failed calls by this machine's clock, and games are dated by Redis's."""
        for path, start, end in failures:
            if any(began < end and start < ended for began, ended in self._clock_ahead):
                yield path, start + 1000 * STEP_SECONDS, end + 1000 * STEP_SECONDS
            if not any(began < start and end < ended for began, ended in self._clock_ahead):
                yield path, start, end

    def _wait(self, check):
        deadline = time.monotonic() + self._patience
        while not (done := check()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return done


@contextmanager
def _timed(spans, ahead_seconds=0):
    began = 1000 * (time.time() + ahead_seconds)
    yield
    spans.append((began, 1000 * (time.time() + ahead_seconds)))


def _is_a_nuisances(game):
    return json.loads(game.table.setup.metadata or "{}") == METADATA
