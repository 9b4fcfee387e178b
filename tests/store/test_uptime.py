import time

import pytest

from spades.store.keys import KEYS
from spades.store.redis import client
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
    app.beat()
    assert first_event_at_the_deadline(app, strangers) == "turn_timed_out"
    assert first_event_at_the_deadline(app, game) == event


def test_a_failed_call_earns_one_extension(redis, make_app):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    app.let_pass(10)
    app.store.failed_calls.note(game.id, game.tokens[0].split(".")[2], is_flooding=False)
    app.beat()
    events = [first_event_at_the_deadline(app, game) for _ in range(2)]
    assert events == ["clock_extended", "turn_timed_out"]


def test_a_flag_that_is_written_late_earns_a_later_turn_nothing(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    with monkeypatch.context() as before_the_turn:
        an_hour_ago = time.monotonic() - 3600
        before_the_turn.setattr(time, "monotonic", lambda: an_hour_ago)
        app.store.failed_calls.note(game.id, game.tokens[0].split(".")[2], is_flooding=False)
    app.let_pass(10)
    app.beat()
    assert first_event_at_the_deadline(app, game) == "turn_timed_out"


def test_a_flag_outlasts_a_redis_that_is_away_is_written_once_and_expires(redis, make_app):
    app = make_app(redis.url)
    game, failed_calls = app.create(), app.store.failed_calls
    redis.stop()
    failed_calls.note(game.id, "nonce", is_flooding=True)
    app.beat()
    redis.start()
    (flag,) = eventually(lambda: app.beat() or failed_calls.of(game.id, ["nonce", "other"]))
    app.let_pass(1)
    app.beat()
    assert (failed_calls.of(game.id, ["nonce"]), flag.was_flooding) == ([flag], True)
    assert [redis.client.pttl(key) > 0 for key in redis.client.keys("*:hindered:*")] == [True]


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


def test_a_heartbeat_and_its_flags_do_not_wait_behind_the_requests_that_queue(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game, nodes = app.create(), app.store.games._client.nodes
    monkeypatch.setattr(nodes.pipeline(nodes.master_of(0)), "_is_busy", True)
    app.store.failed_calls.note(game.id, "nonce", is_flooding=False)
    app.beat()
    assert redis.client.exists(KEYS[0].uptime) and redis.client.keys("*:hindered:*")
