import pytest

from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, person, refused, wrong_fields

DEFAULTS = {"grace_seconds": 300, "late_join": False, "auto_start": True, "join": "anyone", "rematch": True}


def public_ids(app):
    return {table["id"] for table in ok(app.get("/v1/games?limit=200"))["games"]}


def test_the_options_are_shown_with_their_defaults_and_a_rematch_inherits_them(app):
    assert DEFAULTS.items() <= app.create().table().items()
    assert app.create(turn_seconds=900).table()["grace_seconds"] == 900
    chosen = {"grace_seconds": 0, "cover_after_seconds": 9, "late_join": True, "join": "key_only"}
    game = app.create(token=app.key, **chosen)
    game.resign()
    assert chosen.items() <= ok(game.post("/rematch"), 201)["game"].items()


@pytest.mark.parametrize(
    "body",
    [
        {"grace_seconds": -1},
        {"grace_seconds": 604_801},
        {"cover_after_seconds": 0},
        {"late_join": 1},
        {"join": "key_only"},
    ],
)
def test_a_wrong_option_is_named(app, body):
    assert wrong_fields(app.post("/v1/games", body)) == set(body)


def test_without_auto_start_a_full_table_waits_unlisted_while_partners_are_chosen(app):
    game = app.create([HUMAN, HUMAN, HUMAN, OPEN], auto_start=False, visibility="public")
    assert game.id in public_ids(app)
    assert game.join()["game"]["status"] == "waiting"
    assert game.id not in public_ids(app)
    ok(game.post("/swap", {"seats": [1, 2]}, game.host))
    assert ok(game.post("/start", seat=game.host))["status"] == "bidding"


def test_with_key_only_nobody_else_seats_people_or_is_offered_the_table(app):
    game = app.create([OPEN] * 4, app.key, join="key_only", visibility="public")
    for body in ({"invite_code": game.invite_code}, {"game_id": game.id}):
        refused(app.post("/v1/join", body), 403, "forbidden")
        ok(app.post("/v1/join", body, app.key), 201)
    assert game.id not in public_ids(app)


def test_a_rematch_can_be_ruled_out(app):
    game = app.create(rematch=False)
    game.resign()
    refused(game.post("/rematch"), 403, "forbidden")


def test_a_reserved_seat_is_taken_only_by_the_keys_join_with_that_id(app):
    refused(app.post("/v1/games", {"seats": [person("ana", "open"), BOT, BOT, BOT]}), 403, "forbidden")
    game = app.create([person("ana", "open"), OPEN, person("bo", "open"), BOT], app.key)
    code = {"invite_code": game.invite_code}
    refused(app.post("/v1/join", code | {"seat": 0}), 409, "seat_taken")
    assert game.join(app.key, external_id="bo")["seat"] == 2
    assert game.join()["seat"] == 1
    ok(game.post("/leave", seat=2), 204)
    for token, body in ((None, code), (app.key, code), (app.key, code | {"external_id": "cy"})):
        refused(app.post("/v1/join", body, token), 409, "table_full")
    game.join(app.key, external_id="bo")
    assert game.join(app.key, external_id="ana")["game"]["status"] == "bidding"


def test_an_erasure_opens_a_reserved_seat(app):
    who = unique()
    game = app.create([person(who, "open"), HUMAN, BOT, BOT], app.key)
    ok(app.post("/v1/erasures", {"external_id": who}, app.key))
    assert who not in game.get("", app.key).text
    assert game.join()["seat"] == 0


def test_lifting_a_reservation_opens_the_seat_and_bars_nobody(app):
    game = app.create([person("ana", "open"), HUMAN, BOT, BOT], app.key, visibility="public")
    ok(app.call("DELETE", game.path + "/seats/0", token=app.key))
    assert ok(app.post("/v1/join", {"game_id": game.id, "external_id": "ana"}, app.key), 201)["seat"] == 0


def test_a_reservation_is_its_persons_only_seat_and_outlasts_their_being_put_in_it(app):
    game = app.create([person("ana", "open"), OPEN, BOT, BOT], app.key)
    code = {"invite_code": game.invite_code}
    refused(app.post("/v1/join", code | {"external_id": "ana", "seat": 1}, app.key), 409, "seat_taken")
    token = ok(game.post("/seats/0/replace", person("ana"), app.key))["token"]
    ok(game.post("/leave", seat=token), 204)
    refused(app.post("/v1/join", code | {"seat": 0}), 409, "seat_taken")


