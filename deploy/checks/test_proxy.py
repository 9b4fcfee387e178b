"""The compose file's nginx.conf, in a real nginx before two replicas. Only ports and paths are changed."""

import json
import os
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.client import Client, refused, simple_move
from tests.support.processes import (
    PATIENCE_SECONDS,
    ROOT,
    Process,
    RedisServer,
    Spades,
    eventually,
    free_port,
)

REPLICAS = ("127.0.0.2", "127.0.0.3")
CREATES_PER_MINUTE = 5
_JARS = ":".join(f"/usr/share/java/{jar}.jar" for jar in ("okhttp", "okio"))
_STREAMS = Path(__file__).parent / "streams"
# Each prints the encoding that it was sent, and then the stream's lines as they come.
FOLLOWERS = {
    "curl": ["curl", "--silent", "--noproxy", "*", "--no-buffer", "--compressed", "--include"],
    "fetch": ["node", _STREAMS / "follow.mjs"],
    "httpx": [sys.executable, _STREAMS / "follow.py"],
    "OkHttp": ["java", "-cp", _JARS, _STREAMS / "Follow.java"],
}


class DockersDns(socketserver.BaseRequestHandler):
    """Answers any question with the replicas' addresses."""

    def handle(self):
        query, server = self.request
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(REPLICAS), 0, 0)
        records = (struct.pack("!3HIH", 0xC00C, 1, 1, 60, 4) + socket.inet_aton(each) for each in REPLICAS)
        server.sendto(header + query[12:] + b"".join(records), self.client_address)


@contextmanager
def dns():
    with socketserver.UDPServer(("127.0.0.1", 0), DockersDns) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def nginx(folder, port, api_port, dns_port):
    config = (ROOT / "deploy" / "compose" / "nginx.conf").read_text()
    for theirs, ours in {
        "/tmp/": f"{folder}/",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "api:8000": f"api:{api_port}",
        "resolver 127.0.0.11": f"resolver 127.0.0.1:{dns_port}",
    }.items():
        assert theirs in config
        config = config.replace(theirs, ours)
    (folder / "nginx.conf").write_text(config)
    options = "daemon off;" + (" user nobody nogroup;" if os.geteuid() == 0 else "")
    return Process(["nginx", "-e", "stderr", "-c", folder / "nginx.conf", "-g", options], folder)


@pytest.fixture
def site(tmp_path):
    port, api_port = free_port(), free_port()
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path / "redis"))
        settings = {"redis_url": redis.url, "trusted_proxies": 1}
        settings |= {"rate_limits": "on", "creates_per_minute": CREATES_PER_MINUTE}
        replicas = []
        for host in REPLICAS:
            replica = Spades("api", tmp_path / host, "--host", host, "--port", api_port, **settings)
            replica.url = f"http://{host}:{api_port}"
            replicas.append(stack.enter_context(replica))
        for replica in replicas:
            replica.ready()
        proxy = stack.enter_context(nginx(tmp_path, port, api_port, stack.enter_context(dns())))
        http = stack.enter_context(Client(f"http://127.0.0.1:{port}"))
        eventually(lambda: http.get("/readyz").is_success)
        yield SimpleNamespace(http=http, replicas=replicas, port=port, proxy=proxy)


@contextmanager
def open_socket(site, game, token, **hello):
    with connect(f"ws://127.0.0.1:{site.port}{game.path}/socket", proxy=None) as connection:
        connection.send(json.dumps({"type": "hello", "token": token, **hello}))
        yield connection


