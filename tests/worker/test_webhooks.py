from itertools import islice

import pytest
from structlog.testing import CapturingLogger

from spades.store.formats import codec
from spades.table.jobs.queues import OUTBOX
from spades.worker import webhooks
from tests.support.app import agenda_of, job_kinds
from tests.support.client import BOT, HUMAN, OPEN, ok
from tests.support.pools import Pool
from tests.support.processes import eventually
from tests.support.receiver import SECRET, Receiver

ZOE = {"kind": "human", "name": "Zoé", "external_id": "user-17"}


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def hooked(redis, receiver, make_app, run_worker):
    app = make_app(redis.url, webhook_url=receiver.url, webhook_secret=f"whsec_bmV4dCBzZWNyZXQ,{SECRET}")
    run_worker(app)
    return app


def outbox_is_empty(redis):
    return not redis.client.keys("*:notice:*") and not redis.client.keys("*:due:outbox*")


def test_a_backend_hears_of_each_humans_turn_the_result_and_the_deletion(hooked, receiver, redis):
    game = hooked.create([BOT, ZOE, BOT, BOT], hooked.key, turn_seconds=600)
    view = game.own_turn(1)
    result = ok(game.post("/resign", seat=1))["result"]
    ok(hooked.call("DELETE", game.path, token=game.host), 204)
    eventually(lambda: outbox_is_empty(redis))

    common = {"game_id": game.id, "key_name": hooked.key_name}
    turn = {"version": 3, "seat": 1, "external_id": "user-17", "turn_deadline": view["turn_deadline"]}
    assert [(each["type"], each["data"]) for each in receiver.of(game.id)] == [
        ("turn_started", common | turn),
        ("game_finished", common | {"version": 5, "result": result}),
        ("game_deleted", common | {"version": 5}),
    ]


@pytest.mark.parametrize("trouble", ["down", "slow"])
def test_a_receiver_in_trouble_delays_no_move_and_no_bot_and_gets_everything_once_back(
    hooked, receiver, trouble
):
    receiver.status = 503
    if trouble == "slow":
        receiver.answering.clear()
    game = hooked.create([HUMAN, BOT, HUMAN, BOT], rules={"max_hands": 1})
    while (table := game.table())["status"] != "finished":
        if table["turn"] % 2:
            game.get(f"/view?wait=30&after={table['version']}")
        else:
            game.step()
    eventually(lambda: receiver.attempts)
    assert receiver.received == {}
    receiver.status = 204
    receiver.answering.set()
    eventually(lambda: len(receiver.received) == 29)
    assert [each["type"] for each in receiver.of(game.id)] == ["turn_started"] * 28 + ["game_finished"]


def test_an_erasure_reaches_webhooks_that_are_still_waiting(redis, receiver, make_app, run_worker):
    app = make_app(redis.url, webhook_url=receiver.url, webhook_secret=SECRET)
    game = app.create([ZOE, HUMAN | {"external_id": "user-18"}, BOT, BOT], app.key)
    game.resign()
    ok(app.call("DELETE", game.path, token=app.key), 204)
    ok(app.post("/v1/erasures", {"external_id": "user-17"}, app.key))
    run_worker(app)
    eventually(lambda: len(receiver.received) == 3)
    told = str(receiver.received)
    assert ("Zoé" in told, "user-17" in told, "user-18" in told) == (False, False, True)


def test_a_webhook_is_given_up_once_it_is_too_old(hooked, receiver, redis, monkeypatch):
    monkeypatch.setattr(webhooks, "GIVE_UP_SECONDS", 0.9)
    receiver.status = 500
    hooked.create()
    eventually(lambda: outbox_is_empty(redis))
    assert receiver.received == {}


