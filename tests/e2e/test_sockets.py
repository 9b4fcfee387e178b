import json
import random
import signal
import socket as tcp
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from spades.store.redis.client import Clock
from tests.faults.faults import frozen
from tests.support import contract
from tests.support.app import App, unique
from tests.support.client import BOT, CALLS, HUMAN, OPEN, Client, ok, refused, simple_move
from tests.support.processes import PATIENCE_SECONDS, Spades, eventually
from tests.support.sockets import bare_socket, socket_to


def awaited(game):
    """The seat that is to move, the type of its message, and a legal body."""
    view = game.view(game.table()["turn"])
    return view["seat"], view["action"], simple_move(view)


def test_a_game_on_sockets_shows_each_seat_just_what_http_does(fleet):
    game = fleet.one.create(rules={"max_hands": 1})
    with ExitStack() as stack:
        replicas = (fleet.one, fleet.other) * 2
        sockets = [stack.enter_context(socket_to(http, game, n, after=0)) for n, http in enumerate(replicas)]
        onlooker = stack.enter_context(socket_to(fleet.other, game, game.spectator, after=0))
        version = game.table()["version"]
        while True:
            views = [socket.reach(version)["view"] for socket in sockets]
            assert views == [game.view(seat) for seat in range(4)]
            assert onlooker.reach(version)["table"] == game.table()
            for seat, view in enumerate(views):
                others = [*sockets[:seat], *sockets[seat + 1 :], onlooker]
                shown = json.dumps([socket.heard[-3:] for socket in others])
                assert not [card for card in view["hand"] if f'"{card}"' in shown]
            if (seat := views[0].get("turn")) is None:
                break
            message = {"type": views[seat]["action"], "id": unique(), **simple_move(views[seat])}
            contract.validator(f"#/components/schemas/Socket{message['type'].title()}Request").validate(
                message
            )
            version = sockets[seat].ask(message.pop("type"), **message)["version"]
        assert [socket.events() for socket in (*sockets, onlooker)] == [game.events()] * 5
        assert sockets[0].ask("signal", id="bye", code="good_game")["type"] == "done"


@pytest.mark.parametrize(("variant", "bots"), [("solo", 3), ("three_player", 2)])
def test_a_player_alone_plays_a_workers_bots_on_a_socket(fleet, variant, bots):
    game = fleet.one.create([HUMAN, *[BOT] * bots], rules={"variant": variant, "max_hands": 1})
    with socket_to(fleet.other, game, 0, after=0) as socket:
        while "result" not in (view := socket.updates()[-1]["view"]):
            if view["turn"] == 0:
                socket.reach(socket.ask(view["action"], id=unique(), **simple_move(view))["version"])
            else:
                socket.next("update")
        assert socket.events() == game.events()
    assert min(player["place"] for player in view["result"]["players"]) == 1


def test_a_socket_cut_at_random_points_applies_each_move_once_and_misses_no_event(fleet):
    rng, replicas = random.Random(1), (fleet.one, fleet.other)
    game = fleet.one.create(rules={"max_hands": 1})
    events, moves = [], 0
    while "turn" in game.table():
        (seat, kind, move), key, moves = awaited(game), unique(), moves + 1
        with socket_to(rng.choice(replicas), game, seat, after=len(events)) as socket:
            socket.send(kind, id=key, **move)
            if rng.random() < 0.3:
                socket.next("update", "done")
            socket.connection.socket.shutdown(tcp.SHUT_RDWR)
            events += socket.events()
        if rng.random() < 0.5:
            ok(rng.choice(replicas).post(game.path + CALLS[kind], move, game.tokens[seat], key=key))
        with socket_to(rng.choice(replicas), game, seat, after=len(events)) as socket:
            socket.reach(socket.ask(kind, id=key, **move)["version"])
            events += socket.events()
    assert events == game.events()
    assert moves == 56 == sum(event["type"] in ("bid_made", "card_played") for event in events)


def test_a_key_is_one_key_at_both_doors(fleet):
    game = fleet.one.create()
    (seat, kind, move), key = awaited(game), unique()
    first = ok(game.post(CALLS[kind], move, seat, key=key))
    with socket_to(fleet.other, game, seat) as socket:
        again = socket.ask(kind, id=key, **move)
        assert again == {"type": "done", "id": key, "version": first["version"], "replayed": True}
        assert socket.ask(kind, id=key, bid=move["bid"] + 1)["problem"]["code"] == "idempotency_key_reused"


