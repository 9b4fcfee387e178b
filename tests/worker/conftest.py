import threading
from contextlib import ExitStack

import pytest

from spades.bots.roster import Roster
from spades.cli.worker import receivers
from spades.worker.worker import Worker


@pytest.fixture
def run_worker(monkeypatch, make_app):
    """Runs a worker for an app, in this process and without the expert's search."""
    monkeypatch.setattr(Roster, "warm_up", lambda _: None)
    with ExitStack() as stack:

        def run(app):
            worker = Worker(app.tables, receivers(app.settings))
            thread = threading.Thread(target=worker.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(worker.stop)

        yield run
