"""Pauses, covering, replacing and aborting."""

import pytest

from spades.cli.verify import read_record
from spades.table.lobby import occupants
from spades.table.records.audit import audit
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, person, refused, seconds_between, wrong_fields


def test_a_move_resumes_a_paused_game_and_a_refused_one_does_not(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT], app.key)
    assert "paused_until" not in ok(game.post("/seats/0/cover", seat=app.key))
    paused = ok(game.post("/seats/1/cover", seat=app.key))
    assert seconds_between(paused["server_time"], paused["paused_until"]) <= 300
    app.attend(game)
    refused(game.post("/bids", {"bid": 3}, 1), 409, "not_your_turn")
    assert game.table()["version"] == paused["version"]
    ok(game.post("/bids", {"bid": 3}))
    assert game.happenings()[-4:] == ["game_paused", "autopilot_changed", "game_resumed", "bid_made"]


def test_whoever_resumes_has_a_full_clock_and_can_be_paused_for_again(app):
    game = app.create([BOT, HUMAN, BOT, BOT], app.key, turn_seconds=3600)
    app.attend(game)
    ok(game.post("/seats/1/cover", seat=app.key))
    app.let_pass(3000)
    back = ok(game.autopilot(1, False))
    assert seconds_between(back["updated_at"], back["turn_deadline"]) == 3600
    ok(game.post("/seats/1/cover", seat=app.key))
    assert "paused_until" not in app.run_out(game)
    assert app.run_out(game)["seats"][1]["bid"] is not None
    ok(game.autopilot(1, False))
    assert "paused_until" in ok(game.post("/seats/1/cover", seat=app.key))


def test_chosen_autopilot_and_a_grace_of_nought_bring_no_pause(app):
    assert "paused_until" not in ok(app.create([HUMAN, BOT, BOT, BOT]).autopilot(0, True))
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, grace_seconds=0)
    assert "paused_until" not in ok(game.post("/seats/0/cover", seat=app.key))


def test_a_player_covers_only_for_another_whose_turn_has_waited(app):
    refused(app.create().post("/seats/0/cover", seat=1), 403, "forbidden")
    game = app.create([HUMAN, HUMAN, HUMAN, BOT], cover_after_seconds=3600, assistance=False)
    refused(game.post("/seats/0/cover", seat=1), 409, "too_early")
    assert game.view()["server_time"] >= game.view()["updated_at"]
    app.let_pass(3601)
    refused(game.post("/seats/2/cover", seat=1), 409, "too_early")
    for seat, who in ((0, 0), (3, 1), (0, game.host), (0, game.spectator)):
        refused(game.post(f"/seats/{seat}/cover", seat=who), 403, "forbidden")
    app.beat()
    first = ok(game.post("/seats/0/cover", seat=1))
    assert (first["seats"][0]["autopilot"], "hand" in first) == (True, False)
    assert ok(game.post("/seats/0/cover", seat=2)) | {"server_time": first["server_time"]} == first


def test_a_replaced_players_token_ends_and_all_who_sat_there_are_listed(app):
    game = app.create([person("ana"), HUMAN, BOT, BOT], app.key, turn_seconds=3600, late_join=True)
    hand = game.view()["hand"]
    app.let_pass(3000)
    for who in (0, game.host):
        refused(game.post("/seats/0/replace", BOT, who), 403, "forbidden")
    assert "token" not in ok(game.post("/seats/0/replace", BOT | {"level": "easy"}, app.key))
    refused(game.get("/view"), 401, "unauthorized")
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 404, "not_found")

    first, again = (ok(game.post("/seats/0/replace", person("bo"), app.key, key="k")) for _ in range(2))
    view = game.view(first["token"])
    assert (again["token"], view["hand"]) == (first["token"], hand)
    assert seconds_between(view["updated_at"], view["turn_deadline"]) == 3605
    players = ok(game.post("/abort", seat=app.key))["result"]["players"]
    assert [(each.get("external_id"), each["left"]) for each in players[:3]] == [
        ("ana", True),
        (None, True),
        ("bo", False),
    ]
    refused(game.post("/seats/0/replace", BOT, app.key), 409, "game_finished")


