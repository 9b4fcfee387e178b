"""The service in this process, on a Redis of the test's choosing."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

from spades.cli import wiring
from spades.cli.settings import load_settings
from spades.worker.worker import Worker
from tests.support.client import Client, ok
from tests.support.processes import environment, eventually

SECRET_KEY = "0123456789abcdef" * 2


@contextmanager
def service(url, with_worker=False, wait=True, **settings):
    """Gives a client, with the service's store as its `store`."""
    defaults = {"redis_url": url, "rate_limits": "off", "secret_key": SECRET_KEY}
    with patch.dict("os.environ", environment(**defaults | settings), clear=True):
        loaded = load_settings()
    tables = wiring.build_tables(loaded, loaded.redis_url)
    worker = Worker(tables, lambda _: None)
    working = threading.Thread(target=_work, args=(worker,), daemon=True)
    if with_worker:
        working.start()
    try:
        with Client(app=wiring.build_app(loaded, tables)) as client:
            client.store = tables.store
            eventually(lambda: not wait or client.get("/readyz").is_success)
            yield client
    finally:
        worker.stop()
        if with_worker:
            working.join()
        tables.store.close()


def _work(worker):
    # No expert plays in these tests, and compiling its search takes seconds.
    with patch("spades.bots.roster.Roster.warm_up"):
        worker.run()


def answered(request):
    """The first answer that is not a 503."""
    return eventually(lambda: (response := request()).status_code != 503 and response, 60)


def turn_comes_back(game, after):
    """Waits for the bots to move, and gives seat 0's view."""

    def mine():
        view = ok(answered(lambda: game.get("/view?wait=5")))
        return view["version"] > after and view["turn"] == 0 and view

    return eventually(mine, 60)
