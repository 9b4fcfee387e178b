import pytest

from spades.failures import StoreUnavailable
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields


def replayed(response, status=200):
    assert response.headers.get("Idempotent-Replayed") == "true"
    return ok(response, status)


def test_a_repeated_create_gives_the_same_ids_and_tokens_and_the_current_table(app, make_app):
    key = unique()
    first = ok(app.post("/v1/games", key=key), 201)
    Game(app, first).step()
    again = replayed(make_app().post("/v1/games", {}, key=key), 201)
    assert again["game"]["version"] == 3
    assert again | {"game": first["game"]} == first


def test_a_repeated_move_changes_nothing_and_shows_the_current_view(app):
    game = app.create()
    assert "Idempotent-Replayed" not in game.post("/bids", {"bid": 3, "expected_version": 2}, key="k").headers
    game.step()
    again = replayed(game.post("/bids", {"expected_version": 2, "bid": 3}, key="k"))
    assert (again["version"], again) == (4, game.view())


def test_a_repeat_that_would_be_legal_again_is_still_not_applied_twice(app):
    game = app.create([HUMAN, OPEN, BOT, BOT])
    first = ok(game.post("/swap", {"seats": [0, 1]}, game.host, key="k"))
    assert replayed(game.post("/swap", {"seats": [0, 1]}, game.host, key="k")) == first


def test_the_same_key_with_another_request_is_refused(app):
    game, key = app.create(), unique()
    ok(game.post("/bids", {"bid": 3}, key="k"))
    assert refused(game.post("/bids", {"bid": 4}, key="k"), 422, "idempotency_key_reused")["errors"]
    refused(game.post("/resign", key="k"), 422, "idempotency_key_reused")
    ok(app.post("/v1/games", key=key), 201)
    refused(app.post("/v1/games", {"assistance": False}, key=key), 422, "idempotency_key_reused")


def test_a_key_is_scoped_to_its_caller_and_its_game(app):
    games = [app.create(token=app.key), app.create(token=app.key)]
    for game in games:
        ok(game.post("/bids?seat=0", {"bid": 3}, app.key, key="k"))
        ok(game.post("/bids", {"bid": 3}, 1, key="k"))
        assert ok(game.post("/bids", {"bid": 3}, 2, key="k"))["version"] == 5
    created = {
        ok(app.post("/v1/games", token=token, key="k"), 201)["game"]["id"]
        for token in (app.key, app.other_key)
    }
    assert len(created) == 2


def test_a_refused_request_does_not_use_its_key_up(app):
    game, key = app.create([HUMAN, HUMAN, OPEN, BOT]), unique()
    refused(app.post("/v1/join", {"invite_code": app.create().invite_code}, key=key), 409, "table_full")
    ok(app.post("/v1/join", {"invite_code": game.invite_code}, key=key), 201)
    refused(game.post("/bids", {"bid": 3}, 1, key="k"), 409, "not_your_turn")
    game.step()
    assert ok(game.post("/bids", {"bid": 4}, 1, key="k"))["seats"][1]["bid"] == 4


def test_a_key_has_a_longest_length_and_with_no_credential_a_shortest(app):
    assert wrong_fields(app.post("/v1/games", key="x" * 15)) == {"Idempotency-Key"}
    assert wrong_fields(app.post("/v1/games", token=app.key, key="x" * 256)) == {"Idempotency-Key"}
    ok(app.post("/v1/games", token=app.key, key="{x} *" + "x" * 250), 201)


@pytest.mark.parametrize("key", ['"a' + " " * 16 + '"', '"' + "x" * 14 + '"', '"' + r"\\" * 8 + '"'])
def test_quotes_and_spaces_do_not_make_a_short_key_long_enough(app, key):
    assert wrong_fields(app.post("/v1/games", key=key)) == {"Idempotency-Key"}
    ok(app.post("/v1/games", key=f'" {unique()[:16]} "'), 201)


def test_a_repeat_on_a_deleted_game_gets_404(app):
    key = unique()
    game = Game(app, ok(app.post("/v1/games", key=key), 201))
    game.step(key="k")
    ok(app.call("DELETE", game.path, token=game.host), 204)
    refused(app.post("/v1/games", key=key), 404, "not_found")
    refused(game.post("/bids", {"bid": 3}, key="k"), 404, "not_found")


