import socket
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from spades.worker import receiver as receivers
from spades.worker import sender
from spades.worker.receiver import FAILURES_TO_PAUSE, back_off_seconds
from spades.worker.sender import SENDERS, Attempt, Sender
from tests.support.client import ok
from tests.support.processes import eventually
from tests.support.receiver import SECRET, Receiver


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@contextmanager
def raw_server(answer):
    """`answer` is given each connection once its request has come. Gives the port, and the requests."""
    requests = []

    def serve():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as connection, suppress(OSError):
                    requests.append(connection.recv(65_536))
                    answer(connection)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1], requests
        listener.shutdown(socket.SHUT_RDWR)


def trickling(head):
    def answer(connection):
        connection.sendall(head)
        while True:
            time.sleep(0.05)
            connection.sendall(b"x")

    return answer


def test_one_keys_stuck_backlog_is_in_no_other_keys_way(redis, receiver, make_app, run_worker, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 3600)
    with Receiver() as stuck:
        stuck.answering.clear()
        urls = f"stuck:{stuck.url},fine:{receiver.url}"
        app = make_app(redis.url, api_keys="stuck:one,fine:two", webhook_url=urls, webhook_secret=SECRET)
        for _ in range(4 * SENDERS):
            app.create(token="one")
        run_worker(app)
        eventually(lambda: stuck.attempts == SENDERS)
        game, unhooked = app.create(token="two"), app.create()
        eventually(lambda: receiver.of(game.id))
        now = app.store.games.now(game.id)
        untouched = sum(redis.client.zcount(key, 0, now) for key in redis.client.keys("*:outbox:stuck"))
        assert (stuck.attempts, untouched) == (SENDERS, 3 * SENDERS)
        assert not redis.client.keys(f"*notice*{unhooked.id}*")


def test_a_queue_is_still_served_and_erased_after_its_name_has_lost_its_own_url(
    redis, receiver, make_app, run_worker
):
    settings = {"api_keys": "acme:one", "webhook_secret": SECRET}
    game = make_app(redis.url, webhook_url="acme:http://127.0.0.1:9/", **settings).create(
        [{"kind": "human", "external_id": "ana"}] * 4, "one"
    )
    later = make_app(redis.url, webhook_url=receiver.url, **settings)
    ok(later.post("/v1/erasures", {"external_id": "ana"}, "one"))
    assert all(0 < redis.client.ttl(key) <= 4 * 86_400 for key in redis.client.keys("*:notice:*"))
    run_worker(later)
    assert "ana" not in eventually(lambda: receiver.of(game.id))[0]["data"].values()


def test_a_webhook_that_gets_410_is_not_sent_again(redis, receiver, make_app, run_worker):
    app, receiver.status = make_app(redis.url, webhook_url=receiver.url, webhook_secret=SECRET), 410
    app.create()
    run_worker(app)
    eventually(lambda: not redis.client.keys("*:notice:*"))
    assert receiver.attempts == 1


@pytest.mark.parametrize(
    ("header", "seconds"), [("120", 120), ("Fri, 31 Dec 2100 23:59:59 GMT", 3600), ("soon", 0)]
)
def test_retry_after_rests_the_whole_receiver_for_up_to_an_hour(receiver, monkeypatch, header, seconds):
    receiver.status, receiver.headers = 429, {"Retry-After": header}
    monkeypatch.setattr("tests.support.contract.validator", lambda _: AnyBody)
    monkeypatch.setattr(receivers, "time", StoppedClock())
    resting = receivers.Receiver(Sender(receiver.url, (SECRET,)))
    assert resting.send("msg", b"{}").status == 429
    assert resting.pause_left() == seconds


class AnyBody:
    def validate(_):
        pass


class StoppedClock:
    now = 1000

    def monotonic(self):
        return self.now


class Answering:
    status = 503

    def send(self, *_):
        return Attempt(None if self.status < 300 else "failed", self.status)


def test_a_failing_receiver_is_tried_by_one_at_a_time_and_ever_less_often(monkeypatch):
    monkeypatch.setattr(receivers, "time", clock := StoppedClock())
    failing = receivers.Receiver(answering := Answering())
    for _ in range(2 * FAILURES_TO_PAUSE):
        failing.send("the same one", b"")
    assert failing.pause_left() == 0
    for number in range(FAILURES_TO_PAUSE):
        failing.send(f"msg_{number}", b"")
    assert 0.8 <= failing.pause_left() <= 1.2
    clock.now += 100
    assert failing.pause_left() == 0
    assert 16 <= failing.pause_left() <= 24
    answering.status = 204
    failing.send("msg", b"")
    assert failing.pause_left() == 0


def test_back_offs_differ_so_that_retries_do_not_come_together():
    assert len({back_off_seconds(60, 600) for _ in range(20)}) == 20


def test_an_answer_whose_head_trickles_is_cut_off(monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.5)
    with raw_server(trickling(b"HTTP/1.")) as (port, _):
        assert Sender(f"http://127.0.0.1:{port}", (SECRET,)).send("msg", b"{}").error


@pytest.mark.parametrize(
    "framing", [b"Content-Length: 4000", b"Transfer-Encoding: chunked", b"Connection: close"]
)
def test_a_200_counts_however_slow_its_body(framing):
    with raw_server(trickling(b"HTTP/1.1 200 OK\r\n%s\r\n\r\n" % framing)) as (port, _):
        assert Sender(f"http://127.0.0.1:{port}", (SECRET,)).send("msg", b"{}").error is None


@pytest.mark.parametrize(("no_proxy", "is_used"), [("", True), ("127.0.0.1", False)])
def test_https_proxy_is_honoured_with_its_login_and_its_exceptions(monkeypatch, no_proxy, is_used):
    with raw_server(lambda each: each.sendall(b"HTTP/1.1 403 No\r\n\r\n")) as (port, requests):
        for name in ("https_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:p%40ss@127.0.0.1:{port}")
        monkeypatch.setenv("NO_PROXY", no_proxy)
        assert Sender("https://127.0.0.1:9/hook", (SECRET,)).send("msg", b"{}").error
    wanted = (b"CONNECT 127.0.0.1:9 ", b"Basic bWU6cEBzcw==")
    assert [all(part in request for part in wanted) for request in requests] == [True] * is_used
