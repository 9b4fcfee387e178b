import statistics
import tempfile
import time
from pathlib import Path

from bench.moves.meter import ratio
from spades.monitoring import logs
from spades.table.lobby.matching import Searcher
from spades.table.seat import Open, Person
from spades.table.setup import Setup
from spades.table.table import Change, Table
from spades.usecases.seating.matchmaking import QuickMatch, pool_of
from tests.support.app import App
from tests.support.client import ok
from tests.support.processes import RedisCluster, RedisServer

ROUNDS, SEARCHES = 11, 30


async def pools():
    """Time for a quick match with 10,000 lobbies in its pool, against ten. The app runs in this process."""
    logs.configure("warning")
    return {"standalone": _on(RedisServer), "cluster": _on(RedisCluster)}


def _on(kind):
    with tempfile.TemporaryDirectory() as folder, kind(Path(folder)) as redis, App(redis.url) as app:
        _fill(app, "many", 10_000)
        many, few = [], []
        for number in range(ROUNDS):
            _fill(app, f"few {number}", 10)
            many.append(_search(app, "many"))
            few.append(_search(app, f"few {number}"))
    return ratio(many, few) | {"ms": statistics.median(many), "against_ms": statistics.median(few)}


def _fill(app, label, count):
    """Searches alone would fill one lobby before they opened the next."""
    setup, seats = Setup(turn_seconds=60, pool_label=label), (Person("Waiting"), *[Open()] * 3)
    pool = pool_of(QuickMatch(Searcher(Person()), setup))
    for _ in range(count):
        table = Table(
            app.store.pools.new_game_id(pool), setup, seats, "seed", int(1000 * time.time()), pool=pool
        )
        app.tables.change(
            table.id, lambda opened, _: Change(opened), or_open=lambda _, table=table: Change(table)
        )


def _search(app, label):
    started = time.perf_counter()
    for _ in range(SEARCHES):
        assert ok(app.http.post("/v1/quick-match", json={"pool": label}), 201)["seat"] > 0
    return 1000 * (time.perf_counter() - started) / SEARCHES
