from spades.store import client, uptime
from spades.store.keys import KEYS
from tests.support.client import refused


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
    monkeypatch.setattr(uptime, "milliseconds", lambda _: 9500)
    app.beat()
    assert app.store.uptime.history(game.id) == (9500, [])
    monkeypatch.setattr(uptime, "milliseconds", lambda _: 9200)
    app.beat()
    assert app.store.uptime.history(game.id) == (9500, [])


def test_a_time_out_is_never_dated_before_its_deadline(redis, make_app, monkeypatch):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    app.let_pass(game, 3610)
    before, now = game.table()["version"], app.store.games.now(game.id)
    readings = iter([now])
    with monkeypatch.context() as patched:
        patched.setattr(app.store.games, "now", lambda _: next(readings, now - 3_000_000))
        app.attend(game)
    assert game.table()["version"] == before
    app.attend(game)
    assert game.table()["version"] > before


def test_a_move_that_redis_refused_makes_an_outage_however_short(redis, make_app):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    app.beat()
    redis.client.config_set("maxmemory", 1)
    refused(game.post("/bids", {"bid": 3}), 503, "store_unavailable")
    redis.client.config_set("maxmemory", 0)
    app.beat()
    assert len(app.store.uptime.history(game.id).outages) == 1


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


def test_trouble_outlasts_a_beat_that_fails(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    app.beat()
    app.store.uptime.report_trouble()
    redis.client.config_set("maxmemory", 1)
    app.beat()
    redis.client.config_set("maxmemory", 0)
    app.beat()
    assert len(app.store.uptime.history(game.id).outages) == 1
