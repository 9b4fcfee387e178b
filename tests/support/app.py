"""The app in the test's own process, on a real Redis. No worker runs: a test attends to a game itself."""

import uuid
from contextlib import ExitStack

import pytest

from spades.bots import normal
from spades.cli import wiring
from spades.cli.settings import Settings
from spades.usecases import due
from tests.support.client import Client


def unique():
    return uuid.uuid4().hex


class App(Client):
    """It has two API keys of its own, `key` and `other_key`."""

    def __init__(self, redis_url, address="127.0.0.1", **settings):
        self.key_name, self.key, self.other_key = unique(), unique(), unique()
        defaults = {
            "api_keys": f"{self.key_name}:{self.key},{unique()}:{self.other_key}",
            "allow_anonymous": True,
            "rate_limits": False,
        }
        self.settings = chosen = Settings(
            redis_url=redis_url, **{k: v for k, v in (defaults | settings).items() if v is not None}
        )
        self.tables = wiring.build_tables(chosen, chosen.redis_url)
        self.flask = wiring.build_app(chosen, self.tables)
        super().__init__(app=self.flask, address=address)

    def attend(self, game):
        return due.attend(self.tables, game.id, lambda _, position: normal.advise(position).move)

    def __exit__(self, *_):
        super().__exit__()
        self.tables.store.close()


@pytest.fixture(scope="module")
def app(shared_redis):
    with App(shared_redis.url) as app:
        yield app


@pytest.fixture
def make_app(shared_redis):
    with ExitStack() as stack:
        yield lambda url=shared_redis.url, **settings: stack.enter_context(App(url, **settings))
