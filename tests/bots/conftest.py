import pytest

from spades.bots.roster import Roster


@pytest.fixture(scope="session")
def roster() -> Roster:
    """`normal` may not cover for `expert` here, or a broken search would pass."""
    roster = Roster(on_fallback=pytest.fail, timed=False)
    roster.warm_up()
    return roster


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("spades.bots.roster.OVERRUN_SECONDS", 600)
