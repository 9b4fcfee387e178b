from concurrent.futures import ThreadPoolExecutor

import pytest
import redis as redis_py

from spades.store import pool
from tests.support.processes import eventually


@pytest.fixture
def taken(redis, monkeypatch):
    """A pool whose one connection is taken until the test pushes to `gate`, and threads to send from."""
    monkeypatch.setattr(pool, "_SIZE", 1)
    monkeypatch.setattr(pool, "_SILENCE_SECONDS", 0.01)
    narrow = pool.Pool(lambda: redis_py.Connection(port=redis.port, protocol=2, socket_timeout=None))
    with ThreadPoolExecutor() as threads:
        threads.submit(narrow.send, [("BLPOP", "gate", 0)])
        eventually(lambda: redis.client.info()["blocked_clients"])
        yield narrow, threads
        redis.client.rpush("gate", "open")
    narrow.close()


def test_a_caller_waits_its_turn_for_as_long_as_it_is_given(taken, redis, monkeypatch):
    narrow, threads = taken
    extensions = []
    monkeypatch.setattr(pool, "gives_up_at", lambda *_: extensions.append(1) or pool.time.monotonic() + 3600)
    waiting = threads.submit(narrow.send, [("PING",)])
    eventually(lambda: extensions)
    redis.client.rpush("gate", "open")
    assert waiting.result() == [b"PONG"]


def test_nobody_queues_for_a_silent_redis(taken):
    with pytest.raises(redis_py.TimeoutError, match="every connection is busy"):
        taken[0].send([("PING",)])
