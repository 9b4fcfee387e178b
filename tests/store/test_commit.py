import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from spades.store import ids
from spades.store.batch import Batch
from spades.store.formats import event_log
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Clock
from spades.store.redis.location import parse_location
from spades.store.redis.nodes import Nodes
from spades.table.events import event_types
from spades.table.jobs.webhooks import without_person
from spades.table.table import Commit, Snapshot
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused
from tests.support.processes import eventually


def keys_of(game):
    return KEYS[ids.partition_of(game.id)]


def lasting_keys(redis):
    """Those that won't lapse within the 24 hours of idempotency, but for the uptime and counts of nought."""
    keys = {key.decode() for key in redis.client.scan_iter() if not 0 < redis.client.ttl(key) <= 24 * 3600}
    return {
        key
        for key in keys
        if not key.endswith(":uptime") and not (":count:" in key and redis.client.get(key) == b"0")
    }


def test_the_script_recognises_its_own_repeat_and_refuses_a_stale_writer(redis, make_app):
    app = make_app(redis.url)
    game, games = app.create(), app.store.games
    seen, _, events = games.load(game.id, limit=1)

    def append_an_event():
        commit = Commit(games.new_commit_id(), games.now(game.id), seen.table, replace(seen.table), events)
        return Batch(commit, []), Snapshot(commit.id, seen.table)

    first, rival = append_an_event(), append_an_event()
    assert [games.commit(seen, *each) for each in (first, first, rival)] == [True, True, False]
    assert redis.client.llen(keys_of(game).log(game.id)) == 3


def test_all_that_a_game_stores_shares_one_hash_tag_and_holds_no_token_or_users_text(redis, make_app):
    app = make_app(
        redis.url, secret_key=unique(), webhook_url="http://127.0.0.1:9/", webhook_secret="whsec_c2VjcmV0"
    )
    body = {
        "seats": [{"kind": "human", "external_id": "{07} user"}, HUMAN, HUMAN, HUMAN],
        "rules": {"max_hands": 1},
    }
    game = Game(app, ok(app.post("/v1/games", body, app.key, key="{08} key"), 201))
    game.step(key="{09} key")
    game.play_out()
    keys = [key.decode() for key in redis.client.scan_iter()]
    assert {key.split(":")[2] for key in keys} == {
        "game",
        "log",
        "hands",
        "invite",
        "index",
        "due",
        "queues",
        "receipt",
        "notice",
        "count",
        "moves",
    }
    assert all(key.startswith(keys_of(game).prefix) and " " not in key for key in keys)
    stored = b"".join(redis.client.get(key) for key in keys if redis.client.type(key) == b"string")
    assert not [token for token in (*game.tokens.values(), app.key) if token[-32:].encode() in stored]


def test_a_taken_invite_code_is_never_given_out_again(app, monkeypatch):
    monkeypatch.setattr("spades.store.idempotency_records.partition_by_hash", lambda _: 7)
    first = Game(app, ok(app.post("/v1/games", {"seats": [OPEN] * 4}, key=unique()), 201))
    codes = [ids.new_invite_code(first.id), first.invite_code]
    monkeypatch.setattr(ids, "new_invite_code", lambda _: codes.pop())
    assert ok(app.post("/v1/games", key=unique()), 201)["invite_code"] != first.invite_code
    assert first.join()["game"]["id"] == first.id


@pytest.mark.parametrize("ending", ["deletion", "expiry"])
def test_nothing_of_a_game_outlasts_it_but_for_a_day(redis, make_app, run_worker, ending):
    keep = 3600
    app = make_app(
        redis.url, secret_key=unique(), keep_game_seconds=keep, keep_lobby_seconds=keep, rate_limits=True
    )
    person = {"kind": "human", "external_id": "user-17"}
    played = app.create([person, HUMAN, HUMAN, HUMAN], app.key, rules={"max_hands": 1}, turn_seconds=600)
    played.step(key="k")
    played.play_out()
    rematch = Game(app, ok(played.post("/rematch", key="r"), 201))
    lobby = app.create([person, OPEN, BOT, OPEN], app.key, visibility="public")
    ok(app.post("/v1/join", {"invite_code": lobby.invite_code}, key=unique()), 201)
    ok(app.call("DELETE", lobby.path + "/seats/0", token=app.key))
    matched = Game(app, ok(app.post("/v1/quick-match", {}, app.key, key="q"), 201))
    assert len(lasting_keys(redis)) > 10

    for game in (played, rematch, lobby, matched):
        if ending == "deletion":
            ok(app.call("DELETE", game.path, token=app.key), 204)
        else:
            app.let_pass(keep)
            app.attend(game)
    run_worker(app)
    eventually(lambda: not redis.client.keys("*:due:packing") and not redis.client.keys("*:queues"))
    assert lasting_keys(redis) == set()


