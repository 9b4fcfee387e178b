import pytest

from spades.rules.moves import Bid
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import FailedCall, Outage
from spades.table.clocks.timers import next_step
from spades.table.play import autopilot, turns
from spades.table.refusals import TooEarly
from spades.table.seat import Bot
from tests.support.cards import NOW, human, new_table


def make_up_for(losses, table, now):
    change = turn_clock.credit(table, losses, now)
    return change if change.events else None


def player_deadline(table):
    return next_step(table).at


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
    assert turn_clock.deadline(turns.human_move(extended, 1, Bid(3), NOW + 70_000).table) == NOW + 130_000


def test_a_pause_does_not_run_out_in_an_outage():
    paused = autopilot.cover(new_table([human(0), Bot(), Bot(), Bot()]), 0, NOW, None).table
    assert deadline_after(paused, [(100, 1000)], 1000) == 1200


def final_deadline(table, losses, until):
    """Gives the time back whenever the deadline comes, as a worker does. All in seconds."""
    losses = [loss._replace(start=NOW + 1000 * loss.start, end=NOW + 1000 * loss.end) for loss in losses]
    extensions = 0
    while (now := player_deadline(table)) < NOW + 1000 * until:
        known = [loss._replace(end=min(loss.end, now)) for loss in losses if loss.start < now]
        if (change := make_up_for(known, table, now)) is None:
            break
        table, extensions = change.table, extensions + 1
    return (now - NOW) / 1000, extensions


def test_a_short_outage_every_15_seconds_holds_no_clock_and_no_pause_for_good():
    hiccups = [Outage(start, start + 2) for start in range(5, 3600, 15)]
    assert final_deadline(second_turn(20), hiccups, 3600) == (39, 3)
    paused = autopilot.cover(new_table([human(0), Bot(), Bot(), Bot()]), 0, NOW, None).table
    assert final_deadline(paused, hiccups, 3600)[0] == 346


def test_a_second_long_outage_leaves_time_to_reconnect_too():
    extended = make_up_for([Outage(NOW, NOW + 3000)], second_turn(60), NOW + 60_000).table
    assert deadline_after(extended, [(74, 200)], 200) == 215


def test_a_player_who_is_refused_for_ten_minutes_keeps_the_turn_unless_that_is_their_own_doing():
    assert final_deadline(second_turn(20), [FailedCall(10, 610, False)], 3600)[0] >= 620
    assert final_deadline(second_turn(20), [FailedCall(10, 610, True)], 3600) == (35, 1)


@pytest.mark.parametrize("who_switches", [0, 2])
def test_switching_autopilot_beside_an_absent_player_gives_no_new_clock(who_switches):
    table = new_table([human(0), human(1), human(2), Bot()], turn_seconds=60, bot_delay_ms=60_000)
    table, deadline = autopilot.cover(table, 1, NOW, None).table, turn_clock.deadline(table)
    for seat, enabled in ((2 - who_switches, True), (who_switches, True), (0, False)):
        table = autopilot.choose(table, seat, enabled, NOW + 50_000).table
    assert turn_clock.deadline(table) == deadline


def test_the_pause_follows_the_move_that_autopilot_was_chosen_for():
    table = autopilot.cover(new_table([human(0), human(1), Bot(), Bot()]), 1, NOW, None).table
    table = autopilot.choose(table, 0, True, NOW + 1).table
    assert turns.bot_move(table, 0, Bid(3), NOW + 2).table.pause.clock.ends_at == NOW + 2 + 300_000


@pytest.mark.parametrize(
    ("losses", "earliest"),
    [
        ([], 60_000),
        ([Outage(10_000, 130_000)], 180_000),
        ([Outage(59_000, 130_000)], 145_000),
        ([Outage(61_000, 130_000)], 60_000),
        ([Outage(10_000, 30_000), FailedCall(20_000, 40_000, False)], 90_000),
        ([FailedCall(10_000, 130_000, True)], 60_000),
    ],
)
def test_the_wait_before_a_cover_leaves_out_lost_time(losses, earliest):
    table, losses = (
        new_table(),
        [loss._replace(start=NOW + loss.start, end=NOW + loss.end) for loss in losses],
    )
    with pytest.raises(TooEarly):
        autopilot.cover(table, 0, NOW + earliest - 1, 60, losses)
    assert autopilot.cover(table, 0, NOW + earliest, 60, losses).table.seats[0].autopilot


def test_switching_autopilot_in_bank_time_takes_nothing_from_what_an_outage_gives_back():
    table = turns.human_move(new_table(turn_seconds=20, bank_seconds=30), 0, Bid(3), NOW).table
    toggled = table
    for enabled in (True, False):
        toggled = autopilot.choose(toggled, 1, enabled, NOW + 25_000).table
    assert deadline_after(toggled, [(47, 49.5)], 50) == deadline_after(table, [(47, 49.5)], 50) == 65
