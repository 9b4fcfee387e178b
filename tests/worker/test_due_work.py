from datetime import datetime, timedelta

from prometheus_client import REGISTRY

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.worker.agenda import Agenda
from tests.support.client import BOT, HUMAN, Game, ok
from tests.support.processes import eventually


def test_bots_play_a_whole_game_with_nobody_connected(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = app.create([BOT, {"kind": "bot", "level": "easy"}] * 2, rules={"max_hands": 2})
    result = eventually(lambda: game.table().get("result"))
    assert [player["bot_moves"] for player in result["players"]] == [28] * 4


def test_a_bot_waits_for_its_delay(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = app.create([BOT, BOT, HUMAN, BOT], bot_delay_ms=150)
    assert ok(game.get("/view?wait=30", 2))["turn"] == 2
    dealt, first, second = (datetime.fromisoformat(event["at"]) for event in game.events()[1:])
    assert min(first - dealt, second - first) >= timedelta(milliseconds=150)


def test_quick_match_is_filled_with_bots_when_asked_and_a_lobby_expires(redis, make_app, run_worker):
    app = make_app(redis.url, keep_lobby_seconds=2)
    run_worker(app)
    lonely = Game(app, ok(app.post("/v1/quick-match", {"rules": {"preset": "whiz"}}), 201))
    game = Game(app, ok(app.post("/v1/quick-match", {"bots_after_seconds": 1}), 201))
    assert ok(game.get("/view?wait=30"))["status"] == "bidding"
    eventually(lambda: not redis.client.keys(f"*{lonely.id}*"))
    assert game.table()["status"] == "bidding"


def test_a_game_that_raises_is_backed_off_and_counted_and_the_others_go_on(redis, make_app, run_worker):
    def failures():
        return REGISTRY.get_sample_value("spades_due_failures_total", {"queue": "urgent"}) or 0

    app, before = make_app(redis.url), failures()
    broken, sound = (app.create([BOT, HUMAN, BOT, BOT]) for _ in range(2))
    keys = KEYS[partition_of(broken.id)]
    redis.client.set(keys.game(broken.id), b"\x01" + bytes(20))
    run_worker(app)
    assert ok(sound.get("/view?wait=30", 1))["turn"] == 1
    eventually(
        lambda: redis.client.zscore(keys.queue("urgent"), broken.id) > 1000 * (redis.client.time()[0] + 10)
    )
    assert failures() == before + 1


def test_games_with_no_active_human_yield_to_those_with_one(redis, make_app):
    app = make_app(redis.url)
    unwatched, watched = app.create([BOT] * 4), app.create([BOT, HUMAN, BOT, BOT])
    agenda = Agenda(app.store.queues, ("urgent", "idle"), lease_ms=60_000)
    agenda.expect("idle", partition_of(unwatched.id), 0)
    agenda.expect("urgent", partition_of(watched.id), 1)
    assert [agenda.next_claim().job_id for _ in range(2)] == [watched.id, unwatched.id]


def test_a_claimed_game_is_left_to_its_worker_and_a_double_claim_moves_once(redis, make_app):
    app = make_app(redis.url)
    game, queues = app.create([BOT, HUMAN, BOT, BOT]), app.store.queues
    claims = [queues.claim("urgent", partition_of(game.id), 60_000)[0] for _ in range(2)]
    assert (claims[0].job_id, claims[1]) == (game.id, None)
    app.attend(game)
    app.attend(game)
    assert game.table()["version"] == 3
