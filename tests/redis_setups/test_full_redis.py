"""A Redis that has reached maxmemory."""

import queue

import pytest

from tests.faults.setups import Standalone
from tests.redis_setups.service import service, turn_comes_back
from tests.support.client import BOT, HUMAN, OPEN, ok, refused
from tests.support.processes import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def setup(tmp_path):
    with Standalone(tmp_path) as setup:
        yield setup


@pytest.fixture
def redis(setup):
    return setup.nodes[0].client


@pytest.fixture(params=["on", "off"], ids=["with rate limits", "without"])
def client(setup, request):
    settings = {"rate_limits": request.param, "api_keys": "app:key", "allow_anonymous": "true"}
    with service(setup.url, **settings) as client:
        yield client


def contents(redis):
    """Less what is noted of the refusals themselves."""
    return {
        key: redis.dump(key) for key in redis.scan_iter() if b":rate:" not in key and b":hindered:" not in key
    }


def test_every_change_gets_503_and_damages_nothing(client, redis):
    game, lobby = client.create(), client.create([HUMAN, OPEN, OPEN, OPEN])
    before = contents(redis)
    redis.config_set("maxmemory", 1)
    for response in (
        client.post("/v1/games"),
        client.post("/v1/join", {"invite_code": lobby.invite_code}),
        client.post("/v1/quick-match"),
        game.post("/bids", {"bid": 3}, key="bid"),
    ):
        assert "full" in refused(response, 503, "store_unavailable")["detail"]
    assert contents(redis) == before
    redis.config_set("maxmemory", 0)
    assert "Idempotent-Replayed" not in (retried := game.post("/bids", {"bid": 3}, key="bid")).headers
    assert ok(retried)["seats"][0]["bid"] == 3


def test_games_can_still_be_read_and_watched(client, redis):
    game = client.create()
    view = game.step(key="bid")
    redis.config_set("maxmemory", 1)
    ok(client.get("/readyz"))
    assert game.view()["version"] == game.events()[-1]["version"] == view["version"]
    ok(game.get("/record"))
    with client.stream(game.path + "/stream", game.spectator) as updates:
        assert next(updates)["id"] == view["version"]


def test_an_operator_can_still_list_games_and_delete_them(client, redis):
    client.create(token="key")
    ok(client.post("/v1/quick-match", token="key"), 201)
    redis.config_set("maxmemory", 1)
    games = ok(client.get("/v1/games", "key"))["games"]
    assert len(games) == 2
    for game in games:
        ok(client.call("DELETE", f"/v1/games/{game['id']}", token="key"), 204)
    (pointer,) = redis.keys("*:pointer:*")  # the pool's, which lapses by itself
    assert redis.ttl(pointer) > 0
    assert {redis.get(key) for key in contents(redis) if key != pointer} == {b"0"}  # the counts of games


def test_games_still_expire_and_bots_go_on_once_there_is_room(setup, redis):
    with service(setup.url, keep_lobby_seconds=1) as client:
        lobby, game = client.create([HUMAN, OPEN, OPEN, OPEN]), client.create([HUMAN, BOT, BOT, BOT])
        version = game.step()["version"]
        redis.config_set("maxmemory", 1)
        with service(setup.url, with_worker=True):
            eventually(lambda: not redis.keys(f"*{lobby.id}"))
            assert game.table()["version"] == version
            redis.config_set("maxmemory", 0)
            assert turn_comes_back(game, version)["status"] == "playing"


def test_a_subscription_that_a_full_redis_refused_is_made_again_of_the_kind_that_scripts_send(
    setup, make_app
):
    redis = setup.nodes[0]
    app, heard = make_app(setup.url), queue.Queue()
    game = app.create()
    redis.client.config_set("maxmemory", 1)
    app.store.channels.listen(game.id, heard.put)
    heard.get(timeout=PATIENCE_SECONDS)
    redis.client.config_set("maxmemory", 0)
    eventually(lambda: redis.client.pubsub_shardchannels(f"*{game.id}"))
    ok(game.post("/signals", {"code": "hi"}), 204)
    assert next(filter(None, iter(lambda: heard.get(timeout=PATIENCE_SECONDS), ""))).code == "hi"
    assert "cmdstat_subscribe" not in redis.client.info("commandstats")
