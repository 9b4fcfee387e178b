"""Asking for a bot by strength, wherever a level is taken."""

import pytest

from tests.api.test_filling_tables import Pool
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, wrong_fields


def bots(seats):
    return [(seat["level"], seat.get("strength")) for seat in seats if seat["kind"] == "bot"]


def test_a_seat_shows_its_strength_and_the_nearest_level_to_the_end_and_in_a_rematch(app):
    game = app.create([HUMAN, BOT | {"strength": 2}, BOT | {"strength": 12}, BOT | {"level": "expert"}])
    expected = [("easy", 2), ("expert", 12), ("expert", None)]
    assert bots(game.table()["seats"]) == expected
    assert bots(game.resign()["result"]["players"]) == expected
    assert bots(ok(game.get("/record"))["players"]) == expected
    assert bots(Game(app, ok(game.post("/rematch"), 201)).table()["seats"]) == expected


def test_a_start_and_a_replacement_take_one(app):
    game = app.create([HUMAN, OPEN, OPEN, OPEN], app.key)
    ok(game.post("/start", {"strength": 6}, app.key))
    ok(game.post("/seats/2/replace", BOT | {"strength": 9}, app.key))
    assert bots(game.table()["seats"]) == [("normal", 6), ("expert", 9), ("normal", 6)]


@pytest.mark.parametrize(("variant", "strengths"), [("partnership", [2, 8, 2]), ("solo", [2, 2, 2])])
def test_a_start_can_give_a_persons_partner_a_strength_of_its_own(app, variant, strengths):
    game = app.create([HUMAN, OPEN, OPEN, OPEN], rules={"variant": variant})
    table = ok(game.post("/start", {"strength": 2, "partner_strength": 8}, game.host))
    assert [seat["strength"] for seat in table["seats"][1:]] == strengths


def test_in_a_quick_match_it_is_one_of_the_terms(app):
    pool = Pool(app, bots_after_seconds=0)
    weak, usual, also_weak = (
        pool.search("a", bot_strength=1),
        pool.search("b"),
        pool.search("c", bot_strength=1),
    )
    assert weak.id == also_weak.id != usual.id
    app.attend(weak)
    assert bots(pool.table(weak)["seats"]) == [("easy", 1)] * 2


@pytest.mark.parametrize(
    "wrong", [{"strength": 0}, {"strength": 13}, {"strength": "7"}, {"strength": 7, "level": "easy"}]
)
def test_anything_else_is_refused_by_name(app, wrong):
    game = app.create([HUMAN, OPEN, OPEN, OPEN], app.key)
    assert wrong_fields(game.post("/start", wrong, app.key)) == {"strength"}
    assert wrong_fields(game.post("/seats/1/replace", BOT | wrong, app.key)) == {"strength"}
    assert wrong_fields(app.post("/v1/games", {"seats": [BOT | wrong, *[HUMAN] * 3]})) == {"seats.0.strength"}


def test_a_person_has_no_strength(app):
    assert wrong_fields(app.post("/v1/games", {"seats": [HUMAN | {"strength": 5}] * 4})) >= {
        "seats.0.strength"
    }


@pytest.mark.slow
def test_a_worker_plays_for_every_way_to_think(http):
    game = http.create([BOT | {"strength": strength} for strength in (1, 6, 9)] + [HUMAN])
    assert game.own_turn(3)["action"] == "bid"
