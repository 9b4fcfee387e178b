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
    assert (len(outages), outages[0], outages[-2:]) == (50, (20, 25), [(500, 505), (9000, last_beat)])


def test_a_move_that_redis_refused_makes_an_outage_however_short(redis, make_app):
    app = make_app(redis.url)
    game = app.create(turn_seconds=3600)
    app.beat()
    redis.client.config_set("maxmemory", 1)
    refused(game.post("/bids", {"bid": 3}), 503, "store_unavailable")
    redis.client.config_set("maxmemory", 0)
    app.beat()
    assert len(app.store.uptime.history(game.id).outages) == 1