def test_a_game_in_a_newer_format_gets_503_and_is_left_alone(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    key = keys_of(game).game(game.id)
    newer = b"\x63" + bytes(12) + b"who knows"
    redis.client.set(key, newer)
    for response in (
        game.post("/bids", {"bid": 3}),
        game.get("/view"),
        app.call("DELETE", game.path, token=game.host),
    ):
        assert "newer version" in refused(response, 503, "store_unavailable")["detail"]
    assert redis.client.get(key) == newer


def test_processes_agree_on_the_secret_key_again_after_redis_has_lost_it(redis, make_app):
    old, new = make_app(redis.url), make_app(redis.url)
    old.create()
    redis.client.flushall()
    game = new.create()
    ok(old.get(game.path, game.host))


def test_every_event_type_has_a_place_in_the_stored_format():
    assert set(event_types()) == set(event_log.EVENT_TYPES)


def test_a_stream_ends_when_its_game_takes_a_newer_format(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    with app.stream(game.path + "/stream", game.host) as updates:
        next(updates)
        redis.client.setrange(keys_of(game).game(game.id), 0, b"\x63")
        eventually(lambda: redis.client.spublish(keys_of(game).game(game.id), "a commit"))
        assert list(updates) == []


def test_a_process_that_has_slept_does_not_set_a_deadline_in_the_past(make_app):
    app = make_app(clock=Clock())
    game = app.create(turn_seconds=3600)
    app.clock.monotonic = lambda: time.monotonic() - 7200
    view = ok(game.post("/bids", {"bid": 3}))
    assert view["turn_deadline"] > view["server_time"]


@pytest.mark.parametrize(
    ("redis_second", "expected_second"),
    [(5010, 5012), (5011, 5012), (5030, 5030), (4990, 4990)],
    ids=["read late", "sent and read late", "Redis stepped ahead", "Redis stepped back"],
)
def test_a_slow_reply_changes_the_time_only_if_the_clock_of_redis_has_moved(
    redis, redis_second, expected_second
):
    clock = Clock()

    def time_after_reply(sent_at, read_at, second):
        clock.monotonic = lambda: sent_at
        client.call(0, ("TIME",))
        clock.monotonic = lambda: read_at
        client.set_clock(0, [second, 0])
        return client.now(0)

    with closing(Nodes(parse_location(redis.url))) as nodes:
        client = Client(nodes, clock)
        assert time_after_reply(sent_at=0, read_at=0, second=5000) == 5_000_000
        assert time_after_reply(sent_at=10, read_at=12, second=redis_second) == 1000 * expected_second


def test_a_shared_value_is_renewed_by_use_and_replaced_whatever_its_format(redis, make_app):
    values = make_app(redis.url).store.shared_values
    values.compare_and_set("pool", None, "one")
    (key,) = redis.client.keys()
    redis.client.expire(key, 5)
    assert (values.compare_and_set("pool", "other", "two"), redis.client.ttl(key) > 5) == ("one", True)
    redis.client.setrange(key, 0, b"\x00")
    assert values.compare_and_set("pool", "one", "two") == "two"


def test_two_erasures_at_once_both_hold_in_a_waiting_webhook(redis, make_app):
    app = make_app(redis.url, webhook_url="http://127.0.0.1:9/", webhook_secret="whsec_c2VjcmV0")
    app.create(
        [HUMAN | {"external_id": "user-1"}, HUMAN | {"external_id": "user-2"}, BOT, BOT], app.key
    ).resign()

    def erase_the_first_while_the_second_is_erased(notice):
        ok(app.post("/v1/erasures", {"external_id": "user-2"}, app.key))
        return without_person(notice, app.key_name, "user-1")

    app.store.outbox.rewrite(f"outbox@key:{app.key_name}", erase_the_first_while_the_second_is_erased)
    waiting = b"".join(redis.client.mget(redis.client.keys("*:notice:*")))
    assert (b"game_finished" in waiting, b"user-" in waiting) == (True, False)
