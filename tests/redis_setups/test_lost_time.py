"""A clock does not run while its player can't move, on real processes."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from spades.store.health.uptime import SILENCE_MS
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Clock
from spades.table.clocks.turn_clock import SCORE_SCREEN_MS
from tests.faults.plain_worker import PLAIN_WORKER
from tests.support.app import App, queue_of
from tests.support.client import Client, refused
from tests.support.processes import Spades, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def site(redis, tmp_path):
    with ExitStack() as stack:
        api = stack.enter_context(Spades("api", tmp_path / "api", redis_url=redis.url))
        worker = stack.enter_context(
            Spades("worker", tmp_path / "worker", program=PLAIN_WORKER, redis_url=redis.url)
        )
        # It looks in on the games, and sends no beat.
        inside, http = stack.enter_context(App(redis.url)), stack.enter_context(Client(api.ready().url))
        eventually(lambda: redis.client.get(KEYS[0].uptime))
        yield SimpleNamespace(api=api, worker=worker, inside=inside, http=http, redis=redis)


def reach_the_deadlines(site):
    """Deals games whose deadlines fall a moment later, as if the service had been up ever since."""
    site.redis.client.set(KEYS[0].uptime, site.redis.client.get(KEYS[0].uptime).split()[0])
    with App(site.redis.url, clock=Clock(ahead_ms=500 - 3_600_000 - SCORE_SCREEN_MS)) as earlier:
        site.games = [earlier.create(turn_seconds=3600) for _ in range(12)]
    for game in site.games:
        game.client = site.http
        site.inside.store.games.load(game.id)


def outlast_the_deadlines(site, with_worker):
    def due_at(game):
        return site.redis.client.zscore(
            KEYS[partition_of(game.id)].queue(queue_of(site.inside, game).queue), game.id
        )

    late = site.inside.store.games.now(site.games[0].id) + 500 + SILENCE_MS
    eventually(lambda: site.inside.store.games.now(site.games[0].id) > late)
    # The worker has come back to each game since its deadline, and has put it off.
    eventually(lambda: not with_worker or all(due_at(game) > late for game in site.games))


def assert_all_get_more_time(site):
    for game in site.games:
        later = eventually(lambda game=game: game.get("/events?after=2").json().get("events"))
        assert later[0]["type"] == "clock_extended"


@pytest.mark.parametrize("stopped", ["the API", "the API and the worker", "everything"])
def test_no_turn_times_out_for_an_outage(site, stopped):
    site.api.kill()
    if stopped != "the API":
        site.worker.kill()
    reach_the_deadlines(site)
    if stopped == "everything":
        site.redis.stop()
        site.redis.start()
    outlast_the_deadlines(site, with_worker=stopped == "the API")
    if stopped != "the API":
        site.worker.start()
    site.api.start()
    assert_all_get_more_time(site)


def test_a_bid_that_a_full_redis_refused_is_not_timed_out(site):
    site.worker.kill()
    site.api.kill()
    reach_the_deadlines(site)
    site.redis.client.config_set("maxmemory", 1)
    site.worker.start()
    site.api.start()
    eventually(lambda: site.games[0].get("").is_success)
    refused(site.games[0].post("/bids", {"bid": 3}), 503, "store_unavailable")
    outlast_the_deadlines(site, with_worker=True)
    site.redis.client.config_set("maxmemory", 0)
    assert_all_get_more_time(site)
