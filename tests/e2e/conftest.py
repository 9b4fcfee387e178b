from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.client import Client
from tests.support.processes import RedisServer, Spades


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    """Two API replicas and a worker on one Redis. A test that stops a part starts it again."""
    folder = tmp_path_factory.mktemp("fleet")
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis"))
        *apis, worker = (
            stack.enter_context(Spades(command, folder / str(number), redis_url=redis.url))
            for number, command in enumerate(("api", "api", "worker"))
        )
        one, other = (stack.enter_context(Client(api.ready().url)) for api in apis)
        yield SimpleNamespace(redis=redis, apis=apis, worker=worker, one=one, other=other)
