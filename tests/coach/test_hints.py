"""An expert's hint on its way through a worker. The search itself is in test_judging.py."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from spades.table.coaching.findings import Tip
from spades.usecases.coaching import hints
from tests.api.test_limits import new_address
from tests.support.client import ok, refused, wrong_fields
from tests.support.coach import WHY
from tests.support.processes import PATIENCE_SECONDS

HINT = "/hint?level=expert"
TIP = Tip({"bid": 13}, WHY)


@pytest.fixture
def no_patience(monkeypatch):
    monkeypatch.setattr("spades.usecases.coaching.hints.EXPERT_SECONDS", 0.01)


def test_a_worker_gives_the_hint_and_searches_once_for_a_position(
    redis, make_app, run_worker, patient_waits, monkeypatch
):
    asked = []
    monkeypatch.setattr("spades.worker.coach.advise", lambda position: asked.append(position) or TIP)
    app = make_app(redis.url)
    run_worker(app)
    game = app.create()
    english, french = (ok(game.get(HINT, headers={"Accept-Language": each})) for each in ("en", "fr"))
    assert english == {
        "bid": 13,
        "level": "expert",
        "reason": "On average, trumping with the king of spades makes your contract in about 91% of deals; "
        "discarding the queen of diamonds, in 62%.",
    }
    assert french["reason"].startswith("En moyenne, couper avec le roi de pique fait réussir")
    game.step()
    assert ok(game.get(HINT, 1))["level"] == "expert"
    assert [position.seat for position in asked] == [0, 1]


def test_with_no_worker_normal_answers_and_says_so(app, no_patience):
    game = app.create()
    plain = ok(game.get("/hint"))
    assert "level" not in plain
    assert ok(game.get(HINT)) == ok(game.get("/hint?level=normal")) == plain | {"level": "normal"}


def test_normal_answers_when_redis_is_full_or_the_replica_is_stopping(redis, make_app, patient_waits):
    app = make_app(redis.url)
    game = app.create()
    redis.client.config_set("maxmemory", 1)
    assert ok(game.get(HINT))["level"] == "normal"
    redis.client.config_set("maxmemory", 0)
    app.flask.extensions["spades"].live.drain()
    assert ok(game.get(HINT))["level"] == "normal"


def test_an_answer_is_only_for_the_position_that_it_was_found_in(app, patient_waits):
    game = app.create()

    def advise_too_late(_position):
        game.step()
        return TIP

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(game.get, HINT)
        patient_waits.get(timeout=PATIENCE_SECONDS)
        hints.answer_next(app.tables, game.id, "hints", advise_too_late)
        refused(waiting.result(), 409, "not_your_turn")
    # Nobody has asked about seat 1's position.
    assert not hints.answer_next(app.tables, game.id, "hints", pytest.fail)


def test_it_is_refused_where_any_hint_is_and_is_rate_limited(app, make_app, no_patience):
    refused(app.create(assistance=False).get(HINT), 403, "forbidden")
    game = make_app(rate_limits=True, address=new_address(), requests_per_minute=2).create()
    assert wrong_fields(game.get("/hint?level=easy")) == {"level"}
    refused(game.get(HINT, 1), 409, "not_your_turn")
    assert [game.get(tail).status_code for tail in (HINT, HINT, "/hint")] == [200, 429, 200]