def test_whoever_left_can_join_late_only_in_the_seat_that_they_had(app):
    game = app.create([HUMAN, BOT, person("ana"), BOT], app.key, late_join=True)
    ana = {"invite_code": game.invite_code, "external_id": "ana"}
    ok(game.post("/leave", seat=2), 204)
    refused(app.post("/v1/join", ana | {"seat": 1}, app.key), 409, "seat_taken")
    assert game.join(app.key, external_id="ana")["seat"] == 2


def ranked_rematch_without_seat_1(app, token):
    game = app.create([HUMAN, HUMAN, BOT, BOT], token, assistance=False, late_join=True)
    ok(game.post("/leave", seat=1), 204)
    del game.tokens[1]
    game.resign()
    return Game(app, ok(game.post("/rematch"), 201))


def test_only_the_key_fills_a_vacated_seat_of_a_ranked_rematch(app):
    rematch = ranked_rematch_without_seat_1(app, app.key)
    refused(app.post("/v1/join", {"invite_code": rematch.table()["invite_code"]}), 403, "forbidden")
    refused(app.post("/v1/join", {"invite_code": rematch.table()["invite_code"]}, app.key), 409, "table_full")
    assert ok(rematch.post("/seats/1/replace", person("bo"), app.key))["game"]["status"] == "bidding"


def test_with_no_key_a_bot_keeps_a_vacated_seat_of_a_ranked_rematch(app):
    table = ranked_rematch_without_seat_1(app, None).table()
    assert (table["status"], table["seats"][1]["kind"]) == ("bidding", "bot")


def test_a_late_joiner_takes_a_bots_seat_and_changes_no_deal(app):
    game = app.create([person("ana"), BOT, HUMAN, BOT], app.key, late_join=True, visibility="public")
    code = {"invite_code": game.invite_code}
    refused(app.post("/v1/join", code | {"seat": 2}), 409, "seat_taken")
    refused(app.post("/v1/join", code | {"external_id": "ana"}, app.key), 409, "table_full")
    joined = game.join(entropy="mine")
    assert (joined["seat"], "entropy" in joined["game"]["seats"][1]) == (1, False)
    assert game.events()[-1].items() >= {"type": "player_joined", "seat": 1}.items()
    game.resign()
    assert "over" in refused(app.post("/v1/join", code), 409, "table_full")["detail"]


def test_the_rematch_of_a_late_join_game_has_a_code_that_takes_no_kept_seat(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT], late_join=True)
    game.resign()
    rematch = Game(app, ok(game.post("/rematch"), 201))
    rematch.invite_code = rematch.table()["invite_code"]
    refused(app.post("/v1/join", {"invite_code": rematch.invite_code}), 409, "table_full")
    ok(game.post("/rematch", seat=1), 201)
    assert rematch.join()["seat"] == 2


@pytest.mark.parametrize(
    "difference",
    [
        {"pool": "gold"},
        {"turn_seconds": 30},
        {"bot_delay_ms": 5},
        {"assistance": False},
        {"rematch": False},
        {"bots_after_seconds": 900},
    ],
)
def test_quick_match_seats_together_only_those_who_agree(make_app, difference):
    app = make_app()
    plain, other, same = (
        ok(app.post("/v1/quick-match", body, app.key), 201)["game"] for body in ({}, difference, difference)
    )
    assert plain["id"] != other["id"] == same["id"]
    assert all(other[name] == value for name, value in difference.items() if name in other)


def test_a_repeated_quick_match_of_someone_already_waiting_keeps_that_seat_after_the_deal(make_app):
    app = make_app()
    first, again = (app.post("/v1/quick-match", {"external_id": "ana"}, app.key, key=key) for key in "ab")
    for _ in range(3):
        ok(app.post("/v1/quick-match", token=app.key), 201)
    repeat = app.post("/v1/quick-match", {"external_id": "ana"}, app.key, key="b")
    assert len({ok(each, 201)["token"] for each in (first, again, repeat)}) == 1


def test_a_lobby_made_under_a_key_is_never_left_to_its_players(app):
    game = app.create([HUMAN, HUMAN, OPEN, OPEN], app.key)
    ok(game.post("/leave"), 204)
    refused(game.post("/start", seat=1), 403, "forbidden")
