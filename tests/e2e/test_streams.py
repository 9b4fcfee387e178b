import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.app import unique
from tests.support.client import BOT, CALLS, HUMAN, OPEN, Client, ok, refused, simple_move
from tests.support.processes import Spades, eventually


def test_a_move_on_one_replica_reaches_a_stream_on_another(fleet):
    game = fleet.one.create()
    with fleet.other.stream(game.path + "/stream", game.tokens[1]) as updates:
        assert next(updates)["events"] == []
        game.step()
        assert next(updates) == {"id": 3, "events": game.events()[2:], "view": game.view(1)}


def test_a_stream_cut_at_random_points_sees_every_event_once_across_a_restart_of_redis(fleet):
    rng = random.Random(1)
    game = fleet.one.create(rules={"max_hands": 1})
    events, connections = [], 0

    def move():
        """Between two updates. A connection to the Redis that was stopped may give one 503."""
        table = eventually(lambda: (read := game.get("")).is_success and read.json())
        if "turn" in table:
            view = eventually(lambda: (read := game.get("/view", table["turn"])).is_success and read.json())
            call = partial(game.post, CALLS[view["action"]], simple_move(view), view["seat"], key=unique())
            eventually(lambda: call().is_success)

    while not events or events[-1]["type"] != "game_finished":
        http, connections = rng.choice((fleet.one, fleet.other)), connections + 1
        with http.stream(game.path + "/stream", game.spectator, len(events)) as updates:
            for count, update in enumerate(updates):
                events += update["events"]
                assert update["id"] == len(events)
                if (connections, count) == (2, 0):
                    fleet.redis.stop()
                    fleet.redis.start()
                    for api in fleet.apis:
                        api.ready()
                move()
                if rng.random() < 0.15:
                    break
    assert events == game.events()
    assert connections > 2


@pytest.mark.parametrize("ending", ["leave", "remove", "reissue", "delete"])
def test_an_open_stream_ends_with_its_token_and_shows_nothing_more(fleet, ending):
    game = fleet.one.create([HUMAN, HUMAN, OPEN, BOT])
    method, tail, token = {
        "leave": ("POST", "/leave", game.tokens[1]),
        "remove": ("DELETE", "/seats/1", game.host),
        "reissue": ("POST", "/seats/1/token", game.tokens[1]),
        "delete": ("DELETE", "", game.host),
    }[ending]
    with ExitStack() as stack:
        streams = [
            stack.enter_context(http.stream(game.path + "/stream", game.tokens[1]))
            for http in (fleet.one, fleet.other)
        ]
        assert [next(updates)["id"] for updates in streams] == [1, 1]
        assert fleet.one.call(method, game.path + tail, token=token).is_success
        game.post("/start", seat=game.host)
        assert [list(updates) for updates in streams] == [[], []]
    assert game.get("/stream", 1).status_code == (404 if ending == "delete" else 401)


def test_sigterm_ends_streams_and_waits_cleanly_and_the_clients_carry_on_elsewhere(fleet):
    game, api = fleet.one.create(), fleet.apis[0]
    with (
        fleet.one.stream(game.path + "/stream", game.tokens[1]) as updates,
        ThreadPoolExecutor() as pool,
        Client(api.url) as idle,
    ):
        cursor = next(updates)["id"]
        ok(idle.get("/healthz"))
        wait = pool.submit(game.get, "/view?wait=30", 2)
        eventually(lambda: "spades_open_waits 1.0" in fleet.one.get("/metrics").text)
        assert api.stop(signal.SIGTERM) == 0
        assert (list(updates), ok(wait.result())["version"]) == ([], cursor)
    assert "Traceback" not in api.output
    api.start()
    game.client = fleet.other
    game.step()
    with fleet.other.stream(game.path + "/stream", game.tokens[1], cursor) as updates:
        assert [event["type"] for event in next(updates)["events"]] == ["bid_made"]
    api.ready()


def test_a_phone_is_not_kept_out_by_the_streams_that_it_dropped(fleet, tmp_path):
    settings = {"redis_url": fleet.redis.url, "rate_limits": "on", "max_waiting_per_credential": 2}
    with Spades("api", tmp_path, **settings) as api, Client(api.ready().url) as http:
        game = http.create()
        for _ in range(10):
            with http.stream(game.path + "/stream", game.tokens[0]) as updates:
                next(updates)
        with (
            http.stream(game.path + "/stream", game.tokens[0]),
            http.stream(game.path + "/stream", game.tokens[0]),
        ):
            refused(game.get("/stream"), 429, "rate_limited")


def test_a_stream_whose_client_has_gone_gives_up_its_place_before_any_heartbeat(redis, tmp_path):
    no_heartbeats = "from spades.cli import main; from spades.server import api; load = api._Gunicorn.load\n"
    no_heartbeats += (
        "def patched(app):\n from spades.live import subscription as s; s.HEARTBEAT_SECONDS = 10**6\n"
    )
    no_heartbeats += " return load(app)\napi._Gunicorn.load = patched; main.main()"
    program = [sys.executable, "-c", no_heartbeats]
    with (
        Spades("api", tmp_path, program=program, redis_url=redis.url, max_waiting=1) as api,
        Client(api.ready().url) as http,
    ):
        game = http.create()
        for seat in (0, 1):
            with http.stream(game.path + "/stream", game.tokens[seat]) as updates:
                next(updates)
            eventually(lambda: "spades_open_streams 0.0" in http.get("/metrics").text)
