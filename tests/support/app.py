"""The app in the test's own process, on a real Redis. No worker runs: a test attends to a game itself."""

import threading
import uuid
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from spades.bots import normal
from spades.server import wiring
from spades.server.settings import Settings
from spades.store.ids import partition_of
from spades.store.jobs.queues import QueuePart
from spades.store.redis import nodes
from spades.store.redis.client import Clock
from spades.table.jobs.follow_ups import next_due
from spades.usecases.play import due
from spades.usecases.play.due import NothingDue
from spades.worker.agenda import Agenda
from spades.worker.sweeper import Sweeper
from spades.worker.worker import Worker
from tests.support.client import Client
from tests.support.processes import PATIENCE_SECONDS

NEVER_MS = 10**15


def unique():
    return uuid.uuid4().hex


class App(Client):
    """It has two API keys of its own, `key` and `other_key`."""

    def __init__(self, redis_url, address="127.0.0.1", clock=None, **settings):
        self.key_name, self.key, self.other_key = unique(), unique(), unique()
        defaults = {
            "api_keys": f"{self.key_name}:{self.key},{unique()}:{self.other_key}",
            "allow_anonymous": True,
            "rate_limits": False,
        }
        self.settings = chosen = Settings(
            redis_url=redis_url, **{k: v for k, v in (defaults | settings).items() if v is not None}
        )
        self.clock = clock or Clock()
        self.store = wiring.build_store(chosen, chosen.redis_url, self.clock)
        self.flask = wiring.build_app(chosen, self.store)
        self.tables = self.flask.extensions["spades"].tables
        self.feeds = self.tables.feeds
        super().__init__(app=self.flask, address=address)

    def beat(self, silence_ms=NEVER_MS):
        """As a real API process does twice a second. A test's own pauses are no outage."""
        for shard in self.store.shards():
            self.store.uptime.send_heartbeat(shard, silence_ms)

    def attend(self, game):
        """Does what a worker would. False if the game is gone, or waits only for a person."""
        self.beat()
        try:
            due.attend(self.tables, game.id, lambda _, position: normal.advise(position).move)
        except NothingDue:
            return False
        return True

    def run_out(self, game):
        """Lets the time pass until the next thing is due, and does it. Gives the table."""
        table, now = self.store.games.load(game.id).snapshot.table, self.store.games.now(game.id)
        # A little more, since this process knows Redis's time only to a millisecond or so.
        self.let_pass(max(next_due(table).at - now, 0) / 1000 + 1)
        self.attend(game)
        return game.table()

    def let_pass(self, seconds):
        """Sets the clock ahead, so that no test has to wait for a time, or to hurry before it."""
        self.clock.ahead_ms += int(1000 * seconds)

    def __exit__(self, *_):
        super().__exit__()
        self.store.close()


def queue_of(app, game):
    """Where the game's next job waits."""
    return QueuePart(next_due(app.store.games.load(game.id).snapshot.table).queue, partition_of(game.id))


def job_kinds(settings, store):
    """Without the seconds that it takes to load the expert's search."""
    with patch("spades.bots.roster.Roster.warm_up"):
        return wiring.build_job_kinds(settings, store)


def agenda_of(app, queue):
    """That of a worker that has just looked at every queue. Its leases never run out."""
    (kind,) = (kind for kind in job_kinds(app.settings, app.store) if queue in kind.queues)
    agenda = Agenda(app.store.queues, kind._replace(lease_ms=10**10))
    Sweeper(app.store, dict.fromkeys(kind.queues, agenda)).sweep()
    return agenda


@contextmanager
def working(settings, *more_kinds, lease_ms=None, clock=None):
    """Runs a worker in this process."""
    store = wiring.build_store(settings, settings.redis_url, clock)
    kinds = [*job_kinds(settings, store), *more_kinds]
    worker = Worker(store, [kind._replace(lease_ms=lease_ms or kind.lease_ms) for kind in kinds])
    thread = threading.Thread(target=worker.run, daemon=True)
    thread.start()
    try:
        yield worker
    finally:
        worker.stop()
        thread.join()
        store.close()


@pytest.fixture(scope="module")
def patient_store():
    """A Redis that a busy machine holds up is no outage."""
    with patch.multiple(nodes, TIMEOUT_SECONDS=PATIENCE_SECONDS, _DISCOVERY_TIMEOUT_SECONDS=PATIENCE_SECONDS):
        yield


@pytest.fixture(scope="session")
def shared_clock():
    """That of all the apps on the shared Redis."""
    return Clock()


@pytest.fixture(scope="module")
def app(shared_redis, shared_clock, patient_store):
    with App(shared_redis.url, clock=shared_clock) as app:
        yield app


@pytest.fixture
def make_app(shared_redis, shared_clock, patient_store):
    """Apps on one Redis have one clock, unless they are given their own."""
    clocks = defaultdict(Clock, {shared_redis.url: shared_clock})
    with ExitStack() as stack:
        yield lambda url=shared_redis.url, **settings: stack.enter_context(
            App(url, **{"clock": clocks[url]} | settings)
        )


@pytest.fixture
def run_worker(make_app):
    """Its leases never run out, however slow the machine."""
    with ExitStack() as stack:
        yield lambda app, *kinds: stack.enter_context(
            working(app.settings, *kinds, lease_ms=3_600_000, clock=app.clock)
        )
