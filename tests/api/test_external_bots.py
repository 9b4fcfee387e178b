"""A caller's own bot in a seat."""

import pytest

from spades.table.clocks.timers import next_step
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields

OWN = BOT | {"external": True}


def test_it_gets_a_token_and_moves_as_a_person_does_but_is_shown_as_a_bot(app):
    game = app.create(
        [OWN | {"name": "Mine", "external_id": "bot-1"}, *[HUMAN] * 3], app.key, rules={"max_hands": 1}
    )
    seat = game.table()["seats"][0]
    assert [seat[name] for name in ("kind", "external", "name", "external_id")] == [
        "bot",
        True,
        "Mine",
        "bot-1",
    ]
    assert ok(game.get("/seats/0/token", app.key))["token"] == game.tokens[0]
    app.attend(game)
    player = game.play_out()["result"]["players"][0]
    assert (player["kind"], player["external"], player["bot_moves"]) == ("bot", True, 0)


@pytest.mark.parametrize(("options", "seconds"), [({}, 10), ({"turn_seconds": 600}, 605)])
def test_its_level_makes_a_move_that_does_not_come_in_time(app, options, seconds):
    game = app.create([OWN, *[HUMAN] * 3], **options)
    table = app.store.games.load(game.id).snapshot.table
    assert next_step(table).at - table.updated_at == 1000 * seconds
    assert (app.run_out(game)["turn"], game.events()[-1]["by"]) == (1, "bot")


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 10), ({"turn_seconds": 600, "absence": "forfeit"}, 605)]
)
def test_an_outage_costs_it_no_move(make_app, redis, options, seconds):
    app = make_app(redis.url)
    game = app.create([OWN, *[HUMAN] * 3], app.key, **options)
    app.beat()
    app.let_pass(2000)
    app.beat(silence_ms=1_000_000)
    app.attend(game)
    assert game.happenings()[-1] == "clock_extended"
    table = app.store.games.load(game.id).snapshot.table
    assert next_step(table).at - table.created_at >= 1000 * (2000 + seconds)
    assert (app.run_out(game)["turn"], game.events()[-1]["by"]) == (1, "bot")


def test_it_is_no_person_for_pauses_resigning_or_leaving(app):
    game = app.create([OWN, HUMAN, HUMAN, BOT])
    for tail in ("/pause", "/resume", "/resign", "/leave"):
        refused(game.post(tail), 403, "forbidden")
    refused(game.autopilot(0, True), 403, "forbidden")
    assert [ok(game.post("/pause", seat=seat)).get("paused_by") for seat in (1, 2)] == [None, "players"]
    refused(game.post("/bids", {"bid": 3}), 409, "paused")
    assert ok(game.post("/resign", seat=2))["result"]["winners"] == ["B"]
    refused(game.post("/rematch"), 403, "forbidden")


@pytest.mark.parametrize("has_key", [True, False])
def test_a_rematch_does_not_wait_for_it_and_keeps_it_if_a_key_can_fetch_its_token(app, has_key):
    game = app.create([HUMAN, OWN, BOT, BOT], app.key if has_key else None)
    game.resign()
    again = Game(app, ok(game.post("/rematch"), 201))
    assert (again.view()["status"], again.view()["seats"][1].get("external", False)) == ("bidding", has_key)
    if has_key:
        assert len(again.view(ok(again.get("/seats/1/token", app.key))["token"])["hand"]) == 13


def test_the_key_puts_one_in_and_takes_it_out_but_no_latecomer_takes_its_seat(app):
    game = app.create([HUMAN, BOT, HUMAN, HUMAN], app.key, late_join=True)
    token = ok(game.post("/seats/1/replace", OWN, app.key))["token"]
    assert len(game.view(token)["hand"]) == 13
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 409, "table_full")
    ok(game.post("/leave", seat=ok(game.post("/seats/1/replace", HUMAN, app.key))["token"]), 204)
    refused(game.get("/view", token), 401, "unauthorized")
    assert "external" not in game.table()["seats"][1]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seats": [HUMAN | {"external": True}, BOT, BOT, BOT]}, "seats.0.external"),
        ({"seats": [BOT | {"external_id": "x"}, BOT, BOT, BOT]}, "seats.0.external_id"),
        ({"seats": [HUMAN, OWN, BOT, BOT], "undo": True}, "undo"),
        ({"seats": [HUMAN, OWN, OPEN, OPEN], "visibility": "public"}, "visibility"),
    ],
)
def test_where_there_can_be_none(app, body, field):
    assert wrong_fields(app.post("/v1/games", body)) == {field}
