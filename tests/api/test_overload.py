import gzip
from contextlib import ExitStack
from email.parser import BytesHeaderParser

import pytest

from spades.api import overload, yielding
from spades.api.overload import Shedder
from spades.api.shedding import incoming_call, refusal_of
from spades.monitoring import recent_use
from tests.support.client import Client, ok, refused
from tests.support.processes import eventually

GAME = "/v1/games/" + "0" * 20
ORDER = ("browsing", "other", "watching", "move", "probe")


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(overload, "time", clock := Clock())
    monkeypatch.setattr(recent_use, "time", clock)
    return clock


def overloaded(clock, for_redis=0.0):
    shedder = Shedder(0.4, lambda: for_redis)
    for _ in range(5):
        shedder.refuses("probe", "kubelet", 0.11)
        clock.now += 0.11
    return shedder


def refuses(shedder, priority, unread_seconds, address="here"):
    return bool(backlog := shedder.backlog(unread_seconds)) and shedder.refuses(priority, address, backlog)


@pytest.mark.parametrize(("queued", "count"), [(0.05, 0), (0.15, 1), (0.3, 3), (60, 4)])
@pytest.mark.parametrize("share_for_redis", [0, 0.5])
def test_browsing_goes_first_moves_last_and_probes_never(clock, queued, count, share_for_redis):
    shedder = overloaded(clock, queued * share_for_redis)
    assert (
        tuple(each for each in ORDER if refuses(shedder, each, queued * (1 - share_for_redis)))
        == ORDER[:count]
    )


def test_a_hiccup_is_no_overload_and_a_limit_of_nought_sheds_nothing(clock):
    shedder = overloaded(clock)
    clock.now += 5
    assert not refuses(shedder, "browsing", 3)
    assert not Shedder(0, lambda: 60).backlog(60)


def test_an_address_that_floods_is_refused_before_anybody_else_and_is_forgiven_when_it_stops(clock):
    shedder = overloaded(clock)
    assert [refuses(shedder, "move", 0.15, "greedy") for _ in range(50)] == [False] * 29 + [True] * 21
    assert not refuses(shedder, "move", 0.15)
    clock.now += 5
    assert not shedder.is_flooding("greedy")


@pytest.mark.parametrize(
    ("priority", "calls"),
    [
        (
            "move",
            [f"POST {GAME}/{tail}" for tail in ("bids", "plays", "blind-nil", "passes", "undo", "claim")],
        ),
        ("move", [f"PUT {GAME}/autopilot", f"OPTIONS {GAME}/bids"]),
        ("watching", [f"GET {GAME}/{tail}" for tail in ("view", "events", "stream")]),
        ("other", [f"GET {GAME}/hint", "POST /v1/join"]),
        ("browsing", ["POST /v1/games", f"GET {GAME}/record", "GET /", "GET /docs", "GET /nowhere"]),
        ("probe", ["GET /healthz", "GET /readyz", "GET /metrics"]),
    ],
)
def test_a_route_says_how_soon_it_is_shed(app, priority, calls):
    for method, path in map(str.split, calls):
        assert incoming_call(app.flask, {"REQUEST_METHOD": method, "PATH_INFO": path}).priority == priority, (
            path
        )


def test_shedding_a_call_flags_only_the_seat_that_made_it(make_app, clock):
    app = make_app()
    game, elsewhere = app.create(visibility="public"), app.create()

    def shed(tail, token, address="192.0.2.1"):
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": game.path + tail, "REMOTE_ADDR": address}
        clock.now += 0.005
        return refusal_of(app.flask, environ | {"HTTP_AUTHORIZATION": f"Bearer {token}"}, 1)

    while not shed("/view", "", "192.0.2.2"):
        pass
    assert all(shed("/view", token) for token in (game.spectator, game.tokens[0][:-1], elsewhere.tokens[0]))
    assert shed("/hint", game.tokens[1]) and shed("/view", game.tokens[2], "192.0.2.2")
    assert shed("/view", game.tokens[3])

    app.beat()
    flags = [app.store.failed_calls.of(game.id, [token.split(".")[2]]) for token in game.tokens.values()]
    assert [[each.was_flooding for each in of_seat] for of_seat in flags] == [[], [], [True], [False]]


