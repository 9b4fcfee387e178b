"""Time banks and timed games, through all that can stop a clock; and the evidence that a backend gets."""

import json

import pytest
from click.testing import CliRunner

from spades.cli.verify import verify
from tests.support.client import BOT, HUMAN, ok, person, refused, seconds_between, wrong_fields

# So long that the test's own time is lost in the rounding.
CLOCKS = {"turn_seconds": 1000, "bank_seconds": 3000}


def banks(game):
    return [
        round(seat["bank_ms"] / 1000, -2) if "bank_ms" in seat else None for seat in game.table()["seats"]
    ]


def seconds_left(game):
    table = game.table()
    return round(seconds_between(table["server_time"], table["turn_deadline"]), -2)


def verified(record):
    return CliRunner().invoke(verify, ["-"], input=json.dumps(record)).exit_code == 0


@pytest.fixture
def timed(make_app, redis):
    """An app whose clock and outages no other test shares."""
    app = make_app(redis.url)
    app.beat()
    return app


def pass_time(app, seconds):
    app.let_pass(seconds)
    app.beat()


def test_a_bank_needs_a_clock(app):
    assert wrong_fields(app.post("/v1/games", {"bank_seconds": 60})) == {"bank_seconds", "turn_seconds"}


def test_a_bank_is_spent_only_once_the_turns_own_time_is_up_and_lasts_the_game(timed):
    game = timed.create(**CLOCKS)
    assert seconds_left(game) == 4000
    for seconds in (900, 1500):
        pass_time(timed, seconds)
        assert banks(game) == [3000] * 4
        game.step()
    assert timed.run_out(game)["turn"] == 3
    game.step()
    game.step()
    assert (banks(game), seconds_left(game)) == ([3000, 2500, 0, 3000], 3500)


def test_an_outage_costs_no_bank(timed):
    game = timed.create(**CLOCKS)
    pass_time(timed, 1200)
    timed.let_pass(2000)
    timed.beat(silence_ms=1_000_000)
    game.step()
    assert banks(game)[0] == 2800


def test_autopilot_neither_spares_a_bank_nor_charges_it_twice(timed):
    game = timed.create(**CLOCKS)
    pass_time(timed, 1500)
    for enabled in (True, False):
        ok(game.autopilot(0, enabled))
    assert seconds_left(game) == 2500
    game.step()
    assert banks(game)[0] == 2500


def test_a_cover_stops_the_bank_and_a_pause_costs_none(timed):
    game = timed.create([HUMAN, BOT, BOT, BOT], timed.key, grace_seconds=9000, **CLOCKS)
    pass_time(timed, 1500)
    assert "paused_until" in ok(game.post("/seats/0/cover", seat=timed.key))
    pass_time(timed, 5000)
    ok(game.autopilot(0, False))
    assert (banks(game), seconds_left(game)) == ([2500, None, None, None], 3500)


def test_a_newcomer_has_a_full_bank_and_one_who_comes_back_has_their_own(timed):
    game = timed.create([person("a"), HUMAN, HUMAN, HUMAN], timed.key, **CLOCKS)
    pass_time(timed, 1500)
    for who, bank in (("b", 3000), ("a", 2500)):
        ok(game.post("/seats/0/replace", person(who), timed.key))
        assert (banks(game)[0], seconds_left(game)) == (bank, 1000 + bank)


def test_an_undo_gives_no_bank_back(timed):
    game = timed.create([HUMAN, BOT, BOT, BOT], undo=True, **CLOCKS)
    pass_time(timed, 1500)
    game.step()
    ok(game.post("/undo"))
    assert (banks(game)[0], seconds_left(game)) == (2500, 3500)


def test_the_first_hand_to_finish_after_the_time_is_the_last_and_the_record_verifies(timed):
    game = timed.create(
        game_seconds=3600, rules={"preset": "custom", "target_score": 2000, "tie_break": "shared"}, **CLOCKS
    )
    table = game.table()
    assert seconds_between(table["created_at"], table["ends_at"]) == 3600
    while game.step()["hand_number"] == 1:
        pass
    pass_time(timed, 3601)
    view = game.play_out()
    best = max(team["score"] for team in view["teams"])
    assert (view["hand_number"], view["result"]["reason"]) == (2, "time_up")
    assert view["result"]["winners"] == [team["team"] for team in view["teams"] if team["score"] == best]
    record = ok(game.get("/record"))
    assert (record["format_version"], verified(record)) == (3, True)
    assert not any(verified(record | {"time_up_in_hand": number}) for number in (1, 3))


def test_a_timed_game_that_is_paused_past_its_end_still_plays_its_hand_out(timed):
    game = timed.create(
        [HUMAN, BOT, BOT, BOT], timed.key, game_seconds=60, undo=True, rules={"tie_break": "shared"}
    )
    ends_at = ok(game.post("/seats/0/cover", seat=timed.key))["ends_at"]
    pass_time(timed, 100)
    game.step()
    ok(game.post("/undo"))
    ok(game.autopilot(0, True))
    while "result" not in (table := game.table()):
        timed.attend(game)
    assert (table["ends_at"], table["hand_number"], table["result"]["reason"]) == (ends_at, 1, "time_up")
    assert verified(ok(game.get("/record")))


def test_a_record_with_events_says_who_moved_and_when(app):
    game = app.create()
    game.step()
    record = ok(game.get("/record?with=events"))
    assert (record["events"], verified(record)) == (game.events(), True)
    assert "events" not in ok(game.get("/record"))


def test_only_the_key_gets_a_review_while_a_ranked_game_goes_on(app):
    game = app.create(token=app.key, assistance=False)
    while game.step()["hand_number"] == 1:
        pass
    ok(game.post("/hands/1/review?seat=0", seat=app.key), 202)
    refused(game.get("/hands/1/review"), 403, "forbidden")