def test_an_evicted_webhook_is_reported_once_and_a_delivered_one_never(
    redis, receiver, make_app, monkeypatch
):
    app = make_app(redis.url, webhook_url=receiver.url, webhook_secret=SECRET)
    evicted, _ = app.create(token=app.key), app.create(token=app.key)
    redis.client.delete(*redis.client.keys(f"*:notice:*{evicted.id}*"))
    monkeypatch.setattr(webhooks, "log", log := CapturingLogger())
    (kind,) = (kind for kind in job_kinds(app.settings, app.store) if OUTBOX in kind.queues)
    for lease in islice(agenda_of(app, OUTBOX).leases(), 2):
        # The second is a worker that was slow to use its lease.
        assert (kind.handler(lease), kind.handler(lease)) == (None, None)
    ((_, event, facts),) = log.calls
    assert (event, evicted.id in facts["webhook_id"]) == (("webhook_abandoned",), True)
    assert len(receiver.received) == 1
    assert outbox_is_empty(redis)


def test_each_key_name_gets_the_types_that_were_chosen_for_it(redis, receiver, make_app, run_worker):
    types = "game_deleted, chatty: player_joined, player_left\ngame_started autopilot_changed,Rematch_Opened"
    settings = {"webhook_url": receiver.url, "webhook_secret": SECRET, "webhook_types": types}
    app = make_app(redis.url, api_keys="chatty:one,quiet:two", **settings)
    run_worker(app)
    told = {}
    for key in ("one", "two"):
        game = app.create([HUMAN, OPEN, HUMAN, HUMAN], key)
        game.join(key, external_id="user-17")
        ok(game.autopilot(3, True))
        ok(game.post("/seats/1/replace", HUMAN, key))
        game.resign()
        rematch = ok(game.post("/rematch"), 201)["game"]["id"]
        ok(app.call("DELETE", game.path, token=key), 204)
        eventually(lambda: outbox_is_empty(redis))
        told[key] = [(each["type"], each["data"].get("external_id")) for each in receiver.of(game.id)]
        assert [each["data"]["rematch_of"] for each in receiver.of(rematch)] == [game.id] * (key == "one")
    assert told["two"] == [("game_deleted", None)]
    assert told["one"] == [
        ("player_joined", "user-17"),
        ("game_started", None),
        ("autopilot_changed", None),
        ("player_left", "user-17"),
        ("player_joined", None),
        ("rematch_opened", None),
    ]


def test_a_backend_that_asks_is_told_each_hands_score(redis, receiver, make_app, run_worker):
    app = make_app(redis.url, webhook_url=receiver.url, webhook_secret=SECRET, webhook_types="hand_scored")
    run_worker(app)
    game = app.create(token=app.key, rules={"preset": "street", "max_hands": 1})
    teams = game.play_out()["last_hand"]["teams"]
    (told,) = eventually(lambda: receiver.of(game.id))
    assert (told["type"], told["data"]["hand_number"], told["data"]["teams"]) == ("hand_scored", 1, teams)


def test_the_directors_deeds_and_a_partner_drawn_by_lot_are_told_truly(redis, make_app):
    app = make_app(redis.url, webhook_url="http://127.0.0.1:9/", webhook_types="all", webhook_secret=SECRET)

    def pending(game, kind):
        stored = map(
            codec.PENDING_WEBHOOK.decode, map(redis.client.get, redis.client.keys(f"*:notice:*{game.id}*"))
        )
        return sorted((each.data for each in stored if each.type == kind), key=lambda data: data.version)

    game = app.create([BOT | {"external": True}, HUMAN, BOT, BOT], app.key, game_seconds=600, group="final")
    ok(game.post("/pause", seat=1))
    for tail, body in (
        ("/pause", None),
        ("/add-time", {"seconds": 60}),
        ("/adjustments", {"team": "B", "points": 5}),
    ):
        ends_at = ok(game.post(tail, body, app.key))["ends_at"]
    ok(game.post("/resume", seat=app.key))
    assert [data.paused_by for data in pending(game, "game_paused")] == ["players", "key"]
    assert [(data.team, data.points, data.group) for data in pending(game, "score_adjusted")] == [
        ("B", 5, "final")
    ]
    assert [data.ends_at for data in pending(game, "time_added")] == [ends_at]
    assert [data.seat for kind in ("pause_asked", "turn_started") for data in pending(game, kind)] == [
        1,
        0,
        0,
    ]
    assert len(pending(game, "game_resumed")) == 1

    for _ in range(8):
        pool = Pool(app, assistance=False)
        *_, last = map(pool.search, "abcd")
        assert [data.external_id for data in pending(last, "player_joined")] == list("abcd")