@pytest.mark.parametrize("origin", ["https://app.example", "https://other.example", ""])
def test_a_refusal_has_the_cors_headers_of_any_other_answer_and_an_id_of_its_own(make_app, clock, origin):
    app = make_app(cors_origins="https://app.example")

    def shed(method="GET"):
        clock.now += 0.005
        return refusal_of(app.flask, {"REQUEST_METHOD": method, "PATH_INFO": "/", "HTTP_ORIGIN": origin}, 1)

    def cors(headers):
        return {name.lower(): value for name, value in headers.items() if "access-control" in name.lower()}

    first, second = (BytesHeaderParser().parsebytes(eventually(shed).partition(b"\r\n")[2]) for _ in range(2))
    assert cors(first) == cors(app.get("/healthz", headers={"Origin": origin}).headers)
    assert origin != "https://app.example" or first["Access-Control-Allow-Origin"] == origin
    assert first["X-Request-Id"] != second["X-Request-Id"]
    assert int(first["Content-Length"]) == len(first.get_payload(decode=True))
    assert shed("HEAD").endswith(b"\r\n\r\n")


def hold(stack, client, game, token, tail="/stream"):
    stack.enter_context(client.stream(game.path + tail, token))


def test_naming_ones_own_seat_gives_a_token_no_more_streams(make_app):
    app = make_app(rate_limits=True, max_waiting_per_credential=1, address="127.3.0.1")
    game = app.create()
    with ExitStack() as stack:
        hold(stack, app, game, game.tokens[0])
        refused(game.get("/stream?seat=0"), 429, "rate_limited")


def test_one_address_has_a_cap_across_games_and_an_api_key_has_none(make_app):
    app = make_app(rate_limits=True, max_waiting_per_address=2, address="127.3.0.2")
    games = [app.create(token=app.key) for _ in range(3)]
    with ExitStack() as stack, Client(app=app.flask, address="127.3.0.3") as neighbour:
        for game in games[:2]:
            hold(stack, app, game, game.tokens[0])
        assert "address" in refused(games[2].get("/stream"), 429, "rate_limited")["detail"]
        hold(stack, neighbour, games[2], games[2].tokens[0])
        hold(stack, app, games[2], app.key)
    with ExitStack() as stack:
        hold(stack, app, games[2], games[2].tokens[0])


def test_onlookers_leave_room_for_seated_players(make_app):
    app = make_app(max_waiting=4)
    game = app.create(visibility="public")
    with ExitStack() as stack:
        for token in (None, game.spectator, game.host):
            hold(stack, app, game, token)
        refused(game.get("/stream", game.spectator), 503, "overloaded")
        hold(stack, app, game, game.tokens[0])


@pytest.mark.parametrize("tail", ["/record", "/hands", "/events"])
def test_a_long_answer_gives_way_to_other_requests(app, monkeypatch, tail):
    game, pauses = app.create(rules={"max_hands": 1}), []
    game.play_out()
    monkeypatch.setattr(yielding, "_PIECE_SECONDS", -1)
    monkeypatch.setattr(yielding, "let_others_run", lambda: pauses.append(1))
    answer = ok(game.get(tail, headers={"Accept-Encoding": "identity"}))
    assert len(pauses) == len(answer.get("hands") or answer["events"])


def test_a_compressed_body_is_called_that_if_its_header_says_so(app):
    body, headers = gzip.compress(b"{}"), {"Content-Type": "application/json"}
    refused(app.post("/v1/games", content=body, headers=headers), 400, "malformed_json")
    answer = app.post("/v1/games", content=body, headers=headers | {"Content-Encoding": "gzip"})
    assert "uncompressed" in refused(answer, 415, "unsupported_media_type")["detail"]
