import queue
from types import SimpleNamespace

import pytest

from spades.usecases.feeds import Watcher
from tests.support.processes import PATIENCE_SECONDS


@pytest.fixture
def patient_waits(monkeypatch):
    """No wait is ever up, so only a wake-up ends it. The queue gets an item whenever one goes to sleep."""
    asleep, sleep = queue.Queue(), Watcher.sleep

    def until_woken(watcher, _seconds):
        asleep.put(watcher)
        assert sleep(watcher, PATIENCE_SECONDS)

    monkeypatch.setattr(Watcher, "sleep", until_woken)
    monkeypatch.setattr("spades.usecases.watching.time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr("spades.usecases.hints.EXPERT_SECONDS", PATIENCE_SECONDS)
    return asleep
