import gzip
from contextlib import ExitStack

import pytest

from spades.api import overload, sharing
from spades.api.overload import Shedder
from tests.support.client import Client, ok, refused

CREATE, RECORD, VIEW, BID = "/v1/games", "/v1/games/x/record", "/v1/games/x/view", "/v1/games/x/bids"


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(overload, "time", clock := Clock())
    return clock


def overloaded(clock, for_redis=0.0, on_hindered_player=lambda: None):
    shedder = Shedder(0.4, lambda: for_redis, on_hindered_player)
    for _ in range(5):
        shedder.refuses("/healthz", 0.11)
        clock.now += 0.11
    return shedder


@pytest.mark.parametrize(
    ("queued", "shed"),
    [(0.05, []), (0.15, [CREATE, RECORD]), (0.3, [CREATE, RECORD, VIEW]), (60, [CREATE, RECORD, VIEW, BID])],
)
@pytest.mark.parametrize("share_for_redis", [0, 0.5])
def test_creates_and_history_go_first_moves_last_and_probes_never(clock, queued, shed, share_for_redis):
    shedder = overloaded(clock, queued * share_for_redis)
    paths = (CREATE, RECORD, VIEW, BID, "/healthz", "/readyz", "/metrics")
    assert [path for path in paths if shedder.refuses(path, queued * (1 - share_for_redis))] == shed


def test_a_hiccup_is_no_overload_and_a_limit_of_nought_sheds_nothing(clock):
    shedder = overloaded(clock)
    clock.now += 5
    assert shedder.refuses(CREATE, 3) is None
    assert Shedder(0, lambda: 60, pytest.fail).refuses(BID, 60) is None


@pytest.mark.parametrize("call", ["bids", "view", "stream", "events", "socket"])
def test_refusing_a_move_or_the_news_of_a_turn_stops_the_clocks(clock, call):
    told = []
    shedder = overloaded(clock, on_hindered_player=lambda: told.append(1))
    assert (shedder.refuses("/v1/games/x/hint", 1), told) == ("other", [])
    assert shedder.refuses(f"/v1/games/x/{call}", 1)
    assert told == [1]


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
    monkeypatch.setattr(sharing, "_PIECE_SECONDS", -1)
    monkeypatch.setattr(sharing, "give_way", lambda: pauses.append(1))
    answer = ok(game.get(tail))
    assert len(pauses) == len(answer.get("hands") or answer["events"])


@pytest.mark.parametrize("headers", [{"Content-Encoding": "gzip"}, {}])
def test_a_compressed_body_is_called_that(app, headers):
    answer = app.post(
        "/v1/games", content=gzip.compress(b"{}"), headers={"Content-Type": "application/json"} | headers
    )
    assert "uncompressed" in refused(answer, 415, "unsupported_media_type")["detail"]
