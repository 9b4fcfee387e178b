from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Connection

from spades.store import pool


@pytest.fixture
def burst(redis, monkeypatch):
    """Sends slow commands all at once over one connection, and gives what became of each."""
    monkeypatch.setattr(pool, "_SIZE", 1)
    narrow = pool.Pool(lambda: Connection(port=redis.port, protocol=2))

    def send(count, seconds_each):
        with ThreadPoolExecutor(count) as threads:
            sent = [threads.submit(narrow.send, [("BLPOP", "nothing", seconds_each)]) for _ in range(count)]
        return [str(each.exception() or "answered") for each in sent]

    yield send
    narrow.close()


def test_a_burst_waits_its_turn_while_redis_answers(burst):
    assert burst(12, seconds_each=0.1) == ["answered"] * 12


def test_nobody_queues_for_a_silent_redis(burst):
    assert sorted(burst(3, seconds_each=1.5)) == ["answered"] + ["every connection is busy"] * 2


def test_the_wait_has_a_limit_even_while_redis_answers(burst, monkeypatch):
    monkeypatch.setattr(pool, "_QUEUE_SECONDS", 0.7)
    assert set(burst(20, seconds_each=0.1)) == {"answered", "every connection is busy"}