@pytest.mark.parametrize(
    ("kind", "body", "in_turn"),
    [
        ("bid", {"bid": 3}, False),
        ("bid", {"bid": 14}, True),
        ("bid", {"bid": 3, "expected_version": 1}, True),
        ("bid", {"bid": 3, "expected_version": "1"}, True),
        ("bid", {"bid": 3.0, "expected_version": None, "card": "AS"}, True),
        ("play", {"card": "AS"}, True),
        ("play", {"card": "AS" + " " * 100}, True),
        ("play", {}, True),
        ("blind_nil", {"accept": True}, True),
        ("pass", {"cards": ["AS", "KS"]}, True),
    ],
)
def test_a_refused_move_has_the_problem_of_http_and_leaves_the_socket_open(fleet, kind, body, in_turn):
    game = fleet.one.create()
    seat = (game.table()["turn"] + (not in_turn)) % 4
    with socket_to(fleet.one, game, seat) as socket:
        over_http = game.post(CALLS[kind], body, seat).json()
        over_http.pop("request_id", None)
        assert socket.ask(kind, id="a", **body) == {"type": "problem", "id": "a", "problem": over_http}
        socket.reach(game.step()["version"])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "[" * 30_000,
        b"\xff",
        '{"type": []}',
        '{"type": "hello"}',
        '{"type": "bid", "bid": 3}',
        '{"type": "bid", "id": 7, "bid": 3}',
        '{"type": "bid", "id": "", "bid": 3}',
        '{"type": "bid", "id": "\\ud800", "bid": 3}',
    ],
    ids=lambda text: repr(text[:40]),
)
def test_a_bad_message_gets_a_problem_and_changes_nothing(fleet, text):
    game = fleet.one.create()
    before = game.table()
    with socket_to(fleet.one, game, before["turn"]) as socket:
        socket.connection.send(text)
        assert socket.next("problem", "done")["problem"]["status"] in (400, 422)
        assert socket.ask("signal", id="a", code="oops")["version"] == before["version"]


def test_the_close_code_says_why_a_socket_was_refused(fleet):
    game, other = fleet.one.create(), fleet.one.create()

    def close_code(path, **first):
        with bare_socket(fleet.one, path) as socket:
            socket.connection.send(json.dumps({"type": "hello"} | first))
            code = socket.until_closed()
            assert [message["problem"]["status"] for message in socket.heard] == [code - 4000]
            return code

    path = game.path + "/socket"
    assert close_code(path) == close_code(path, token="nonsense") == 4401
    assert close_code(path, token=other.tokens[0]) == 4000 + game.get("/stream", other.tokens[0]).status_code
    assert close_code(path + "?seat=1", token=game.tokens[0]) == 4403
    assert close_code(path, type="bid") == close_code(path, after=-1) == 4422
    ok(fleet.one.call("DELETE", game.path, token=game.host), 204)
    assert close_code(path, token=game.tokens[0]) == 4404
    assert fleet.one.http.get(other.path + "/socket").json()["code"] == "malformed_request"


def test_the_credential_may_be_in_the_header_and_a_spectator_cannot_move(fleet):
    game = fleet.one.create()
    header = {"Authorization": f"Bearer {game.spectator}"}
    with bare_socket(fleet.one, game.path + "/socket", additional_headers=header) as socket:
        socket.send("hello")
        assert socket.next("update") == {"type": "update", "events": [], "table": game.table()}
        assert socket.ask("bid", id="a", bid=3)["problem"]["code"] == "forbidden"


def test_a_ping_gets_the_version_last_sent_and_needs_neither_a_credential_nor_redis(fleet):
    game = fleet.one.create(visibility="public")
    with bare_socket(fleet.one, game.path + "/socket") as socket:
        socket.send("hello")
        table = socket.reach(game.step()["version"])["table"]
        with frozen(fleet.redis):
            socket.send("ping")
            pong = socket.next("pong", "problem")
        assert (pong["version"], pong["server_time"] > table["created_at"]) == (table["version"], True)
        assert socket.ask("ping", bid=3)["problem"]["code"] == "validation_failed"


