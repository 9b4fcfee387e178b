"""Asking for a review, and its job. The search itself is in test_judging.py."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.coaching.findings import Subject
from spades.table.jobs.queues import REVIEWS, key_as_owner, owned
from spades.usecases.coaching import reviews
from tests.api.test_limits import new_address
from tests.api.test_positions import ALONE, SUITED, until_own_turn
from tests.support.app import working
from tests.support.client import BOT, CALLS, HUMAN, ok, refused, simple_move, wrong_fields
from tests.support.coach import sketch
from tests.support.processes import PATIENCE_SECONDS, eventually

REVIEW = "/hands/1/review"
PENDING = {"status": "pending"}


def finish_hand(game):
    """With people in every seat. Gives each seat's decisions that were not forced."""
    view = game.view(game.table()["turn"])
    number, unforced = view["hand_number"], {seat: [] for seat in game.tokens}
    while view["hand_number"] == number and "turn" in view:
        move = simple_move(view)
        if len(view["legal_bids"] or view["legal_cards"]) > 1:
            unforced[view["seat"]].append(move)
        view = game.view(ok(game.post(CALLS[view["action"]], move, view["seat"])).get("turn", 0))
    return unforced


def played(app, **options):
    game = app.create(token=app.key, **options)
    game.unforced = finish_hand(game)
    return game


def queue_for(app):
    return owned(REVIEWS, key_as_owner(app.key_name))


def work(app, game, judge=sketch):
    return reviews.answer_next(app.tables, game.id, queue_for(app), judge)


def reviewed(app, game, seat=0):
    ok(game.post(REVIEW, seat=seat), 202)
    assert work(app, game)
    return ok(game.get(REVIEW, seat))


def moves_in(review):
    return [decision["made"] for decision in review["decisions"]]


@pytest.fixture(scope="module")
def game(app):
    """Each test that shares it has a seat of its own."""
    return played(app)


def test_a_review_is_asked_for_and_made_once_and_can_then_be_read(app, game):
    assert "POST" in refused(game.get(REVIEW), 404, "not_found")["detail"]
    assert [ok(game.post(REVIEW), 202) for _ in range(3)] == [PENDING] * 3
    assert ok(game.get(REVIEW)) == PENDING
    assert [work(app, game), work(app, game)] == [True, False]

    review = ok(game.get(REVIEW))
    assert ok(game.post(REVIEW)) == ok(game.get(REVIEW + "?seat=0&wait=30", app.key)) == review
    assert not work(app, game)
    assert (review["status"], review["seat"], review["hand_number"]) == ("ready", 0, 1)
    assert moves_in(review) == game.unforced[0]
    assert review["points_lost"] == sum(each["points_lost"] for each in review["decisions"]) > 0
    bid = {
        "action": "bid",
        "made": {"bid": 3},
        "best": {"bid": 3},
        "points_lost": 0,
        "win_chance_lost": 0,
        "grade": "best",
    }
    assert review["decisions"][0] == bid
    refused(game.get(REVIEW, 3), 404, "not_found")


def test_an_idempotency_key_holds_as_on_any_post(app, game):
    first, again = (game.post(REVIEW, seat=1, key="once") for _ in range(2))
    assert [each.headers.get("Idempotent-Replayed") for each in (first, again)] == [None, "true"]
    assert ok(first, 202) == ok(again, 202)
    refused(game.post("/resign", seat=1, key="once"), 422, "idempotency_key_reused")
    assert [work(app, game), work(app, game)] == [True, False]


