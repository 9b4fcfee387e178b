from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis as redis_py

from spades.store.redis.pipeline import Pipeline
from tests.support.processes import eventually


@pytest.fixture
def held(redis):
    """A pipeline whose first call is in flight until the test pushes to `gate`, and a way to queue more."""
    connection = redis_py.Connection(port=redis.port, protocol=2, socket_timeout=None)
    pipeline = Pipeline(lambda: connection, after_each_batch=("INCR", "batches"))
    with ThreadPoolExecutor(20) as threads:

        def queue(*commands):
            count, sent = len(pipeline._queue), threads.submit(pipeline.send, commands)
            eventually(lambda: len(pipeline._queue) > count)
            return sent

        first = threads.submit(pipeline.send, [("BLPOP", "gate", 0)])
        eventually(lambda: redis.client.info()["blocked_clients"])
        yield SimpleNamespace(first=first, queue=queue, pipeline=pipeline, connection=connection)
        redis.client.rpush("gate", "open")
    pipeline.close()


def test_calls_that_queued_go_in_one_batch_and_each_gets_its_own_replies(held, redis):
    calls = [held.queue(("ECHO", n), ("ECHO", -n)) for n in range(1, 11)]
    refused = held.queue(("NONSENSE",), ("ECHO", 0))
    last = held.queue(("PING",))
    redis.client.rpush("gate", "open")
    assert [call.result() for call in calls] == [[b"%d" % n, b"-%d" % n, 2] for n in range(1, 11)]
    assert (type(refused.exception()), last.result()) == (redis_py.ResponseError, [b"PONG", 2])


def test_a_broken_connection_fails_its_own_batch_and_no_other(held, redis):
    queued = held.queue(("PING",))
    redis.client.client_kill_filter(_type="normal", skipme=True)
    assert (type(held.first.exception()), queued.result()[0]) == (redis_py.ConnectionError, b"PONG")


def test_nobody_queues_on_for_a_redis_that_has_timed_out(held, redis):
    def silence():
        raise redis_py.TimeoutError

    queued = held.queue(("SET", "sent", 1))
    held.connection.read_response = silence
    redis.client.rpush("gate", "open")
    assert (type(queued.exception()), redis.client.get("sent")) == (redis_py.TimeoutError, None)


def test_only_a_queue_for_a_redis_that_answers_counts_as_overload(held):
    held.queue(("PING",))
    assert held.pipeline.queued_seconds() == 0
    held.pipeline._heard_at = float("inf")
    assert held.pipeline.queued_seconds() > 0
