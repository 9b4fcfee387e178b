import random
from contextlib import ExitStack

import pytest

from tests.bots.test_endings import DEAL, TO_THE_KING
from tests.support.client import HUMAN, OPEN, Client, ok, refused


def new_address():
    """For the request's environment only: nothing is sent to it."""
    return "127." + ".".join(str(random.SystemRandom().randrange(1, 255)) for _ in range(3))


@pytest.fixture
def limited(make_app):
    return lambda **settings: make_app(**{"rate_limits": True, "address": new_address()} | settings)


def test_creating_is_limited_by_address_across_replicas_and_a_key_has_its_own_limit(limited):
    address = new_address()
    one, other = (limited(address=address, creates_per_minute=2, key_requests_per_minute=3) for _ in range(2))
    assert [each.post("/v1/games").status_code for each in (one, other, one)] == [201, 201, 429]
    response = other.post("/v1/games")
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60
    assert [one.post("/v1/games", token=one.key).status_code for _ in range(4)] == [201, 201, 201, 429]
    with Client(app=one.flask, address=new_address()) as neighbour:
        ok(neighbour.post("/v1/games"), 201)


def test_opening_a_table_by_quick_match_or_a_rematch_counts_as_creating_one(limited):
    app = limited(creates_per_minute=2)
    finished = app.create()
    finished.resign()
    pools = [app.post("/v1/quick-match", {"pool": app.key + pool}) for pool in ("a", "b", "a")]
    assert [each.status_code for each in pools] == [201, 429, 201]
    refused(finished.post("/rematch"), 429, "rate_limited")


def test_past_its_allowance_of_endings_only_that_address_gets_a_rule_of_thumb(limited):
    app, plays = limited(reviews_per_minute=2), TO_THE_KING.replace("/", "").split()

    def ending_at(scores):
        return app.create(
            [HUMAN] * 4,
            rules={"spades_lead": "any_time"},
            deals=[{"hands": [{"cards": hand.split()} for hand in DEAL]}],
            start={"scores": scores, "bids": [3, 3, 3, 2], "plays": plays},
        )

    early, last = ending_at([40, 51]), ending_at([440, 451])
    cards = [ok(game.get("/hint", game.tokens[3]))["card"] for game in (early, early, last, last, last)]
    assert cards == ["3H", "3H", "AH", "AH", "3H"]
    with Client(app=app.flask, address=new_address()) as neighbour:
        assert ok(neighbour.get(f"/v1/games/{last.id}/hint", token=last.tokens[3]))["card"] == "AH"


def test_joining_is_limited(limited):
    app = limited(requests_per_minute=2)
    body = {"invite_code": app.create([OPEN] * 4).invite_code}
    assert [app.post("/v1/join", body).status_code for _ in range(3)] == [201, 201, 429]
    refused(app.post("/v1/quick-match"), 429, "rate_limited")


def test_after_too_many_wrong_invite_codes_even_a_right_one_tells_nothing(limited):
    app = limited(wrong_invites_per_minute=2)
    right, wrong = {"invite_code": app.create([OPEN] * 4).invite_code}, {"invite_code": "0000-0000"}
    tries = (right, right, right, wrong, wrong, wrong, right)
    assert [app.post("/v1/join", body).status_code for body in tries] == [201, 201, 201, 404, 404, 429, 429]


def test_wrong_credentials_are_limited_and_a_players_own_move_never_is(limited):
    app = limited(wrong_credentials_per_minute=2, creates_per_minute=1, requests_per_minute=1)
    game = app.create()
    assert [game.get("", "wrong").status_code for _ in range(3)] == [401, 401, 429]
    assert [game.step()["version"] for _ in range(4)] == [3, 4, 5, 6]


def test_streams_and_waits_are_capped_for_a_credential_and_for_the_process(limited):
    app = limited(max_waiting=3, max_waiting_per_credential=2)
    game = app.create()
    with ExitStack() as stack:
        for seat in (1, 1):
            stack.enter_context(app.stream(game.path + "/stream", game.tokens[seat]))
        refused(game.get("/view?wait=1", 1), 429, "rate_limited")
        stack.enter_context(app.stream(game.path + "/stream", game.tokens[2]))
        refused(game.get("/stream", 3), 503, "overloaded")
        game.step()
        ok(game.get("/view?wait=1", 1))
        ok(app.get("/readyz"))
    with app.stream(game.path + "/stream", game.tokens[1]) as updates:
        assert next(updates)["id"] == 3


def test_a_public_game_that_is_gone_is_no_wrong_invite_code(limited):
    app = limited(wrong_invites_per_minute=1)
    assert [app.post("/v1/join", {"game_id": "0" * 20}).status_code for _ in range(3)] == [404] * 3


@pytest.mark.parametrize("path", ["/v1/games", "/v1/join", "/v1/quick-match"])
def test_no_body_is_read_for_a_wrong_credential_or_past_the_rate_limit(limited, monkeypatch, path):
    app = limited(creates_per_minute=1, requests_per_minute=1)
    app.post(path)
    monkeypatch.delattr("spades.api.body._read")
    refused(app.post(path, {}, "wrong"), 401, "unauthorized")
    refused(app.post(path, {}), 429, "rate_limited")
