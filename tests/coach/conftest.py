import queue

import pytest

from spades.live.subscription import Subscription
from tests.support.processes import PATIENCE_SECONDS


@pytest.fixture
def patient_waits(monkeypatch):
    """No wait is ever up, so only a wake-up ends it. The queue gets an item whenever one goes to sleep."""
    asleep, sleep = queue.Queue(), Subscription.sleep

    def until_woken(subscription, _seconds):
        asleep.put(subscription)
        assert sleep(subscription, PATIENCE_SECONDS)

    monkeypatch.setattr(Subscription, "sleep", until_woken)
    monkeypatch.setattr("spades.live.subscription.monotonic", lambda: 0)
    monkeypatch.setattr("spades.usecases.coaching.hints.EXPERT_SECONDS", PATIENCE_SECONDS)
    return asleep
