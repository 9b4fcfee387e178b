from datetime import datetime, timedelta

from prometheus_client import REGISTRY

from spades.rules.moves import Bid
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.worker import worker
from spades.worker.agenda import Agenda
from tests.support.client import BOT, HUMAN, OPEN, Game, ok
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
    assert game.own_turn(2)["turn"] == 2
    dealt, first, second = (datetime.fromisoformat(event["at"]) for event in game.events()[1:])
    assert min(first - dealt, second - first) >= timedelta(milliseconds=150)


def test_quick_match_is_filled_with_bots_when_asked(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = Game(app, ok(app.post("/v1/quick-match", {"bots_after_seconds": 1}), 201))
    assert game.own_turn()["status"] == "bidding"


def test_a_lobby_expires_and_a_dealt_game_stays(redis, make_app, run_worker):
    app = make_app(redis.url, keep_lobby_seconds=1)
    run_worker(app)
    game, lonely = app.create(), app.create([HUMAN, OPEN, OPEN, OPEN])
    eventually(lambda: not redis.client.keys(f"*{lonely.id}*"))
    assert game.table()["status"] == "bidding"


def test_a_game_that_raises_is_backed_off_and_counted_and_the_others_go_on(
    redis, make_app, run_worker, monkeypatch
):
    def failures():
        return REGISTRY.get_sample_value("spades_due_failures_total", {"queue": "urgent"}) or 0

    day_ms = 86_400_000
    monkeypatch.setattr(worker, "BACK_OFF_MS", 2 * day_ms)
    app, before = make_app(redis.url), failures()
    monkeypatch.delattr("spades.bots.easy.choose")
    broken, sound = (app.create([first, HUMAN, BOT, BOT]) for first in (BOT | {"level": "easy"}, BOT))
    keys, tomorrow = KEYS[partition_of(broken.id)], app.store.games.now(broken.id) + day_ms
    run_worker(app)
    assert sound.own_turn(1)["turn"] == 1
    eventually(lambda: redis.client.zscore(keys.queue("urgent"), broken.id) > tomorrow)
    assert failures() == before + 1


def test_games_with_no_active_human_yield_to_those_with_one(redis, make_app):
    app = make_app(redis.url)
    unwatched, watched = app.create([BOT] * 4), app.create([BOT, HUMAN, BOT, BOT])
    agenda = Agenda(app.store.queues, ("urgent", "idle"), lease_ms=3_600_000)
    agenda.expect("idle", partition_of(unwatched.id), 0)
    agenda.expect("urgent", partition_of(watched.id), 1)
    assert [agenda.next_claim().job_id for _ in range(2)] == [watched.id, unwatched.id]


def test_a_claimed_game_is_left_to_its_worker_and_a_double_claim_moves_once(redis, make_app):
    app = make_app(redis.url)
    game, queues = app.create([BOT, HUMAN, BOT, BOT]), app.store.queues
    claims = [queues.claim("urgent", partition_of(game.id), 3_600_000)[0] for _ in range(2)]
    assert (claims[0].job_id, claims[1]) == (game.id, None)
    app.attend(game)
    app.attend(game)
    assert game.table()["version"] == 3


def test_a_bot_thinks_once_for_a_position_whatever_else_changes_meanwhile(app, make_app):
    game, elsewhere, thoughts = app.create([BOT, HUMAN, BOT, BOT]), make_app(), []

    def choose(_, position):
        thoughts.append(position)
        ok(elsewhere.post(game.path + "/seats/1/token", token=game.tokens[1]))
        return Bid(3)

    app.use_cases.due_games.attend(game.id, choose)
    assert [event["type"] for event in game.events()[2:]] == ["token_reissued", "bid_made"]
    assert len(thoughts) == 1


def test_a_bots_move_is_dropped_if_its_player_comes_back_while_it_thinks(app):
    game = app.create()
    ok(app.call("PUT", game.path + "/autopilot", {"enabled": True}, game.tokens[0]))

    def choose(*_):
        ok(app.call("PUT", game.path + "/autopilot", {"enabled": False}, game.tokens[0]))
        return Bid(3)

    app.use_cases.due_games.attend(game.id, choose)
    assert game.table()["turn"] == 0
