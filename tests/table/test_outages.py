import pytest

from spades.rules.moves import Bid
from spades.table import autopilot, clock, turns
from spades.table.outages import Outage, make_up_for, player_deadline
from spades.table.seat import bot
from tests.support.cards import NOW, human, new_table


def second_turn(turn_seconds):
    return turns.human_move(new_table(turn_seconds=turn_seconds), 0, Bid(3), NOW).table


def deadline_after(table, outages, now):
    """All in seconds from the start of the turn. None if no time is given."""
    change = make_up_for(
        [Outage(NOW + 1000 * a, NOW + 1000 * b) for a, b in outages], table, NOW + 1000 * now
    )
    return change and (player_deadline(change.table) - NOW) / 1000


@pytest.mark.parametrize(
    ("turn_seconds", "outages", "now", "deadline"),
    [
        pytest.param(60, [(10, 130)], 130, 180, id="the 50 s that were left"),
        pytest.param(60, [(58, 130)], 130, 145, id="at least 15 s"),
        pytest.param(5, [(4, 130)], 130, 135, id="or the whole of a shorter clock"),
        pytest.param(60, [(-500, 30)], 60, 90, id="from the start of the turn"),
        pytest.param(60, [(10, 40), (70, 100)], 100, 120, id="an outage in the time given back"),
        pytest.param(60, [(-90, -10)], 60, None, id="before the turn"),
        pytest.param(60, [(61, 130)], 130, None, id="after the deadline"),
    ],
)
def test_an_outage_is_given_back(turn_seconds, outages, now, deadline):
    assert deadline_after(second_turn(turn_seconds), outages, now) == deadline


def test_an_outage_is_given_back_once_and_only_to_that_turn():
    extended = make_up_for([Outage(NOW, NOW + 30_000)], second_turn(60), NOW + 60_000).table
    assert deadline_after(extended, [(0, 30)], 90) is None
    assert clock.turn_deadline(turns.human_move(extended, 1, Bid(3), NOW + 70_000).table) == NOW + 130_000


def test_a_pause_does_not_run_out_in_an_outage():
    paused = autopilot.cover(new_table([human(0), bot(), bot(), bot()]), 0, NOW, None).table
    assert deadline_after(paused, [(100, 1000)], 1000) == 1200