def test_replacing_in_the_lobby_can_fill_the_table(app):
    game = app.create([HUMAN, OPEN, BOT, BOT], app.key)
    assert wrong_fields(game.post("/seats/1/replace", BOT | {"external_id": "x"}, app.key)) == {"external_id"}
    assert ok(game.post("/seats/0/replace", BOT, app.key))["game"]["status"] == "waiting"
    refused(game.get(""), 401, "unauthorized")
    assert len(game.view(ok(game.post("/seats/1/replace", HUMAN, app.key))["token"])["hand"]) == 13


def test_there_is_a_limit_to_replacements_and_none_to_leaving(app, monkeypatch):
    monkeypatch.setattr(occupants, "MAX_DEPARTURES", 1)
    game = app.create(token=app.key)
    ok(game.post("/seats/1/replace", BOT, app.key))
    refused(game.post("/seats/1/replace", HUMAN, app.key), 409, "table_full")
    refused(game.post("/seats/1/replace", BOT, app.key), 409, "table_full")
    ok(game.post("/seats/2/replace", BOT, app.key))
    ok(game.post("/leave"), 204)


def test_only_the_key_fetches_a_seats_current_token(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key)
    assert ok(game.get("/seats/0/token", app.key)) == {"token": game.tokens[0]}
    for seat, who in ((0, 0), (0, game.host), (1, app.key)):
        refused(game.get(f"/seats/{seat}/token", who), 403, "forbidden")
    refused(game.get("/seats/0/token", app.other_key), 404, "not_found")


@pytest.mark.parametrize("seats", [[HUMAN] * 4, [HUMAN, OPEN, BOT, OPEN]], ids=["dealt", "lobby"])
def test_an_aborted_game_is_over_and_its_record_verifies(app, seats):
    game = app.create(seats, app.key, metadata={"room": 7})
    refused(game.post("/abort"), 403, "forbidden")
    table = ok(game.post("/abort", seat=game.host))
    assert (table["status"], table["result"]["winners"], table["result"]["reason"]) == (
        "finished",
        [],
        "aborted",
    )
    assert ok(game.get("/view?wait=30"))["version"] == table["version"]
    assert audit(read_record(game.get("/record", app.key).content)) == []
    for tail in ("/abort", "/start"):
        refused(game.post(tail, seat=game.host), 409, "game_finished")
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 409, "table_full")
    assert game.post("/rematch").status_code == (409 if OPEN in seats else 201)


def test_the_host_cannot_abort_a_dealt_game_that_someone_joined(app):
    game = app.create([HUMAN, OPEN, BOT, BOT])
    game.join()
    refused(game.post("/abort", seat=game.host), 403, "forbidden")


def test_quick_match_moves_on_from_an_aborted_lobby(make_app):
    app = make_app()
    wish = {"external_id": "ana", "bots_after_seconds": 0}
    game = Game(app, ok(app.post("/v1/quick-match", wish, app.key), 201))
    ok(game.post("/abort", seat=app.key))
    app.attend(game)
    assert game.happenings()[-1] == "game_finished"
    assert ok(app.post("/v1/quick-match", wish, app.key), 201)["game"]["id"] != game.id


def test_a_version_is_stale_after_a_move_and_when_it_is_yet_to_come(app):
    game = app.create()
    ok(game.post("/bids", {"bid": 3}))
    ok(game.post("/resign"))
    for version in (2, 5):
        refused(game.post("/bids", {"bid": 3, "expected_version": version}, 1), 409, "stale_version")
    ok(game.post("/bids", {"bid": 3, "expected_version": 3}, 1))


def test_a_game_is_kept_past_its_pause_however_late_the_worker_and_a_finished_one_has_its_own_time(make_app):
    app = make_app(keep_game_seconds=3600, keep_finished_seconds=7200)
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, grace_seconds=86_400)
    paused = ok(game.post("/seats/0/cover", seat=app.key))
    assert seconds_between(paused["paused_until"], paused["expires_at"]) == 3600
    app.let_pass(2 * 86_400)
    ok(game.autopilot(0, False))
    finished = game.resign()
    assert seconds_between(finished["finished_at"], finished["expires_at"]) == 7200