def test_a_wait_ends_when_the_review_is_made_by_another_process(app, make_app, game, patient_waits):
    ok(game.post(REVIEW, seat=2), 202)
    version = game.table()["version"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(game.get, REVIEW + "?wait=30", 2)
        assert patient_waits.get(timeout=PATIENCE_SECONDS)
        assert reviews.answer_next(make_app().tables, game.id, queue_for(app), sketch)
        assert ok(waiting.result(PATIENCE_SECONDS))["status"] == "ready"
    assert game.table()["version"] == version


def test_only_a_seat_may_ask_and_only_about_a_finished_hand(app, game):
    for ask in (game.get, lambda tail, seat: game.post(tail, seat=seat)):
        for stranger in (game.spectator, game.host, app.key):
            refused(ask(REVIEW, stranger), 403, "forbidden")
        refused(ask(REVIEW + "?seat=1", 0), 403, "forbidden")
        refused(ask(REVIEW + "?seat=0", app.other_key), 404, "not_found")
        refused(ask(REVIEW, None), 401, "unauthorized")
        for number in (0, 2, 10**30):
            assert "not finished" in refused(ask(f"/hands/{number}/review", 0), 404, "not_found")["detail"]
    assert wrong_fields(game.post(REVIEW, {"seat": 3}, 3)) == {"seat"}
    assert wrong_fields(game.get(REVIEW + "?wait=31", 3)) == {"wait"}


def test_a_ranked_game_is_reviewed_only_once_it_is_over(app):
    game = played(app, assistance=False)
    refused(game.post(REVIEW), 403, "forbidden")
    refused(game.get(REVIEW), 403, "forbidden")
    game.resign()
    app.tables.pack_log(game.id)
    assert moves_in(reviewed(app, game)) == game.unforced[0]


def test_what_a_bot_or_an_earlier_occupant_chose_is_not_reviewed(app):
    game = app.create(token=app.key, turn_seconds=600)
    app.run_out(game)  # seat 0's bid
    game.step()
    game.tokens[1] = ok(game.post("/seats/1/replace", HUMAN, app.key))["token"]
    ok(game.autopilot(2, True))
    app.attend(game)
    ok(game.post("/bids?seat=3", {"bid": 4}, app.key))
    unforced = finish_hand(game)
    unforced[3].insert(0, {"bid": 4})
    assert {seat: moves_in(reviewed(app, game, seat)) for seat in range(4)} == unforced

    game.tokens[3] = ok(game.post("/seats/3/replace", HUMAN, app.key))["token"]
    refused(game.get(REVIEW, 3), 404, "not_found")
    assert reviewed(app, game, 3) == {
        "status": "ready",
        "seat": 3,
        "hand_number": 1,
        "points_lost": 0,
        "decisions": [],
    }


def test_moves_that_were_set_up_taken_back_or_claimed_are_not_reviewed(app):
    deals, start = [SUITED], {"bids": [13, 1, 1, 1], "plays": ["2S", "2H", "2C", "2D"]}
    game = app.create(ALONE, deals=deals, start=start, undo=True)
    ok(game.post("/plays", {"card": "AS"}))
    ok(game.post("/undo"))
    ok(game.post("/plays", {"card": "5S"}))
    until_own_turn(app, game)
    ok(game.post("/claim"))
    assert moves_in(reviewed(app, game)) == [{"card": "5S"}]


def test_only_new_reviews_count_toward_the_limit_and_a_key_has_its_own(make_app):
    app = make_app(rate_limits=True, address=new_address(), reviews_per_minute=1, key_reviews_per_minute=2)
    game = played(app)
    assert [game.post(REVIEW).status_code for _ in range(3)] == [202] * 3
    response = game.post(REVIEW, seat=1, key="refused")
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60
    refused(game.get(REVIEW, 1), 404, "not_found")
    assert [game.post(f"{REVIEW}?seat={n}", seat=app.key).status_code for n in (1, 2, 3)] == [202, 202, 429]


@pytest.mark.parametrize("way", ["deleted", "expired"])
def test_reviews_and_hints_go_with_their_game_even_in_the_midst_of_one(redis, make_app, way):
    app = make_app(redis.url)
    game = played(app)
    reviewed(app, game)
    for seat in (1, 2):
        ok(game.post(REVIEW, seat=seat), 202)
    table = app.store.games.load(game.id).snapshot.table
    app.store.hints.ask(table, 7, 3_600_000)

    def judge_as_it_goes(*given):
        if way == "deleted":
            ok(app.call("DELETE", game.path, token=app.key), 204)
        else:
            app.let_pass(31 * 86_400)
            app.attend(game)
        return sketch(*given)

    work(app, game, judge_as_it_goes)
    app.store.reviews.ask(table, Subject(1, 3).number)  # a request that raced with it
    app.store.hints.ask(table, 7, 3_600_000)
    assert {key.split(b":")[2] for key in redis.client.scan_iter()} <= {
        b"count",
        b"queues",
        b"uptime",
        b"secret-key",
        b"signing-keys",
    }


def test_a_review_that_raises_is_called_off_and_the_games_next_is_made(app):
    game = played(app)
    for seat in (0, 1):
        ok(game.post(REVIEW, seat=seat), 202)

    def judge(record, subject, chosen):
        return sketch(record, subject, chosen) if subject.seat else 1 / 0

    assert [work(app, game, judge) for _ in range(3)] == [True, True, False]
    refused(game.get(REVIEW), 404, "not_found")
    assert ok(game.get(REVIEW, 1))["status"] == "ready"


def test_asking_again_under_ever_new_keys_is_answered_and_stores_only_so_many(redis, make_app):
    app = make_app(redis.url, rate_limits=True, requests_per_minute=3)
    game = played(app)
    assert [ok(game.post(REVIEW, key=str(number)), 202) for number in range(20)] == [PENDING] * 20
    assert sum(map(redis.client.zcard, redis.client.keys("*:moves:*"))) == 4
    assert game.post(REVIEW, key="0").headers["Idempotent-Replayed"] == "true"


def test_a_damaged_review_can_be_asked_for_again(redis, make_app):
    app = make_app(redis.url)
    game = played(app)
    review, key = reviewed(app, game), KEYS[partition_of(game.id)].coach_requests(REVIEWS, game.id)[0]
    ((record, score),) = redis.client.zpopmin(key)
    redis.client.zadd(key, {record[:-3]: score})
    refused(game.get(REVIEW), 404, "not_found")
    assert reviewed(app, game) == review


def test_a_review_whose_worker_dies_is_made_by_another_and_asking_again_does_not_hurry_it(
    redis, make_app, monkeypatch
):
    app, queues = make_app(redis.url), make_app(redis.url).store.queues
    game = played(app)
    ok(game.post(REVIEW), 202)
    claim, _ = queues.claim(queue_for(app), partition_of(game.id), 3_600_000)
    ok(game.post(REVIEW, seat=1), 202)
    assert queues.claim(queue_for(app), claim.partition, 1000) == (None, claim.until)

    queues.postpone(claim, claim.at)  # its lease runs out
    monkeypatch.setattr("spades.worker.coach.judge", sketch)
    with working(app.settings):
        for seat in (0, 1):
            eventually(lambda seat=seat: ok(game.get(REVIEW + "?wait=30", seat)) != PENDING)
        eventually(lambda: not redis.client.exists(KEYS[claim.partition].queue(queue_for(app))))


def test_bots_move_while_a_review_is_under_way(redis, make_app, run_worker, monkeypatch):
    started, go_on = queue.Queue(), threading.Event()

    def slow_judge(record, subject, chosen):
        started.put(subject.seat)
        go_on.wait(PATIENCE_SECONDS)
        return sketch(record, subject, chosen)

    monkeypatch.setattr("spades.worker.coach.judge", slow_judge)
    app = make_app(redis.url)
    run_worker(app)
    game = played(app)
    for seat in range(4):
        ok(game.post(REVIEW, seat=seat), 202)
    assert started.get(timeout=PATIENCE_SECONDS) == 0
    assert app.create([BOT, BOT, BOT, HUMAN]).own_turn(3)["turn"] == 3
    assert started.empty()
    go_on.set()
    assert [started.get(timeout=PATIENCE_SECONDS) for _ in range(3)] == [1, 2, 3]
