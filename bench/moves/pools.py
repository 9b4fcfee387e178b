import statistics
import tempfile
import time

from bench.moves.meter import ratio
from spades.monitoring import logs
from spades.store.formats.pools import pool_name
from spades.store.ids import new_game_id
from spades.table.seat import Seat
from spades.table.table import Change, Setup, Table
from tests.support.app import App
from tests.support.client import ok
from tests.support.processes import RedisServer

ROUNDS, SEARCHES = 11, 30


async def pools():
    """Time for a quick match with 10,000 lobbies in its pool, against ten. The app runs in this process."""
    logs.configure("warning")
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis, App(redis.url) as app:
        _fill(app, "many", 10_000)
        many, few = [], []
        for number in range(ROUNDS):
            _fill(app, f"few {number}", 10)
            many.append(_search(app, "many"))
            few.append(_search(app, f"few {number}"))
    return ratio(many, few) | {"ms": statistics.median(many), "against_ms": statistics.median(few)}


def _fill(app, label, count):
    """Searches alone would fill one lobby before they opened the next."""
    setup, seats = Setup(turn_seconds=60), (Seat("human", "Waiting"), *[Seat("open")] * 3)
    for _ in range(count):
        table = Table(
            new_game_id(),
            setup,
            seats,
            "seed",
            int(1000 * time.time()),
            pool=pool_name(setup, None, label, False),
        )
        app.tables.change(
            table.id, lambda opened, _: Change(opened), or_open=lambda _, table=table: Change(table)
        )


def _search(app, label):
    started = time.perf_counter()
    for _ in range(SEARCHES):
        assert ok(app.http.post("/v1/quick-match", json={"pool": label}), 201)["seat"] > 0
    return 1000 * (time.perf_counter() - started) / SEARCHES
