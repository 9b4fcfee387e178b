import itertools
import threading
import time
from types import SimpleNamespace

import pytest

from spades.store.keys import KEYS
from spades.store.redis import client
from spades.store.redis.pipeline import Pipeline
from tests.support.client import refused
from tests.support.processes import eventually


def test_a_silence_is_one_outage_and_only_the_newest_are_kept(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    redis.client.set(
        KEYS[0].uptime, " ".join(map(str, [9000, *(n + k for n in range(500, 0, -10) for k in (0, 5))]))
    )
    app.beat(silence_ms=2000)
    app.beat(silence_ms=-1)
    last_beat, outages = app.store.uptime.history(game.id)
    assert (len(outages), outages[0], outages[-2], outages[-1].start) == (50, (20, 25), (500, 505), 9000)
    assert outages[-1].end >= last_beat > 9000


def test_a_beat_that_arrives_late_vouches_only_for_when_it_was_sent(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game = app.create()
    redis.client.set(KEYS[0].uptime, 9000)
    for sent in (9500, 9200):
        monkeypatch.setattr(client.Client, "set_clock", lambda *_, sent=sent: sent)
        app.beat()
        assert app.store.uptime.history(game.id) == (9500, [])


def test_a_time_out_is_never_dated_before_its_deadline(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    app.let_pass(3610)
    before, now = game.table()["version"], app.store.games.now(game.id)
    readings = iter([now])
    with monkeypatch.context() as patched:
        patched.setattr(app.store.games, "now", lambda _: next(readings, now - 3_000_000))
        app.attend(game)
    assert game.table()["version"] == before
    app.attend(game)
    assert game.table()["version"] > before


def first_event_at_the_deadline(app, game):
    version = game.table()["version"]
    app.run_out(game)
    return game.happenings()[version]


@pytest.mark.parametrize(
    ("who", "event"), [(0, "clock_extended"), ("key", "clock_extended"), (1, "turn_timed_out")]
)
def test_a_move_that_redis_refused_gives_time_back_to_its_own_clock_alone(redis, make_app, who, event):
    app = make_app(redis.url)
    game, strangers = (app.create(token=app.key, turn_seconds=3600) for _ in range(2))
    redis.client.config_set("maxmemory", 1)
    seat, token = (0, app.key) if who == "key" else (who, game.tokens[who])
    answer = app.call("PUT", f"{game.path}/autopilot?seat={seat}", {"enabled": True}, token)
    refused(answer, 503, "store_unavailable")
    redis.client.config_set("maxmemory", 0)
    eventually(lambda: redis.client.keys("*:hindered:*"))
    assert first_event_at_the_deadline(app, strangers) == "turn_timed_out"
    assert first_event_at_the_deadline(app, game) == event


def test_failures_are_one_hindrance_and_outlast_a_redis_that_is_away(redis, make_app):
    app = make_app(redis.url)
    game, hindrances = app.create(), app.store.hindrances
    redis.stop()
    hindrances.note(game.id, "nonce", 20, is_own_doing=True)
    hindrances.note("0" * 20, "nonce", 0, is_own_doing=False)
    redis.start()
    (first,) = eventually(lambda: hindrances.of(game.id, ["nonce", "other"]))
    assert first.end - first.start == pytest.approx(20_000, abs=2)
    hindrances.note(
        game.id, "nonce", 25 + (app.store.games.now(game.id) - first.end) / 1000, is_own_doing=False
    )
    (both,) = eventually(lambda: (found := hindrances.of(game.id, ["nonce"])) != [first] and found)
    assert (both.start <= first.start, both.end >= first.end, both.is_own_doing) == (True, True, True)
    assert len(redis.client.keys("*:hindered:*")) == 1


def test_a_hindrance_that_was_slow_to_be_written_is_dated_when_it_happened(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game, send, queued = app.create(), Pipeline.send, []

    def send_an_hour_later(pipeline, commands):
        if threading.current_thread().name == "hindrances":
            queued.append(3600)
        return send(pipeline, commands)

    monkeypatch.setattr(Pipeline, "send", send_an_hour_later)
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(queued), sleep=time.sleep)
    monkeypatch.setattr("spades.store.health.hindrances.time", clock)
    app.store.hindrances.note(game.id, "nonce", 0, is_own_doing=False)
    (found,) = eventually(lambda: app.store.hindrances.of(game.id, ["nonce"]))
    assert found.end == pytest.approx(1000 * (time.time() - 3600), abs=600_000)


def test_a_slow_write_of_hindrances_that_fails_is_followed_by_a_pause(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game, send, steps = app.create(), Pipeline.send, []

    def fail_once(pipeline, commands):
        if threading.current_thread().name == "hindrances":
            steps.append("write")
            if steps == ["write"]:
                raise ConnectionRefusedError
        return send(pipeline, commands)

    monkeypatch.setattr(Pipeline, "send", fail_once)
    # A second passes at each look, so every write is slow.
    clock = SimpleNamespace(monotonic=itertools.count().__next__, sleep=lambda _: steps.append("pause"))
    monkeypatch.setattr("spades.store.health.hindrances.time", clock)
    app.store.hindrances.note(game.id, "nonce", 0, is_own_doing=False)
    eventually(lambda: redis.client.keys("*:hindered:*"))
    assert steps == ["write", "pause", "write"]


def test_a_hindrance_is_not_written_behind_the_requests_that_queue(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game, nodes = app.create(), app.store.games._client.nodes
    monkeypatch.setattr(nodes.pipeline(nodes.master_of(0)), "_is_busy", True)
    app.store.hindrances.note(game.id, "nonce", 0, is_own_doing=False)
    assert eventually(lambda: redis.client.keys("*:hindered:*"))


def test_nobody_is_covered_the_moment_that_the_service_is_back(redis, make_app):
    app = make_app(redis.url)
    game = app.create(cover_after_seconds=3600)
    app.let_pass(7200)
    redis.client.set(KEYS[0].uptime, app.store.games.now(game.id) - 7_000_000)
    refused(game.post("/seats/0/cover", seat=1), 409, "too_early")
    app.beat(silence_ms=2000)
    refused(game.post("/seats/0/cover", seat=1), 409, "too_early")


def test_unacknowledged_beats_are_a_silence_and_no_outage_beside_a_healthy_api(redis, make_app, monkeypatch):
    monkeypatch.setattr(client, "_REPLICA_WAIT_MS", 1)
    healthy, astray = make_app(redis.url), make_app(redis.url, redis_min_replicas=1)
    game = healthy.create()
    astray.beat()
    redis.client.set(KEYS[0].uptime, 9000)
    astray.beat()
    assert healthy.store.uptime.history(game.id) == (9000, [])
    for app in (healthy, astray, healthy, astray):
        app.beat()
    assert healthy.store.uptime.history(game.id).outages == []
