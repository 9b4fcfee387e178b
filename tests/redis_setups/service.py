"""The service in this process, on a Redis of the test's choosing."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from spades.server import wiring
from spades.server.settings import load_settings
from tests.support.app import working
from tests.support.client import Client, ok
from tests.support.processes import environment, eventually

SECRET_KEY = "0123456789abcdef" * 2


@contextmanager
def service(url, with_worker=False, wait=True, **settings):
    """Gives a client, with the service's store as its `store`."""
    defaults = {"redis_url": url, "rate_limits": "off", "secret_key": SECRET_KEY}
    with patch.dict("os.environ", environment(**defaults | settings), clear=True):
        loaded = load_settings()
    store = wiring.build_store(loaded, loaded.redis_url)
    with ExitStack() as stack:
        stack.callback(store.close)
        if with_worker:
            stack.enter_context(working(loaded))
        client = stack.enter_context(Client(app=wiring.build_app(loaded, store)))
        client.store = store
        eventually(lambda: not wait or client.get("/readyz").is_success)
        yield client


def answered(request):
    """The first answer that is not a 503."""
    return eventually(lambda: (response := request()).status_code != 503 and response)


def turn_comes_back(game, after):
    """Waits for the bots to move, and gives seat 0's view."""

    def mine():
        view = ok(answered(lambda: game.get("/view?wait=5")))
        return view["version"] > after and view["turn"] == 0 and view

    return eventually(mine)
