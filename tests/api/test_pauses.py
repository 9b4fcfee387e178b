"""Pauses by the API key and by the players' agreement, and taking back a resignation."""

import pytest

from tests.support.client import BOT, HUMAN, ok, person, refused, seconds_between, wrong_fields
from tests.support.pools import play_until


def seconds_to(table, field):
    return round(seconds_between(table["updated_at"], table[field]), -2)


def wishes(table):
    return [seat["seat"] for seat in table["seats"] if seat.get("wants_pause")]


def test_the_keys_pause_stops_the_clock_and_the_bots_and_no_player_can_end_it(app):
    game = app.create([HUMAN, BOT, HUMAN, BOT], app.key, turn_seconds=2000, game_seconds=9000, undo=False)
    ends_at = game.table()["ends_at"]
    app.let_pass(500)
    app.beat()
    table = ok(game.post("/pause", seat=app.key))
    assert (table["paused_by"], seconds_to(table, "paused_until"), "turn_deadline" in table) == (
        "key",
        3600,
        False,
    )
    for tail, body in (("/bids", {"bid": 3}), ("/resume", None), ("/pause", None), ("/claim", None)):
        refused(game.post(tail, body), 409, "paused")
    for enabled in (True, False):
        assert ok(game.autopilot(0, enabled))["paused_by"] == "key"
        app.attend(game)
    app.let_pass(3000)
    table = ok(game.post("/resume", seat=app.key))
    assert (seconds_to(table, "turn_deadline"), table["turn"], table["ends_at"]) == (1500, 0, ends_at)
    assert "paused_by" not in table


def test_a_pause_runs_out_and_leaves_at_least_15_seconds(app):
    game = app.create(token=app.key, turn_seconds=1)
    ok(game.post("/pause", {"seconds": 600}, app.key))
    table = app.run_out(game)
    assert (game.happenings()[-1], seconds_between(table["updated_at"], table["turn_deadline"])) == (
        "game_resumed",
        15,
    )


def test_the_keys_pause_takes_the_place_of_one_for_absence_which_follows_it_again(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key)
    assert ok(game.post("/seats/0/cover", seat=app.key))["paused_by"] == "absence"
    assert ok(game.post("/pause", seat=app.key))["paused_by"] == "key"
    assert ok(game.post("/resume", seat=app.key))["paused_by"] == "absence"
    assert "paused_by" not in ok(game.post("/resume", seat=app.key))


@pytest.mark.parametrize("ending", ["resume", "move", "time"])
def test_players_pause_once_all_who_play_by_hand_agree_for_the_shortest_time(app, ending):
    game = app.create([HUMAN, HUMAN, HUMAN, BOT], turn_seconds=6000)
    ok(game.autopilot(2, True))
    table = ok(game.post("/pause", {"seconds": 1000}, 1))
    assert (wishes(table), "paused_by" in table, game.happenings()[-1]) == ([1], False, "pause_asked")
    table = ok(game.post("/pause"))
    assert (table["paused_by"], seconds_to(table, "paused_until")) == ("players", 1000)
    refused(game.post("/bids", {"bid": 3}, 1), 409, "not_your_turn")
    endings = {
        "resume": lambda: ok(game.post("/resume", seat=2)),
        "move": game.step,
        "time": lambda: app.run_out(game),
    }
    table = endings[ending]()
    assert (wishes(table), "paused_by" in table, seconds_to(table, "turn_deadline")) == ([], False, 6000)


def test_a_request_lapses_with_a_resume_or_with_the_hand_and_is_met_if_the_others_go(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT])
    ok(game.post("/pause"))
    assert (wishes(ok(game.post("/resume"))), game.happenings()[-1]) == ([], "pause_withdrawn")
    ok(game.post("/pause"))
    assert wishes(play_until(app, game, lambda table: table["hand_number"] == 2)) == []
    ok(game.post("/pause"))
    ok(game.post("/leave", seat=1), 204)
    assert (game.table()["paused_by"], seconds_to(game.table(), "paused_until")) == ("players", 300)


def test_who_may_not_ask_for_a_pause(app):
    refused(app.create(assistance=False).post("/pause"), 403, "forbidden")
    game = app.create([HUMAN, BOT, BOT, BOT], late_join=True)
    assert wrong_fields(game.post("/pause", {"seconds": 86_401})) == {"seconds"}
    for who in (game.host, game.spectator):
        refused(game.post("/pause", seat=who), 403, "forbidden")
    game.join()
    ok(game.post("/pause"))
    refused(game.post("/resume", seat=1), 409, "wrong_phase")
    refused(app.create(auto_start=False).post("/pause"), 409, "wrong_phase")


def test_a_resignation_can_be_withdrawn_until_the_partner_agrees(app):
    game = app.create()
    ok(game.post("/resign"))
    for _ in range(2):
        assert (
            "resigned" not in ok(app.call("DELETE", game.path + "/resign", token=game.tokens[0]))["seats"][0]
        )
    assert game.happenings()[-2:] == ["player_resigned", "resignation_withdrawn"]
    assert "result" not in ok(game.post("/resign", seat=2))


def test_an_agreed_pause_ends_when_someone_who_never_agreed_is_back(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT])
    ok(game.autopilot(1, True))
    assert ok(game.post("/pause", {"seconds": 86_400}))["paused_by"] == "players"
    assert "paused_by" not in ok(game.autopilot(1, False))


def test_leaving_in_a_pause_and_coming_back_gives_no_new_clock(app):
    game = app.create([person("ana"), BOT, BOT, BOT], app.key, late_join=True, turn_seconds=3000)
    app.let_pass(2000)
    app.beat()
    ok(game.post("/pause"))
    ok(game.post("/leave"), 204)
    assert seconds_to(game.join(app.key, external_id="ana")["game"], "turn_deadline") == 1000


def test_a_pause_can_end_however_long_the_log_is(app, monkeypatch):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key)
    for tail in ("/seats/0/cover", "/pause"):
        ok(game.post(tail, seat=app.key))
    monkeypatch.setattr("spades.table.commits.MAX_EVENTS", 1)
    assert [app.run_out(game).get("paused_by") for _ in range(2)] == ["absence", None]