def test_a_message_over_64_kib_closes_the_socket(fleet):
    game = fleet.one.create()
    with socket_to(fleet.one, game, 0) as socket:
        socket.connection.send(" " * 65_536)
        assert socket.next("problem")["problem"]["status"] == 400
        with suppress(ConnectionClosed):  # the close can come before the message's empty last frame has gone
            socket.connection.send([" " * 65_536, " "])
        assert socket.until_closed() == 4413


@pytest.mark.parametrize(("method", "tail", "code"), [("POST", "/seats/1/token", 4401), ("DELETE", "", 4404)])
def test_a_socket_ends_with_its_token_and_shows_nothing_more(fleet, method, tail, code):
    game = fleet.one.create([HUMAN, HUMAN, OPEN, BOT])
    with socket_to(fleet.one, game, 1) as near, socket_to(fleet.other, game, 1) as far:
        assert fleet.one.call(
            method, game.path + tail, token=game.tokens[1] if tail else game.host
        ).is_success
        game.post("/start", seat=game.host)
        assert [(socket.until_closed(), len(socket.updates())) for socket in (near, far)] == [(code, 1)] * 2


@pytest.mark.slow
def test_a_socket_closes_with_no_hello_and_ten_minutes_after_the_game(fleet):
    with App(fleet.redis.url, clock=Clock(ahead_ms=-595_000)) as earlier:
        game = earlier.create()
        game.resign()
    with socket_to(fleet.one, game, 0) as stayer, bare_socket(fleet.one, game.path + "/socket") as silent:
        assert (stayer.until_closed(), silent.until_closed()) == (1000, 4401)


def test_a_peer_that_floods_and_never_reads_is_dropped_while_others_play(fleet):
    flooded, game = fleet.one.create(), fleet.one.create()
    with bare_socket(fleet.one, flooded.path + "/socket", max_queue=1, compression=None) as socket:
        socket.send("hello", token=flooded.tokens[0])
        with pytest.raises(ConnectionClosed):
            for count in range(5000):
                # Each problem repeats the id.
                socket.send("nothing", id="x" * 30_000)
                if count in (10, 20):
                    game.step()
        assert game.happenings().count("bid_made") == 2


@pytest.mark.slow
def test_a_peer_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(fleet):
    game = fleet.one.create()
    with socket_to(fleet.one, game, 0) as alive, socket_to(fleet.one, game, 1) as dead:
        dead.connection.protocol.send_frame = lambda frame: None
        assert dead.until_closed() is None
        assert alive.ask("bid", id=unique(), bid=3)["type"] == "done"


def test_a_socket_outlives_a_restart_of_redis(fleet):
    game = fleet.one.create()
    (seat, kind, move), key = awaited(game), unique()
    with socket_to(fleet.one, game, seat) as mover, socket_to(fleet.other, game, game.spectator) as onlooker:
        fleet.redis.stop()
        refusal = mover.ask(kind, id=key, **move)
        assert (refusal["problem"]["code"], refusal["retry_after"]) == ("store_unavailable", 1)
        fleet.redis.start()
        version = eventually(lambda: mover.ask(kind, id=key, **move).get("version"))
        assert [each.reach(version)["events"][0]["type"] for each in (mover, onlooker)] == ["bid_made"] * 2
    for api in fleet.apis:
        api.ready()


def test_sigterm_closes_sockets_with_1012_even_before_their_hello(fleet):
    game, api = fleet.one.create(), fleet.apis[0]
    with socket_to(fleet.one, game, 1) as socket, bare_socket(fleet.one, game.path + "/socket") as silent:
        assert "spades_open_sockets 1.0" in fleet.one.get("/metrics").text
        assert api.stop(signal.SIGTERM) == 0
        assert (socket.until_closed(), silent.until_closed()) == (1012, 1012)
    assert "Traceback" not in api.output
    assert game.tokens[1] not in api.output
    api.start()
    api.ready()


