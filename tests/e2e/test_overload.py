"""Shedding and slow clients, on a real gunicorn."""

import http.client
import json
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from spades.api import connections
from spades.store.health.uptime import SILENCE_MS
from spades.store.keys import KEYS
from tests.faults import nuisances
from tests.faults.plain_worker import PLAIN_WORKER
from tests.support.client import Client, ok
from tests.support.processes import RedisServer, Spades, eventually

pytestmark = pytest.mark.slow

# `spades`, with less patience for a body.
IMPATIENT = [
    sys.executable,
    "-c",
    "from spades.server import gevent_worker as w; from spades.cli import main; "
    "w.BODY_SECONDS = 0.5; main.main()",
]
# `spades`, in whose eyes the requests of a queue come half a millisecond apart, however slow the machine.
STEADY = [
    sys.executable,
    "-c",
    """
import itertools, types
from spades.cli import main
from spades.server.gevent_worker import Worker

def run(worker, run=Worker.run):
    from spades.api import overload  # not sooner: metrics must first be given their folder
    overload.time = types.SimpleNamespace(monotonic=itertools.count(1, 0.0005).__next__)
    run(worker)

Worker.run = run
main.main()
""",
]


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    settings = {"max_queue_ms": 1, "cors_origins": "https://app.example"}
    with (
        RedisServer(folder / "redis") as redis,
        Spades("api", folder, program=STEADY, redis_url=redis.url, **settings) as api,
    ):
        yield api.ready()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says how long a request lay unread")
def test_requests_that_queued_get_overloaded_unread_while_probes_pass_and_the_connections_live_on(api):
    headers = {"Content-Type": "application/json", "Accept-Language": "fr", "Origin": "https://app.example"}
    with ExitStack() as stack:
        lines = [
            stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", api.port)))
            for _ in range(200)
        ]
        (process := api.family()[-1]).send_signal(signal.SIGSTOP)
        for number, line in enumerate(lines):
            line.request(*("POST", "/v1/games", b"{}", headers) if number % 2 else ("GET", "/healthz"))
        time.sleep(0.05)
        process.send_signal(signal.SIGCONT)
        answers = [(answer := line.getresponse(), json.loads(answer.read())) for line in lines]
        assert {answer.status for answer, _ in answers[::2]} == {200}
        shed = [(number, *each) for number, each in enumerate(answers) if each[0].status == 503]
        number, answer, problem = shed[0]
        assert (problem["code"], answer.headers["Retry-After"], problem["detail"][:10]) == (
            "overloaded",
            "1",
            "Ce serveur",
        )
        assert answer.headers["Access-Control-Allow-Origin"] == "https://app.example"
        lines[number].request("GET", "/metrics")
        assert (
            f'spades_requests_shed_total{{kind="browsing"}} {len(shed)}.0'
            in lines[number].getresponse().read().decode()
        )


def test_a_body_that_trickles_is_cut_off(redis, tmp_path):
    with (
        Spades("api", tmp_path, program=IMPATIENT, redis_url=redis.url) as api,
        socket.create_connection(("127.0.0.1", api.ready().port), timeout=0.1) as slow,
    ):
        slow.sendall(
            b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
            b"Content-Length: 60000\r\n\r\n"
        )
        while True:
            try:
                answer = slow.recv(4096)
                break
            except TimeoutError:
                slow.sendall(b" ")
        assert (answer[:12], b"Connection: close" in answer, b"too long" in answer) == (
            b"HTTP/1.1 400",
            True,
            True,
        )


@pytest.mark.parametrize(
    "sent", [b"", b"GET /healthz HTTP/1.1\r\nHo", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"]
)
def test_a_connection_with_no_whole_request_is_closed_after_the_keep_alive(redis, tmp_path, sent):
    with Spades("api", tmp_path, redis_url=redis.url, keep_alive_seconds=1) as api:
        with socket.create_connection(("127.0.0.1", api.ready().port), timeout=70) as idle:
            idle.sendall(sent)
            received = b"".join(iter(lambda: idle.recv(4096), b""))
            assert received.count(b"HTTP/1.1") == sent.count(b"\r\n\r\n")
        with Client(api.url) as client:
            ok(client.get("/healthz"))


def test_a_head_that_trickles_is_cut_off_after_the_keep_alive(redis, tmp_path):
    with (
        Spades("api", tmp_path, redis_url=redis.url, keep_alive_seconds=1) as api,
        socket.create_connection(("127.0.0.1", api.ready().port), timeout=0.05) as slow,
    ):
        slow.sendall(b"GET /healthz HTTP/1.1\r\nHost: ")

        def is_closed():
            try:
                slow.sendall(b"x")
                return slow.recv(1) == b""
            except OSError as error:
                return not isinstance(error, TimeoutError)

        eventually(is_closed)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says how long a request lay unread")
def test_bytes_count_as_unread_only_from_when_the_process_was_ready_for_them(monkeypatch):
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as far,
    ):
        far.sendall(b"two requests at once")
        with server.accept()[0] as near:
            eventually(lambda: connections.unread_seconds(near, ready_since=0) > 0.05)
            monkeypatch.setattr(connections, "time", SimpleNamespace(monotonic=lambda: 100))
            assert connections.unread_seconds(near, ready_since=100) == 0


@pytest.mark.parametrize("nuisance", [nuisances.pipeline_waits, nuisances.send_refused_messages])
def test_a_caller_who_makes_their_own_calls_wait_stops_no_strangers_clock(redis, tmp_path, nuisance):
    settings = {"redis_url": redis.url, "max_queue_ms": 400}
    with (
        Spades("api", tmp_path / "one", **settings) as one,
        Spades("api", tmp_path / "other", **settings) as other,
        Spades("worker", tmp_path / "worker", program=PLAIN_WORKER, **settings),
        Client(other.ready().url) as http,
        nuisances.during(nuisance, one.ready().port),
    ):
        game = http.create(turn_seconds=1, assistance=False)
        eventually(lambda: game.happenings().count("turn_timed_out") >= 3)
        # A machine that stalls makes a true outage, which is a silence in the beats.
        _, *times = map(int, redis.client.get(KEYS[0].uptime).split())
        assert all(end - start > SILENCE_MS for start, end in zip(times[::2], times[1::2], strict=True))
        assert "clock_extended" not in game.happenings() or len(times) > 2