def test_an_ended_token_may_repeat_only_the_request_that_ended_it(app):
    game = app.create()
    game.step(key="bid")
    ok(game.post("/leave", key="leave"), 204)
    replayed(game.post("/leave", key="leave"), 204)
    refused(game.post("/bids", {"bid": 3}, key="bid"), 401, "unauthorized")
    refused(game.post("/resign", key="leave"), 401, "unauthorized")
    refused(game.post("/leave"), 401, "unauthorized")


def test_a_repeated_reissue_gives_the_same_new_token(app):
    game = app.create()
    new = ok(game.post("/seats/0/token", key="k"))
    assert replayed(game.post("/seats/0/token", key="k")) == new
    assert game.view(new["token"])["seat"] == 0


def test_a_repeated_join_keeps_its_seat_after_the_code_was_replaced_but_not_after_removal(app):
    game, key = app.create([HUMAN, OPEN, OPEN, OPEN]), unique()
    body = {"invite_code": game.invite_code}
    first = ok(app.post("/v1/join", body, key=key), 201)
    ok(app.call("DELETE", game.path + "/seats/0", token=game.host))
    again = replayed(app.post("/v1/join", body, key=key), 201)
    assert (again["seat"], again["token"]) == (first["seat"], first["token"])
    other_code = {"invite_code": app.create([OPEN] * 4).invite_code}
    refused(app.post("/v1/join", other_code, key=key), 422, "idempotency_key_reused")
    ok(app.call("DELETE", game.path + "/seats/1", token=game.host))
    refused(app.post("/v1/join", body, key=key), 401, "unauthorized")


@pytest.mark.parametrize("path", ["/v1/games", "/v1/quick-match"])
@pytest.mark.parametrize("committed", [False, True])
def test_after_a_503_a_retry_has_its_effect_once_whether_or_not_the_first_was_committed(
    make_app, monkeypatch, path, committed
):
    app = make_app()
    commit = app.store.games.commit

    def lose_the_answer(*arguments):
        if committed:
            commit(*arguments)
        raise StoreUnavailable

    with monkeypatch.context() as patch:
        patch.setattr(app.store.games, "commit", lose_the_answer)
        response = app.post(path, token=app.key, key="k")
    refused(response, 503, "store_unavailable")
    assert response.headers["Retry-After"] == "1"
    again = app.post(path, token=app.key, key="k")
    assert ("Idempotent-Replayed" in again.headers) == committed
    (table,) = ok(app.get("/v1/games", app.key))["games"]
    assert table["id"] == ok(again, 201)["game"]["id"]
    assert [seat["kind"] for seat in table["seats"]].count("human") == 1


def test_what_one_process_remembers_never_outvotes_what_another_committed(app, make_app):
    game, elsewhere = app.create(), make_app()
    new_token = ok(elsewhere.post(game.path + "/seats/0/token", token=game.tokens[0]))["token"]
    refused(game.post("/bids", {"bid": 3}), 401, "unauthorized")
    ok(elsewhere.post(game.path + "/bids", {"bid": 3}, new_token))
    assert ok(game.post("/bids", {"bid": 4}, 1))["version"] == 5


def test_a_keys_repeat_for_a_player_who_has_since_left_succeeds_and_shows_no_cards(app):
    game = app.create(token=app.key)
    ok(game.post("/bids?seat=0", {"bid": 3}, app.key, key="k"))
    ok(game.post("/leave"), 204)
    assert replayed(game.post("/bids?seat=0", {"bid": 3}, app.key, key="k"))["hand"] == []


def test_a_switch_of_autopilot_that_comes_late_does_nothing_if_its_key_has_been_used(app):
    game, key = app.create(), unique()

    def switch(enabled):
        return app.call("PUT", game.path + "/autopilot", {"enabled": enabled}, game.tokens[1], key)

    ok(switch(False))
    refused(switch(True), 422, "idempotency_key_reused")
    assert game.view(1)["seats"][1]["autopilot"] is False


def test_a_deleted_game_leaves_none_of_its_idempotency_records(redis, make_app):
    app = make_app(redis.url)
    game = app.create(token=app.key)
    game.step(key="a move")
    for tail, seat in (("/resign", 0), ("/seats/1/token", 1), ("/leave", 3)):
        assert game.post(tail, seat=seat, key=tail).is_success
    assert redis.client.keys("*:moves:*")
    ok(app.call("DELETE", game.path, token=app.key), 204)
    assert redis.client.keys("*:moves:*") + redis.client.keys("*:receipt*") == []
