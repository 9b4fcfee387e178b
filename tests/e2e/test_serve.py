"""`spades serve`, as whoever starts it meets it."""

import json
import os
import re
import signal
import socket
import subprocess

import psutil
import pytest

from tests.support.client import BOT, HUMAN, Client, ok
from tests.support.processes import PATIENCE_SECONDS, SPADES, Spades, environment, eventually, free_port

pytestmark = pytest.mark.slow


def alive(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_it_says_where_to_go_and_leaves_no_process_behind(tmp_path, how):
    with Spades("serve", tmp_path, data_dir=tmp_path / ("a long näme %20" * 8)) as spades:
        eventually(lambda: f"{spades.url}/docs" in spades.output)
        family = spades.family()
        assert len(family) >= 5
        assert spades.stop(how) == (-how if how == signal.SIGKILL else 0)
        eventually(lambda: not alive(family))
        assert "Traceback" not in spades.output


def test_ctrl_c_which_a_terminal_sends_to_every_part_still_stops_redis_last(tmp_path):
    with Spades("serve", tmp_path) as spades:
        os.killpg(spades.ready().popen.pid, signal.SIGINT)
        assert spades.popen.wait(PATIENCE_SECONDS) == 0
        assert re.findall(r"Received (SIG\w+)", (tmp_path / ".spades/redis.log").read_text()) == ["SIGTERM"]
        assert "store_unavailable" not in spades.output


def test_it_restarts_each_part_that_dies(tmp_path):
    with Spades("serve", tmp_path) as spades, Client(spades.ready().url) as http:
        game = http.create([HUMAN, BOT, BOT, BOT])
        for part in psutil.Process(spades.popen.pid).children():
            part.kill()
            eventually(lambda part=part: not alive([part]))
        eventually(lambda: game.post("/bids", {"bid": 3}, key="k").is_success)
        assert eventually(lambda: game.get("/view?wait=30").json().get("status") == "playing")
        assert spades.output.count("part_restarted") == 3


def test_a_kill_of_everything_loses_no_move_and_the_clock_runs_on_with_nobody_connected(tmp_path):
    with Spades("serve", tmp_path) as spades, Client(spades.ready().url) as http:
        game = http.create()
        for _ in range(20):
            last = game.step()
        clocked = http.create([BOT, HUMAN, BOT, BOT], turn_seconds=1, grace_seconds=0, rules={"max_hands": 1})
        spades.kill()
        spades.start().ready()
        assert game.view(last["seat"]) == last
        result = eventually(lambda: clocked.table().get("result"))
        assert [player["bot_moves"] for player in result["players"]] == [14] * 4
        assert [event["type"] for event in clocked.events()].count("turn_timed_out") == 2


def failure(*command, env, cwd):
    done = subprocess.run([*SPADES, *map(str, command)], env=env, cwd=cwd, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_what_keeps_it_from_starting_is_said_in_a_line_with_what_to_do(tmp_path, server):
    def serve(port=None, **env):
        return failure("serve", "--port", port or free_port(), env=environment() | env, cwd=tmp_path)

    assert "Install Redis 7.0 or later" in serve(PATH="")
    assert "choose another with --port" in serve(server.port)
    assert "change SPADES_DATA_DIR" in serve(SPADES_DATA_DIR=str(server.folder / ".spades"))
    assert "Set SPADES_DATA_DIR" in serve(SPADES_DATA_DIR=str(server.folder / "output" / "below"))
    assert "SPADES_API_KEYS: write name:key" in serve(SPADES_API_KEYS="nameless")
    assert "Set SPADES_REDIS_URL" in failure("worker", env=environment(), cwd=tmp_path)


def raw(server, request):
    with (
        socket.create_connection(("127.0.0.1", server.port)) as connection,
        connection.makefile("rb") as answer,
    ):
        connection.sendall(request)
        connection.shutdown(socket.SHUT_WR)
        return answer.read()


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"GET /v1/presets HTTP/1.1\r\nHost: x\r\nAuthorization Bearer hunter2\r\n\r\n", 400),
        (b"GET /" + b"hunter2" * 2000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", 400),
        (
            b"GET /v1/games/x?hunter2 HTTP/1.1\r\nAuthorization: Bearer \xe9hunter2\r\nHost: x\r\n\r\n",
            401,
        ),
        (b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n", 400),
        (b"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nhunter2\r\n", 400),
        (
            b"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n10001\r\n"
            + b" " * 0x10001
            + b"\r\n0\r\n\r\n",
            413,
        ),
    ],
    ids=range(6),
)
def test_broken_http_gets_a_problem_and_none_of_it_is_logged(server, request_, status):
    answer = raw(server, request_)
    assert answer.startswith(b"HTTP/1.1 %d " % status)
    assert b"application/problem+json" in answer
    assert b"X-Request-Id" in answer
    assert "hunter2" not in server.output


def test_a_request_is_logged_with_its_id_and_its_game_and_no_credential(server, http):
    game = http.create()
    request_id = game.post("/bids", {"bid": 3}).headers["X-Request-Id"]
    ok(game.post("/leave"), 204)
    (line,) = [json.loads(line) for line in server.output.splitlines() if request_id in line]
    assert (line["game_id"], line["route"], line["status"]) == (game.id, "/v1/games/{game_id}/bids", 200)
    assert not [
        secret
        for secret in (*game.tokens.values(), game.host, game.invite_code)
        if secret[-9:] in server.output
    ]
