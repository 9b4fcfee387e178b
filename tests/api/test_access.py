import pytest

from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, ok, refused

ROLES = ("nobody", "spectator", "seat", "host", "key", "other_game", "other_key", "forged")
STRANGERS = (404, 404, 401)


@pytest.mark.parametrize(
    ("method", "tail", "body", "statuses"),
    [
        ("GET", "", None, (401, 200, 200, 200, 200)),
        ("GET", "/events", None, (401, 200, 200, 200, 200)),
        ("GET", "/hands", None, (401, 200, 200, 200, 200)),
        ("GET", "/record", None, (401, 200, 200, 200, 200)),
        ("GET", "/view", None, (401, 403, 200, 403, 403)),
        ("GET", "/view?seat=0", None, (401, 403, 200, 403, 200)),
        ("GET", "/view?seat=1", None, (401, 403, 403, 403, 200)),
        ("GET", "/view?seat=2", None, (401, 403, 403, 403, 403)),
        ("GET", "/stream?seat=2", None, (401, 403, 403, 403, 403)),
        ("POST", "/leave?seat=0", None, (401, 403, 204, 403, 204)),
        ("POST", "/seats/0/token", None, (401, 403, 200, 403, 200)),
        ("POST", "/seats/1/token", None, (401, 403, 403, 403, 200)),
        ("POST", "/swap", {"seats": [0, 1]}, (401, 403, 403, 200, 200)),
        ("POST", "/start", None, (401, 403, 403, 200, 200)),
        ("DELETE", "/seats/1", None, (401, 403, 403, 200, 200)),
        ("DELETE", "", None, (401, 403, 403, 204, 204)),
    ],
)
def test_who_may_do_what(app, method, tail, body, statuses):
    other_game = app.create().tokens[0]

    def status_for(role):
        game = app.create([HUMAN, HUMAN, BOT, OPEN], app.key)
        forged = game.spectator.replace("spectator", "host")
        tokens = (None, game.spectator, game.tokens[0], game.host, app.key, other_game, app.other_key, forged)
        return app.call(method, game.path + tail, body, tokens[ROLES.index(role)]).status_code

    assert tuple(map(status_for, ROLES)) == statuses + STRANGERS


@pytest.mark.parametrize("header", ["Bearer", "Bearer x", "Basic YTpi", "Bearer seat.x.y.z"])
def test_a_malformed_credential_gets_401_even_on_a_public_game(app, header):
    response = app.get(app.create(visibility="public").path, headers={"Authorization": header})
    refused(response, 401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"


def test_a_missing_game_looks_like_one_that_is_not_yours(app):
    private = app.create().path
    for token in (None, app.key):
        answers = {app.get(path, token).text for path in (private, "/v1/games/" + "0" * 20, "/v1/games/{x}*")}
        assert len(answers) == 1


def test_ids_metadata_and_the_invite_code_are_in_no_event_and_no_uncredentialed_read(app):
    seats = [{"kind": "human", "name": "Zoé", "external_id": "user-17"}, BOT, BOT, OPEN]
    game = app.create(seats, app.key, visibility="public", metadata={"room": "room-9"})
    secrets = ("user-17", "room-9", game.invite_code)
    listed = app.get("/v1/games?limit=200").text
    ok(game.post("/start", seat=game.host))
    game.resign()
    with app.stream(game.path + "/stream") as updates:
        streamed = str(list(updates))
    texts = [
        listed,
        streamed,
        game.get("/events", app.key).text,
        *(app.get(game.path + tail).text for tail in ("", "/record")),
    ]
    assert game.id in listed
    assert not [secret for secret in secrets for text in texts if secret in text]
    assert all(secret in game.get("", 0).text for secret in secrets)
    assert [secret in game.get("", game.spectator).text for secret in secrets] == [True, True, False]


def test_only_an_api_key_may_set_an_external_id(app):
    person = {"external_id": "user-17"}
    refused(app.post("/v1/games", {"seats": [HUMAN | person, BOT, BOT, BOT]}), 403, "forbidden")
    refused(app.post("/v1/quick-match", person), 403, "forbidden")
    refused(app.post("/v1/join", person | {"invite_code": "K7MQ-2XRD"}), 403, "forbidden")


def test_with_keys_set_creating_needs_one_but_joining_does_not(make_app):
    app = make_app(allow_anonymous=False)
    for path in ("/v1/games", "/v1/quick-match"):
        refused(app.post(path), 401, "unauthorized")
    assert app.create([HUMAN, OPEN, OPEN, OPEN], app.key).join()["seat"] == 1
    ok(make_app(api_keys=None, allow_anonymous=False).post("/v1/games"), 201)


def test_an_api_key_moves_for_a_human_seat(app):
    game = app.create(token=app.key)
    assert ok(game.post("/bids?seat=0", {"bid": 3}, app.key)) == game.view(0)


def test_the_host_cannot_delete_a_dealt_game_that_someone_joined_even_once_they_left(app):
    game = app.create([HUMAN, OPEN, BOT, BOT], app.key)
    game.join()
    ok(game.post("/leave", seat=1), 204)
    refused(app.call("DELETE", game.path, token=game.host), 403, "forbidden")
    ok(app.call("DELETE", game.path, token=app.key), 204)
    refused(game.get("/view"), 404, "not_found")


def test_the_first_secret_key_signs_and_all_verify(make_app):
    old, new = unique(), unique()
    before, during, after = (make_app(secret_key=keys) for keys in (old, f"{new},{old}", new))
    early, late = before.create(), during.create()
    assert [each.get(early.path, early.host).status_code for each in (before, during, after)] == [
        200,
        200,
        401,
    ]
    assert [each.get(late.path, late.host).status_code for each in (before, during, after)] == [401, 200, 200]


def test_cors_is_off_unless_origins_are_set(app, make_app):
    preflight = {
        "Origin": "https://app.example",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "idempotency-key",
    }
    open_to = make_app(cors_origins="https://app.example")
    assert "Access-Control-Allow-Origin" not in app.call("OPTIONS", "/v1/games", headers=preflight).headers
    assert (
        open_to.call("OPTIONS", "/v1/games", headers=preflight).headers["Access-Control-Allow-Headers"]
        == "idempotency-key"
    )
    error = open_to.get("/v1/nothing", headers={"Origin": "https://app.example"})
    assert "Retry-After" in error.headers["Access-Control-Expose-Headers"]
    assert (
        "Access-Control-Allow-Origin"
        not in open_to.get("/v1/presets", headers={"Origin": "https://appxexample"}).headers
    )