def next_of(connection, kind):
    while (message := json.loads(connection.recv(PATIENCE_SECONDS)))["type"] != kind:
        assert message["type"] != "problem", message
    return message


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        next_of(connection, "nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def test_each_move_comes_down_a_stream_before_the_next_is_made(site):
    game = site.http.create()
    with site.http.stream(f"{game.path}/stream", game.tokens[0]) as updates:
        assert next(updates)["events"] == []
        for _ in range(8):
            # Were it held in a buffer, this would time out: nothing else is coming to push it on.
            assert game.step()["version"] == next(updates)["id"]


def test_a_socket_carries_moves_up_and_updates_down(site):
    game = site.http.create()
    with open_socket(site, game, game.tokens[game.table()["turn"]]) as connection:
        view = next_of(connection, "update")["view"]
        connection.send(json.dumps({"type": "bid", "id": "first", **simple_move(view)}))
        assert next_of(connection, "done")["version"] == game.table()["version"] > view["version"]
        for _ in range(7):
            version = game.step()["version"]
            while view["version"] < version:
                view = next_of(connection, "update")["view"]
            assert view["version"] == version


def test_a_refused_socket_gets_its_problem_and_close_code(site):
    with open_socket(site, site.http.create(), "not-a-token") as connection:
        assert next_of(connection, "problem")["problem"]["code"] == "unauthorized"
        assert close_code(connection) == 4401


def test_a_socket_is_told_that_its_replica_stops_and_resumes_on_another(site):
    game, (first, second) = site.http.create(), site.replicas
    assert second.stop() == 0
    with open_socket(site, game, game.tokens[0]) as connection:
        seen = next_of(connection, "update")["view"]["version"]
        second.start().ready()
        assert first.stop() == 0
        assert close_code(connection) == 1012
    game.step()
    with open_socket(site, game, game.tokens[0], after=seen) as connection:
        assert next_of(connection, "update")["events"] == game.events()[seen:]


def test_requests_reach_both_replicas(site):
    for _ in range(40):
        site.http.get("/v1/presets")
    assert all("/v1/presets" in replica.output for replica in site.replicas)


def _calls_about(game, replica):
    return sum(game.id in line and "/v1/games/{game_id}" in line for line in replica.output.splitlines())


def test_all_the_calls_about_one_game_reach_one_replica(site):
    game = site.http.create()
    for _ in range(12):
        game.step()
    assert sorted(_calls_about(game, replica) > 0 for replica in site.replicas) == [False, True]


@pytest.mark.parametrize("client", ["curl", "fetch", "httpx", "OkHttp"])
def test_a_gzipped_stream_brings_each_update_before_the_next_move_is_made(site, client):
    game = site.http.create(visibility="public")
    url = f"http://127.0.0.1:{site.port}{game.path}/stream"
    with subprocess.Popen([*FOLLOWERS[client], url], stdout=subprocess.PIPE, text=True) as follower:
        try:
            lines = (line.strip().lower() for line in follower.stdout)
            assert "content-encoding: gzip" in takewhile(lambda line: line != "id: 2", lines)
            for _ in range(8):
                assert f"id: {game.step()['version']}" in lines
        finally:
            follower.kill()


def test_a_client_cannot_dodge_a_rate_limit_by_naming_another_address(site):
    for number in range(CREATES_PER_MINUTE + 1):
        answer = site.http.post("/v1/games", headers={"X-Forwarded-For": f"127.0.1.{number}"})
    refused(answer, 429, "rate_limited")


def test_the_proxy_logs_a_failure_without_the_clients_address_or_an_invite_code(site):
    for replica in site.replicas:
        replica.kill()
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.77")) as client:
        url = f"http://127.0.0.1:{site.port}/?invite=K7MQ-2XRD"
        assert client.get(url, headers={"Referer": url}).status_code == 502
    eventually(lambda: '"status": 502' in site.proxy.output)
    assert not [secret for secret in ("K7MQ", "127.0.0.77") if secret in site.proxy.output]


def test_a_game_and_its_stream_go_on_while_each_replica_is_replaced(site):
    game = site.http.create()
    start = game.table()["version"]
    with site.http.stream(f"{game.path}/stream", game.tokens[0], start) as updates:
        for replica in site.replicas:
            assert replica.stop() == 0
            game.step()
            replica.start().ready()
            game.step()
        seen = [event for update in updates for event in update["events"]]

    last_id = seen[-1]["version"] if seen else start
    with site.http.stream(f"{game.path}/stream", game.tokens[0], last_id) as updates:
        seen += next(updates)["events"]
    assert seen == game.events()[start:]
    assert [event["type"] for event in seen].count("bid_made") == 4
