import pytest

from spades.usecases.seating import creating, rematches
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields


def kinds(table):
    return " ".join(seat["kind"] for seat in table["seats"])


def test_a_lobby_has_no_cards_and_the_last_seat_filled_deals(app):
    game = app.create([HUMAN, OPEN, OPEN, BOT])
    view = game.view()
    assert (view["status"], view["hand"], view["hand_number"], "turn" in view) == ("waiting", [], 0, False)
    refused(game.post("/bids", {"bid": 3}), 409, "wrong_phase")
    assert game.join(name="Ana", seat=2)["game"]["status"] == "waiting"
    refused(app.post("/v1/join", {"invite_code": game.invite_code, "seat": 2}), 409, "seat_taken")
    last = game.join(invite_code=" " + game.invite_code.lower().replace("-", " "))
    assert (last["seat"], last["game"]["status"]) == (1, "bidding")
    assert [seat.get("issued_to_creator") for seat in last["game"]["seats"]] == [True, None, None, None]
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 409, "table_full")


def test_only_a_public_game_can_be_joined_by_its_id(app):
    public, private = app.create([OPEN] * 4, visibility="public"), app.create([OPEN] * 4)
    ok(app.post("/v1/join", {"game_id": public.id}), 201)
    for body in (
        {"game_id": private.id},
        {"game_id": "0" * 20},
        {"invite_code": "0000-0000"},
        {"invite_code": "?"},
    ):
        refused(app.post("/v1/join", body), 404, "not_found")
    assert wrong_fields(app.post("/v1/join")) == {"invite_code"}


def test_an_api_key_joins_people_only_to_its_own_games(app):
    game = app.create([OPEN] * 4, app.key)
    body = {"invite_code": game.invite_code, "external_id": "user-17"}
    refused(app.post("/v1/join", body, app.other_key), 404, "not_found")
    assert ok(app.post("/v1/join", body, app.key), 201)["game"]["seats"][0]["external_id"] == "user-17"


def test_a_token_follows_its_player_through_a_swap(app):
    game = app.create([{"kind": "human", "name": "Zoé"}, OPEN, BOT, OPEN])
    assert kinds(ok(game.post("/swap", {"seats": [0, 3]}, game.host))) == "open open bot human"
    assert game.view(0)["seat"] == 3
    assert wrong_fields(game.post("/swap", {"seats": [1, 1]}, game.host)) == {"seats"}


def test_start_fills_the_open_seats_with_bots_and_closes_the_lobby(app):
    game = app.create([HUMAN, OPEN, BOT, OPEN])
    table = ok(game.post("/start", {"level": "easy"}, game.host))
    assert (table["status"], [seat.get("level") for seat in table["seats"]]) == (
        "bidding",
        [None, "easy", "normal", "easy"],
    )
    refused(game.post("/start", seat=game.host), 409, "wrong_phase")
    refused(game.post("/swap", {"seats": [0, 1]}, game.host), 409, "wrong_phase")
    refused(app.call("DELETE", game.path + "/seats/0", token=game.host), 409, "wrong_phase")


def test_removal_ends_the_token_and_the_invite_code(app):
    game = app.create([HUMAN, OPEN, OPEN, OPEN])
    game.join()
    table = ok(app.call("DELETE", game.path + "/seats/1", token=game.host))
    removed = game.tokens[1]
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 404, "not_found")
    assert game.join(invite_code=table["invite_code"])["seat"] == 1
    refused(game.get("/view", removed), 401, "unauthorized")


def test_leaving_opens_a_lobby_seat_and_gives_a_dealt_one_to_a_bot(app):
    lobby, game = app.create([HUMAN, HUMAN, OPEN, OPEN]), app.create()
    for each in (lobby, game):
        ok(each.post("/leave"), 204)
        refused(each.get(""), 401, "unauthorized")
    assert (kinds(lobby.table()), kinds(game.table())) == ("open human open open", "bot human human human")
    app.attend(game)
    assert game.table()["turn"] == 1


def test_a_team_concedes_once_all_its_humans_have_resigned(app):
    game = app.create()
    for _ in range(2):
        assert ok(game.post("/resign"))["status"] == "bidding"
    result = ok(game.post("/resign", seat=2))["result"]
    assert (result["winners"], result["reason"]) == (["B"], "resigned")
    assert [event["type"] for event in game.events()[2:]] == [
        "player_resigned",
        "player_resigned",
        "game_finished",
    ]
    refused(game.post("/resign", seat=1), 409, "game_finished")


