"""One caller's jobs are in nobody else's way."""

import queue
import threading
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest

from spades.store.keys import KEYS
from spades.worker import shares
from spades.worker.games import GameJobs
from spades.worker.shares import Shares
from tests.api.test_limits import new_address
from tests.support.app import agenda_of, queue_of
from tests.support.client import BOT, HUMAN, OPEN, Client, Game, ok
from tests.support.processes import PATIENCE_SECONDS, eventually

EXPERT = BOT | {"level": "expert"}
BOT_FIRST = [BOT, HUMAN, BOT, BOT]


@pytest.fixture
def app(redis, make_app):
    return make_app(redis.url)


@pytest.fixture
def stranger(app):
    with Client(app=app.flask, address=new_address()) as client:
        yield client


def jobs(agenda, count):
    return [claim.job_id for claim in islice(agenda.leases(), count)]


@pytest.mark.parametrize("who", ["another address", "a key"])
def test_a_callers_only_job_waits_for_one_of_anothers_fifty_at_most(app, stranger, who):
    for _ in range(50):
        app.create(BOT_FIRST)
    game = stranger.create([BOT] * 4) if who == "another address" else app.create([BOT] * 4, app.key)
    assert game.id in jobs(agenda_of(app, "urgent"), 2)


def test_a_caller_who_has_all_its_threads_leaves_one_for_others(app, stranger, run_worker, monkeypatch):
    games = [app.create(BOT_FIRST) for _ in range(6)]
    started, go_on = queue.Queue(), threading.Event()

    def hold(claim):
        started.put(claim.job_id)
        go_on.wait(PATIENCE_SECONDS)

    monkeypatch.setattr(GameJobs, "attend", staticmethod(hold))
    run_worker(app)
    assert len({started.get(timeout=PATIENCE_SECONDS) for _ in range(4)} & {game.id for game in games}) == 4
    game = stranger.create(BOT_FIRST)
    assert (started.get(timeout=PATIENCE_SECONDS), started.empty()) == (game.id, True)
    go_on.set()


def test_people_go_first_and_games_of_bots_still_get_a_turn(app):
    idle = {app.create([BOT] * 4).id for _ in range(5)}
    for _ in range(20):
        app.create(BOT_FIRST)
    assert Counter(job in idle for job in jobs(agenda_of(app, "urgent"), 16)) == {False: 14, True: 2}


def test_neither_a_quick_move_nor_an_expiry_is_behind_its_own_callers_searches(app):
    for _ in range(10):
        app.create([EXPERT, HUMAN, EXPERT, EXPERT])
    quick, lobby = app.create(BOT_FIRST), app.create([HUMAN, OPEN, OPEN, OPEN])
    app.let_pass(86_401)
    assert jobs(agenda_of(app, "urgent"), 2) == [quick.id, lobby.id]


def test_a_game_with_a_stranger_in_it_is_not_among_its_hosts_others(app, stranger):
    alone, shared = (app.create([BOT, HUMAN, OPEN, BOT]) for _ in range(2))
    alone.join()
    ok(stranger.post("/v1/join", {"invite_code": shared.invite_code}), 201)
    matched, *_ = (Game(each, ok(each.post("/v1/quick-match"), 201)) for each in (app, app, app, stranger))
    queues = [queue_of(app, game).queue for game in (app.create(BOT_FIRST), alone, shared, matched)]
    assert queues[0] == queues[1] != queues[2] == queues[3] != queue_of(app, stranger.create(BOT_FIRST)).queue


def test_no_address_is_stored_and_its_name_depends_on_the_secret_key(redis, make_app):
    address = new_address()
    apps = [make_app(redis.url, address=address, secret_key=key * 32, rate_limits=True) for key in "ab"]
    assert len({queue_of(app, app.create(BOT_FIRST)).queue for app in apps}) == 2
    redis.client.config_set("rdbcompression", "no")
    assert not [key for key in redis.client.scan_iter() if address.encode() in key + redis.client.dump(key)]


def test_a_worker_takes_an_empty_queue_off_the_list(app, redis, run_worker):
    game = app.create(BOT_FIRST)
    listed = KEYS[queue_of(app, game).partition].owned_queues
    ok(app.call("DELETE", game.path, token=game.host), 204)
    assert redis.client.zcard(listed) == 1
    run_worker(app)
    eventually(lambda: not redis.client.exists(listed))


@pytest.mark.parametrize(
    ("own", "other", "waits"),
    [
        ("reviews@light", "urgent@light", True),
        ("reviews@light", "hints@light", True),
        ("reviews@light", "idle@light", False),
        ("reviews@light", "urgent@heavy", False),
        ("urgent:search@heavy", "idle@light", True),
        ("urgent:search@heavy", "reviews@light", True),
        ("urgent@heavy", "reviews@light", False),
        ("idle@heavy", "urgent@heavy", False),
        ("idle@light", "urgent@new", False),
    ],
)
def test_work_gives_way_to_a_much_lighter_caller_and_a_review_to_a_waiting_person(
    monkeypatch, own, other, waits
):
    monkeypatch.setattr(shares, "PAUSE_SECONDS", 3600)
    monkeypatch.setattr(shares, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    cpu = Shares()
    with cpu.working_on("idle@heavy"):
        clock.monotonic = lambda: 10**9

    steps, wait = queue.Queue(), cpu._changed.wait
    monkeypatch.setattr(cpu._changed, "wait", lambda seconds: steps.put("waits") or wait(seconds))

    def work():
        with cpu.working_on(own):
            cpu.give_way()
            steps.put("goes on")

    with cpu.working_on(other):
        threading.Thread(target=work, daemon=True).start()
        assert steps.get(timeout=PATIENCE_SECONDS) == ("waits" if waits else "goes on")
    assert not waits or steps.get(timeout=PATIENCE_SECONDS) == "goes on"


def test_a_workers_job_gives_way_by_its_shares(app, run_worker, monkeypatch):
    gave_way = queue.Queue()
    monkeypatch.setattr(Shares, "give_way", lambda cpu: gave_way.put(cpu._under_way[threading.get_ident()]))
    app.create(BOT_FIRST)
    run_worker(app)
    assert gave_way.get(timeout=PATIENCE_SECONDS).startswith("urgent@")
