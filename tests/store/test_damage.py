"""One record that can't be read stops nothing else."""

import pytest
from prometheus_client import REGISTRY

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.usecases.games import deleting
from tests.support.app import queue_of
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, person, refused
from tests.support.processes import eventually
from tests.support.receiver import SECRET, Receiver

SPOILS = {
    "truncated": lambda record: record[: len(record) // 2],
    "cut in its commit id": lambda record: record[:5],
    "empty": lambda _: b"",
    "of another shape": lambda record: record[:13] + b"\x81\xa2id\x01",
    "newer": lambda record: b"\x63" + record[1:],
}


@pytest.fixture
def app(redis, make_app):
    return make_app(redis.url, webhook_url="http://127.0.0.1:9/", webhook_secret=SECRET)


@pytest.fixture(params=SPOILS)
def spoil(request, redis, app):
    def spoil(game):
        key = KEYS[partition_of(game.id)].game(game.id)
        redis.client.set(key, SPOILS[request.param](redis.client.get(key)))
        app.store.games._recent.clear()

    spoil.cause = "newer_format" if request.param == "newer" else "damaged"
    return spoil


def count(cause):
    return REGISTRY.get_sample_value("spades_unreadable_records_total", {"cause": cause}) or 0


def test_lists_skip_it_log_its_id_and_count_it(app, spoil, capfd):
    sound, spoilt = (app.create([OPEN] * 4, app.key, visibility="public") for _ in range(2))
    spoil(spoilt)
    capfd.readouterr()
    before = count(spoil.cause)
    for token in (None, app.key):
        assert [table["id"] for table in ok(app.get("/v1/games", token))["games"]] == [sound.id]
    assert count(spoil.cause) == before + 2
    assert "".join(capfd.readouterr()).count(spoilt.id) == 1
    refused(spoilt.get("", app.key), 503, "store_unavailable")


def test_its_key_and_no_other_can_delete_it_and_is_told_by_webhook(app, spoil, redis):
    game = app.create([person("ana"), BOT, BOT, BOT], app.key)
    spoil(game)
    refused(app.call("DELETE", game.path, token=app.other_key), 404, "not_found")
    refused(app.call("DELETE", game.path, token=game.tokens[0]), 503, "store_unavailable")
    ok(app.call("DELETE", game.path, token=app.key), 204)
    assert redis.client.keys(f"*{game.id}") + redis.client.keys("*:index") == []
    assert any(
        b"game_deleted" in each and app.key_name.encode() in each
        for each in redis.client.mget(redis.client.keys("*:notice:*"))
    )


def test_the_host_can_delete_a_damaged_game_and_the_operator_any(app, spoil):
    hosts, operators = app.create(), app.create()
    spoil(hosts)
    spoil(operators)
    assert (
        app.call("DELETE", hosts.path, token=hosts.host).status_code
        == {"damaged": 204, "newer_format": 503}[spoil.cause]
    )
    deleting.delete_any(app.tables, operators.id)
    refused(operators.get(""), 404, "not_found")


def test_an_erasure_goes_on_past_it_and_says_what_it_could_not_reach(app, spoil):
    games = [app.create([person("ana"), BOT, BOT, BOT], app.key) for _ in range(3)]
    spoil(games[1])
    erasure = {"path": "/v1/erasures", "body": {"external_id": "ana"}, "token": app.key, "key": "k"}
    assert games[1].id in refused(app.post(**erasure), 503, "store_unavailable")["detail"]
    assert not any("external_id" in game.table()["seats"][0] for game in games[::2])
    ok(app.call("DELETE", games[1].path, token=app.key), 204)
    again = app.post(**erasure)
    assert (again.status_code, "Idempotent-Replayed" in again.headers) == (200, False)


@pytest.mark.parametrize("kind", ["game", "pointer"])
def test_quick_match_moves_on_from_damage_in_its_pool(app, redis, kind):
    first = Game(app, ok(app.post("/v1/quick-match"), 201))
    (key,) = redis.client.keys(f"*:{kind}:*")
    redis.client.set(key, redis.client.get(key)[:5])
    second, third = (ok(app.post("/v1/quick-match"), 201)["game"]["id"] for _ in range(2))
    # With only its pointer damaged, the first table is still in the pool's list.
    assert (second == first.id, third) == (kind == "pointer", second)


@pytest.mark.parametrize(("kind", "tail"), [("log", "/events"), ("hands", "/record"), ("hands", "/hands/1")])
@pytest.mark.parametrize("length", [0, 7])
def test_damaged_history_gets_503_and_the_game_goes_on(app, redis, kind, tail, length):
    game = app.create(rules={"max_hands": 2 if kind == "log" else 1})
    game.step() if kind == "log" else game.play_out()
    (key,) = redis.client.keys(f"*:{kind}:*")
    redis.client.lset(key, 0, redis.client.lindex(key, 0)[:length])
    assert "damaged" in refused(game.get(tail), 503, "store_unavailable")["detail"]
    ok(game.get("/view"))


def test_a_stream_on_a_lost_log_ends_rather_than_spins(app, redis):
    game = app.create()
    redis.client.delete(KEYS[partition_of(game.id)].log(game.id))
    with app.stream(game.path + "/stream?after=0", game.host) as updates:
        assert list(updates) == []


def test_a_worker_drops_a_damaged_webhook_and_sets_a_damaged_game_aside(redis, make_app, run_worker):
    with Receiver() as receiver:
        app = make_app(redis.url, webhook_url=receiver.url, webhook_secret=SECRET)
        app.create()
        spoilt, sound = (app.create([BOT, HUMAN, BOT, BOT]) for _ in range(2))
        keys, queue = KEYS[partition_of(spoilt.id)], queue_of(app, spoilt).queue
        for key in (*redis.client.keys("*:notice:*"), keys.game(spoilt.id)):
            redis.client.set(key, redis.client.get(key)[:20])
        began = app.store.games.now(spoilt.id)
        run_worker(app)
        eventually(lambda: receiver.of(sound.id) and not redis.client.keys("*:notice:*"))
        eventually(
            lambda: began + 200_000 < redis.client.zscore(keys.queue(queue), spoilt.id) < began + 3_000_000
        )


def test_quick_match_does_not_reuse_its_id_once_it_is_deleted(app, spoil):
    game = Game(app, ok(app.post("/v1/quick-match", token=app.key), 201))
    spoil(game)
    ok(app.call("DELETE", game.path, token=app.key), 204)
    assert ok(app.post("/v1/quick-match", token=app.key), 201)["game"]["id"] != game.id