def test_a_resignation_stands_when_the_partner_leaves_and_the_result_lists_who_left(app):
    game = app.create([HUMAN, BOT, {"kind": "human", "name": "Ana"}, BOT])
    ok(game.post("/resign"))
    ok(game.post("/leave", seat=2), 204)
    players = game.table()["result"]["players"]
    assert [(each["name"], each["left"]) for each in players if each["seat"] == 2] == [
        ("Ana", True),
        ("Bot 3", False),
    ]


def test_autopilot_plays_until_it_is_switched_off(app):
    game = app.create()

    def switch(seat, enabled):
        return ok(app.call("PUT", game.path + "/autopilot", {"enabled": enabled}, game.tokens[seat]))

    assert switch(0, True)["seats"][0]["autopilot"]
    switch(1, True)
    app.attend(game)
    switch(1, False)
    app.attend(game)
    assert game.table()["turn"] == 1
    assert [player["bot_moves"] for player in game.resign()["result"]["players"]] == [1, 0, 0, 0]


def test_a_ranked_game_has_no_hints_and_no_chosen_autopilot(app):
    game = app.create(assistance=False)
    refused(game.get("/hint"), 403, "forbidden")
    refused(app.call("PUT", game.path + "/autopilot", {"enabled": True}, game.tokens[0]), 403, "forbidden")
    ok(app.call("PUT", game.path + "/autopilot", {"enabled": False}, game.tokens[0]))


def test_quick_match_pools_by_rules_and_key_and_never_fills_another_table(make_app):
    app = make_app()
    app.create([OPEN] * 4, app.key, visibility="public", turn_seconds=60)

    def match(token, **body):
        joined = ok(app.post("/v1/quick-match", body, token), 201)
        return joined["game"]["id"], joined["seat"]

    first = match(app.key)[0]
    assert match(app.key, rules={"target_score": 500}) == (first, 1)
    assert [match(app.key, rules={"preset": "whiz"})[1], match(app.other_key)[1]] == [0, 0]
    assert [match(app.key)[1] for _ in range(3)] == [2, 3, 0]
    table = ok(app.get(f"/v1/games/{first}", app.key))
    assert (table["status"], table["turn_seconds"]) == ("bidding", 60)


def test_quick_match_moves_on_from_a_table_that_bots_filled_or_that_was_deleted(make_app):
    app = make_app()
    filled = Game(app, ok(app.post("/v1/quick-match", {"bots_after_seconds": 0}, app.key), 201))
    app.attend(filled)
    assert kinds(filled.table()) == "human bot bot bot"
    deleted = Game(app, ok(app.post("/v1/quick-match", token=app.key, key="k"), 201))
    ok(app.call("DELETE", deleted.path, token=app.key), 204)
    assert ok(app.post("/v1/quick-match", token=app.key), 201)["game"]["id"] not in (filled.id, deleted.id)
    refused(app.post("/v1/quick-match", token=app.key, key="k"), 404, "not_found")


def test_a_rematch_is_one_new_game_dealt_when_all_are_back(app):
    game = app.create(
        [{"kind": "human", "name": "Zoé"}, HUMAN, BOT, {"kind": "bot", "level": "easy"}],
        rules={"preset": "whiz"},
    )
    refused(game.post("/rematch"), 409, "wrong_phase")
    old = game.resign()
    first = ok(game.post("/rematch"), 201)
    assert (first["seat"], kinds(first["game"])) == (0, "human open bot bot")
    assert ok(game.post("/rematch"), 201) == first
    refused(app.post("/v1/join", {"game_id": first["game"]["id"]}), 404, "not_found")

    new = ok(game.post("/rematch", seat=1, key=unique()), 201)["game"]
    assert (new["id"], new["status"], new["rematch_of"]) == (game.table()["rematch_id"], "bidding", game.id)
    assert (new["rules"], new["seats"][0]["name"], new["seats"][3]["level"]) == (old["rules"], "Zoé", "easy")
    assert new["seed_hash"] != old["seed_hash"]
    assert [event["type"] for event in game.events()].count("rematch_opened") == 1