def test_sockets_and_streams_share_a_cap_that_dropped_sockets_do_not_fill(fleet, tmp_path):
    settings = {"redis_url": fleet.redis.url, "rate_limits": "on", "max_waiting_per_credential": 2}
    with Spades("api", tmp_path, **settings) as api, Client(api.ready().url) as http:
        game = http.create()
        for _ in range(5):
            with socket_to(http, game, 0) as socket, suppress(OSError):
                socket.connection.socket.shutdown(tcp.SHUT_RDWR)
            eventually(lambda: "spades_open_sockets 0.0" in http.get("/metrics").text)
        with socket_to(http, game, 0), http.stream(game.path + "/stream", game.tokens[0]):
            refused(game.get("/stream"), 429, "rate_limited")
            with bare_socket(http, game.path + "/socket") as third:
                third.send("hello", token=game.tokens[0])
                assert third.until_closed() == 4429


@pytest.mark.parametrize(
    ("in_header", "on_socket"),
    [("é".encode(), "é"), (b"a", " a "), (b'"a\\"b"', 'a"b'), (b'"a"', '"a"')],
)
def test_a_key_means_the_same_however_it_is_written(fleet, in_header, on_socket):
    game = fleet.one.create()
    ok(game.post("/bids", {"bid": 3}, headers={"Idempotency-Key": in_header}))
    with socket_to(fleet.other, game, 0) as socket:
        assert socket.ask("bid", id=on_socket, bid=3) == {
            "type": "done",
            "id": on_socket,
            "version": 3,
            "replayed": True,
        }


def test_keys_that_are_not_utf_8_are_replayed_and_kept_apart(fleet):
    game = fleet.one.create()
    first, again, other = (
        game.post("/bids", {"bid": 3}, headers={"Idempotency-Key": key.encode("latin-1")}) for key in "ééè"
    )
    assert (first.status_code, again.headers["Idempotent-Replayed"], other.status_code) == (200, "true", 409)


@pytest.mark.parametrize("with_the_hello", [False, True])
def test_a_move_that_comes_with_the_close_frame_is_made(fleet, with_the_hello):
    game = fleet.one.create()
    frames = [
        Frame(Opcode.TEXT, json.dumps({"type": "hello", "token": game.tokens[0]}).encode()),
        Frame(Opcode.TEXT, b'{"type": "bid", "id": "a", "bid": 3}'),
        Frame(Opcode.CLOSE, (1000).to_bytes(2)),
    ]
    with bare_socket(fleet.one, game.path + "/socket") as socket:
        if not with_the_hello:
            socket.connection.socket.sendall(frames.pop(0).serialize(mask=True))
            socket.next("update")
        socket.connection.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
        socket.until_closed()
    eventually(lambda: "bid_made" in game.happenings())


def test_a_socket_by_way_of_http_1_0_is_told_the_setting_that_mends_it(fleet):
    lines = ["GET /v1/games/x/socket HTTP/1.0", "Upgrade: websocket", "Connection: upgrade", "Host: x"]
    lines += ["Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==", "", ""]
    with tcp.create_connection(("127.0.0.1", fleet.apis[0].port)) as proxy, proxy.makefile("rb") as answer:
        proxy.sendall("\r\n".join(lines).encode())
        assert answer.readline().split()[1] == b"400"
        assert b"proxy_http_version 1.1" in answer.read()


def test_sigterm_in_a_wave_of_reconnects_logs_no_traceback(fleet):
    api = fleet.apis[0]
    with ExitStack() as stack:
        (process := api.family()[-1]).send_signal(signal.SIGSTOP)
        for _ in range(300):
            phone = stack.enter_context(tcp.create_connection(("127.0.0.1", api.port)))
            phone.sendall(b"GET /v1/presets HTTP/1.1\r\nHost: x\r\n\r\n")
        process.send_signal(signal.SIGTERM)
        api.popen.send_signal(signal.SIGTERM)
        process.send_signal(signal.SIGCONT)
        assert api.popen.wait(PATIENCE_SECONDS) == 0
    assert "Bad file descriptor" not in api.output
    api.start().ready()


def test_a_brief_socket_gets_moves_in_place_of_an_update_and_may_send_nulls(fleet):
    game = fleet.one.create()
    with bare_socket(fleet.other, game.path + "/socket?updates=brief") as socket:
        socket.send("hello", token=game.tokens[0], after=None)
        assert socket.next("update", "moves")["view"] == game.view(0)
        socket.send("bid", id=unique(), bid=3, expected_version=None)
        assert socket.next("update", "moves", "problem")["events"] == game.events()[-1:]
        assert not socket.updates()[1:]
        ok(game.autopilot(3, True))
        assert socket.next("update", "moves")["view"] == game.view(0)
