"""A step in Redis's clock may disturb only the turns that are running at that moment."""

import sys
from unittest.mock import patch

import pytest

from spades.store.jobs.queues import QueuePart
from spades.store.keys import KEYS
from spades.worker import sweeper
from tests.faults import faults
from tests.faults.checks import violations
from tests.faults.run import Plan, carry_out
from tests.faults.setups import SteppingClock
from tests.support.app import agenda_of
from tests.support.client import BOT, HUMAN, ok, refused
from tests.support.processes import eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it preloads libfaketime")]
HOUR = 3600


@pytest.fixture
def setup(tmp_path):
    with SteppingClock(tmp_path) as setup:
        yield setup


@pytest.mark.parametrize(
    ("step", "sweep_seconds", "fresh_seconds"),
    [(HOUR, HOUR, 0), (HOUR, 0.5, HOUR), (-HOUR, HOUR, HOUR)],
    ids=["forward, found at a wake-up", "forward, found by a sweep", "back"],
)
def test_bots_in_new_games_answer(setup, make_app, run_worker, step, sweep_seconds, fresh_seconds):
    app = make_app(setup.url)
    with patch.multiple(sweeper, SWEEP_SECONDS=sweep_seconds, _FRESH_CLOCK_SECONDS=fresh_seconds):
        run_worker(app)
        before = app.create([BOT, HUMAN, BOT, BOT])
        eventually(lambda: before.table()["turn"] == 1)
        setup.set_clock_ahead(step)
        games = [app.create([BOT, HUMAN, BOT, BOT]) for _ in range(16)]
        eventually(lambda: all(game.table()["turn"] == 1 for game in games))


def test_an_hour_ahead_and_back_gives_later_turns_no_time(setup, make_app):
    app = make_app(setup.url)
    app.beat()
    for ahead in (HOUR, 0):
        setup.set_clock_ahead(ahead)
        app.beat(silence_ms=2000)
    game = app.create(turn_seconds=60)
    app.run_out(game)
    assert game.happenings()[2] == "turn_timed_out"


def test_a_rate_limit_lasts_a_minute_at_most(setup, make_app):
    app = make_app(setup.url, rate_limits=True, creates_per_minute=1)
    setup.set_clock_ahead(HOUR)
    ok(app.post("/v1/games"), 201)
    setup.set_clock_ahead(0)
    refused(answer := app.post("/v1/games"), 429, "rate_limited")
    assert int(answer.headers["Retry-After"]) <= 60


def test_a_master_whose_clock_is_behind_holds_up_no_other_masters_jobs(redis, make_app):
    app = make_app(redis.url)
    queues, agenda = app.store.queues, agenda_of(app, "urgent")
    now = queues.now(1)
    redis.client.zadd(KEYS[1].queue("urgent"), {"due": now})
    with patch.multiple(queues, now=[0, now].__getitem__, known_master=["behind", "right"].__getitem__):
        agenda.expect(QueuePart("urgent", 0), 1000)
        agenda.expect(QueuePart("urgent", 1), now)
        assert next(agenda.leases()).job_id == "due"


def test_in_the_harness_no_move_is_lost_and_no_other_turn_outlives_its_clock(tmp_path):
    plan = Plan(SteppingClock, [faults.step_the_clock], moves=150, clients=8, hands=1, apis=1, workers=1)
    assert violations(carry_out(plan, tmp_path).evidence) == []
