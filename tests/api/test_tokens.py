"""Host and spectator tokens, and the limit on a game's log."""

import pytest

from spades.table import commits
from tests.support.client import BOT, HUMAN, ok, refused
from tests.support.pools import Pool, play_until


@pytest.mark.parametrize("role", ["host", "spectator", "seat"])
def test_the_signing_key_alone_forges_no_token(app, role):
    sign = app.flask.extensions["spades"].credentials.token
    game = app.create(visibility="public")
    game.resign()
    for game_id in (game.id, ok(game.post("/rematch"), 201)["game"]["id"], Pool(app).search(1).id):
        for nonce in ("", "0" * 16, game.spectator.split(".")[2] if role != "spectator" else "1"):
            for method in ("GET", "DELETE"):
                refused(
                    app.call(method, f"/v1/games/{game_id}", token=sign(role, game_id, nonce)),
                    401,
                    "unauthorized",
                )


def test_who_may_fetch_the_spectator_token(app):
    game, ranked = (app.create(token=app.key, assistance=assistance) for assistance in (True, False))
    for table, who in ((game, 0), (ranked, ranked.host), (ranked, app.key)):
        assert ok(table.get("/spectator-token", who)) == {"token": table.spectator}
    refused(ranked.get("/spectator-token"), 403, "forbidden")
    refused(game.get("/spectator-token", game.spectator), 403, "forbidden")
    matched = Pool(app).search(1)
    assert ok(matched.get("", ok(matched.get("/spectator-token"))["token"]))["id"] == matched.id


def test_replacing_the_spectator_token_ends_the_old_one_and_its_streams(http):
    game = http.create()
    for who in (0, game.spectator):
        refused(game.post("/spectator-token", seat=who), 403, "forbidden")
    with http.stream(game.path + "/stream", game.spectator) as updates:
        next(updates)
        first, again = (ok(game.post("/spectator-token", seat=game.host, key="k")) for _ in range(2))
        assert list(updates) == []
    refused(game.get("", game.spectator), 401, "unauthorized")
    assert first == again == ok(game.get("/spectator-token"))
    ok(game.get("", first["token"]))


def test_a_game_with_a_full_log_can_only_be_played_to_its_end(app, monkeypatch):
    game = app.create([HUMAN, HUMAN, HUMAN, BOT], app.key, late_join=True, rules={"max_hands": 1})
    ok(game.autopilot(1, True))
    monkeypatch.setattr(commits, "MAX_EVENTS", game.table()["version"])
    for answer in (
        game.autopilot(0, True),
        game.post("/seats/0/token"),
        game.post("/seats/0/cover", seat=app.key),
        game.post("/seats/3/replace", BOT, app.key),
        app.post("/v1/join", {"invite_code": game.invite_code}),
    ):
        assert "limit" in refused(answer, 403, "forbidden")["detail"]
    ok(game.autopilot(1, False))
    ok(game.post("/leave", seat=game.tokens.pop(2)), 204)
    assert play_until(app, game, lambda table: "result" in table)["result"]["reason"] == "max_hands"
