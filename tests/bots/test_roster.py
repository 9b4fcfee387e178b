"""The roster: readiness, and `normal` covering for `expert`."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from spades.bots.expert import trials
from spades.bots.normal import advise
from spades.bots.position import Position
from spades.bots.roster import Roster
from spades.rules.moves import Play
from spades.table.responses.view import own_view, table_view
from tests.bots.card_table import EVEN_DEAL, dealt, position

OPENING_LEAD = position(EVEN_DEAL, "3 3 3 2")


def broken(*_):
    raise OSError("no weights")


@pytest.fixture
def fallbacks():
    return []


@pytest.fixture
def watched(fallbacks):
    return Roster(fallbacks.append)


def test_only_the_expert_waits_for_the_warm_up(watched):
    assert [watched.is_ready(level) for level in ("easy", "normal", "expert")] == [True, True, False]
    watched.warm_up()
    assert watched.is_ready("expert")


def test_normal_covers_when_the_warm_up_fails(watched, fallbacks, monkeypatch, caplog):
    monkeypatch.setattr(trials, "fitted_networks", broken)
    watched.warm_up()
    assert watched.is_ready("expert")
    assert watched.choose("expert", OPENING_LEAD) == advise(OPENING_LEAD).move
    assert fallbacks == ["error"]
    assert "no weights" in caplog.text


def test_normal_covers_for_a_search_that_fails_and_the_next_is_tried_afresh(watched, fallbacks, monkeypatch):
    watched.warm_up()
    with monkeypatch.context() as patch:
        patch.setattr(trials, "try_moves", broken)
        assert watched.choose("expert", OPENING_LEAD) == advise(OPENING_LEAD).move
    watched.choose("expert", OPENING_LEAD)
    assert fallbacks == ["error"]


def test_normal_covers_for_a_search_that_overruns(watched, fallbacks, monkeypatch):
    watched.warm_up()
    monkeypatch.setattr("spades.bots.roster.OVERRUN_SECONDS", -1)
    assert watched.choose("expert", OPENING_LEAD) == advise(OPENING_LEAD).move
    assert fallbacks == ["overrun"]


def test_a_forced_move_is_not_searched(roster, monkeypatch):
    monkeypatch.setattr(trials, "fitted_networks", broken)
    one_heart_left = position(EVEN_DEAL, "3 3 3 2", "AH 2H 4H 5H / KH 6H 7H 8H / 3H QH")
    assert roster.choose("expert", one_heart_left) == Play("JH")


def test_threads_that_search_at_once_choose_as_one_thread_does(roster):
    positions = [position(EVEN_DEAL, "3 3 3 2", lead) for lead in ("2D", "8D", "9C", "2C", "3H", "AH")] * 4
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(partial(roster.choose, "expert"), positions))
    assert together == [roster.choose("expert", each) for each in positions[:6]] * 4


def test_there_is_no_position_for_a_seat_that_is_not_on_turn():
    table = dealt()
    with pytest.raises(ValueError, match="not the turn of seat 1"):
        Position.of(table_view(table, "public"), own_view(table, 1))