def test_a_player_sees_who_waits_for_the_rematch_without_taking_a_seat(app):
    game = app.create([HUMAN, HUMAN, BOT, HUMAN], late_join=True)
    game.resign()
    refused(game.get("/rematch", 1), 404, "not_found")
    rematch = Game(app, ok(game.post("/rematch"), 201))
    seen = ok(game.get("/rematch", 1))
    assert (seen["id"], kinds(seen), "invite_code" in seen) == (rematch.id, "human open bot open", False)
    refused(game.get("/rematch", game.host), 403, "forbidden")
    ok(rematch.post("/start"))
    assert ok(game.get("/rematch", 1))["status"] == "bidding"


@pytest.mark.parametrize("has_key", [False, True])
def test_a_rematch_with_no_key_shows_its_code_to_a_player_who_missed_the_deal(app, has_key):
    game = app.create(token=app.key if has_key else None, late_join=True)
    game.resign()
    rematch = Game(app, ok(game.post("/rematch"), 201))
    token = ok(game.get("/rematch/spectator-token", 1))["token"]
    assert [each["seat"] for each in ok(rematch.get("/presence", token))["seats"]] == [0]
    code = ok(rematch.post("/start"))["invite_code"]
    assert ok(game.get("/rematch", 1)).get("invite_code") == (None if has_key else code)
    assert "invite_code" not in ok(game.get("/rematch", game.spectator))


def test_leaving_if_waiting_never_gives_up_a_dealt_seat(app):
    game = app.create([HUMAN, HUMAN, OPEN, BOT])
    ok(game.post("/leave?if_waiting=true", seat=1), 204)
    ok(game.post("/start", seat=game.host))
    refused(game.post("/leave?if_waiting=true"), 409, "wrong_phase")
    assert wrong_fields(game.post("/leave?if_waiting=maybe")) == {"if_waiting"}
    ok(game.post("/leave?if_waiting=false"), 204)


def test_a_rematch_that_is_started_early_keeps_no_seat(app):
    game = app.create()
    game.resign()
    first, _ = (Game(app, ok(game.post("/rematch", seat=seat), 201)) for seat in (2, 1))
    assert kinds(ok(first.post("/start", seat=2))) == "bot human human bot"
    refused(game.post("/rematch", seat=0), 409, "table_full")


def test_the_old_token_cannot_fetch_a_rematch_token_that_was_replaced_nor_revive_a_deleted_rematch(app):
    game = app.create(token=app.key)
    game.resign()
    rematch = Game(app, ok(game.post("/rematch"), 201))
    ok(rematch.post("/seats/0/token", seat=app.key))
    refused(game.post("/rematch"), 409, "table_full")
    ok(app.call("DELETE", rematch.path, token=app.key), 204)
    refused(game.post("/rematch", seat=1), 404, "not_found")


def test_someone_removed_from_a_rematch_cannot_come_back_but_someone_who_left_can(app):
    game = app.create(token=app.key)
    game.resign()
    removed, left = (Game(app, ok(game.post("/rematch", seat=seat), 201)) for seat in (0, 1))
    ok(app.call("DELETE", removed.path + "/seats/0", token=app.key))
    ok(left.post("/leave", seat=1), 204)
    refused(game.post("/rematch", seat=0), 409, "table_full")
    assert ok(game.post("/rematch", seat=1), 201)["token"] != left.tokens[1]


@pytest.mark.parametrize("meanwhile", ["erasure", "deletion"])
def test_a_rematch_heeds_what_happens_to_the_old_game_while_it_is_made(app, monkeypatch, meanwhile):
    person = {"external_id": unique()}
    game = app.create([HUMAN | person, BOT, BOT, BOT], app.key)
    game.resign()

    def interrupted(*arguments):
        request = ("POST", "/v1/erasures", person) if meanwhile == "erasure" else ("DELETE", game.path, None)
        assert app.call(*request, app.key).is_success
        return creating.new_table(*arguments)

    monkeypatch.setattr(rematches, "new_table", interrupted)
    rematch = Game(app, ok(game.post("/rematch"), 201))
    assert ("external_id" in rematch.table()["seats"][0]) == (meanwhile == "deletion")


def test_the_rematch_of_a_table_that_waited_to_be_started_is_dealt_once_all_are_back(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT], auto_start=False)
    ok(game.post("/start", seat=game.host))
    game.resign()
    assert [ok(game.post("/rematch", seat=seat), 201)["game"]["status"] for seat in (0, 1)] == [
        "waiting",
        "bidding",
    ]
