import random

import pytest
from msgspec.structs import replace

from spades.rules.moves import Bid, blind_nil
from spades.rules.presets import resolve
from spades.table.clocks import turn_clock
from spades.table.jobs.follow_ups import Due, next_due
from spades.table.play import autopilot, resigning, turns
from spades.table.seat import Bot, Open, Ticket
from tests.support.cards import NOW, human, new_table, random_game, random_move


def time_out(table):
    return turns.bot_move(table, 0, random_move(table, random.Random(1)), NOW)


def until_seat_0(table):
    return next(change.table for change in random_game(table, 1) if change.table.game.turn.seat == 0)


def test_a_hands_first_turn_gets_five_seconds_more():
    table = new_table(turn_seconds=30)
    assert turn_clock.deadline(table) == NOW + 35_000
    assert turn_clock.deadline(turns.human_move(table, 0, Bid(3), NOW + 10).table) == NOW + 30_010
    next_hand = next(change.table for change in random_game(table, 1) if change.finished_hand)
    assert turn_clock.deadline(next_hand) == NOW + 35_000


def test_looking_at_face_down_cards_was_the_first_turn():
    table = new_table(turn_seconds=30, rules=resolve(blind_nil="always"))
    assert turn_clock.deadline(table) == NOW + 35_000
    assert turn_clock.deadline(turns.human_move(table, 0, blind_nil(False), NOW).table) == NOW + 30_000


def test_with_no_clock_a_human_is_waited_for_until_the_game_expires():
    assert next_due(new_table()) is None
    assert next_due(replace(new_table(), expires_at=NOW + 99)) == Due(NOW + 99, "idle")


def test_a_bot_is_due_after_its_delay_and_the_more_urgently_the_more_a_person_is_waiting():
    assert next_due(new_table([Bot(), human(1), Bot(), Bot()], bot_delay_ms=600)) == Due(NOW + 600, "urgent")
    assert next_due(new_table([Bot(), human(1, autopilot="chosen"), Bot(), Bot()])) == Due(NOW, "watched")
    assert next_due(new_table([Bot()] * 4)) == Due(NOW, "idle")


def test_a_bot_never_waits_past_the_deadline():
    table = new_table([Bot(), human(1), Bot(), Bot()], bot_delay_ms=60_000, turn_seconds=1)
    assert next_due(table).at == NOW + 6000


def test_the_earliest_wish_for_bots_fills_the_lobby():
    table = new_table(
        [human(0, ticket=Ticket(bots_at=NOW + 9)), human(1, ticket=Ticket(bots_at=NOW + 5)), human(2), Open()]
    )
    assert next_due(table) == Due(NOW + 5, "urgent")


def test_two_missed_turns_in_a_row_put_the_seat_on_autopilot():
    first = time_out(new_table(turn_seconds=30))
    assert [event.type for event in first.events] == ["turn_timed_out", "bid_made"]
    second = time_out(until_seat_0(first.table))
    assert [event.type for event in second.events] == ["turn_timed_out", "autopilot_changed", "card_played"]
    assert (second.table.seats[0].autopilot, second.table.seats[0].bot_moves) == ("away", 2)


def test_a_move_of_ones_own_starts_the_count_again():
    table = until_seat_0(until_seat_0(time_out(new_table(turn_seconds=30)).table))
    assert not time_out(table).table.seats[0].autopilot


def test_switching_off_an_autopilot_that_is_not_on_starts_the_count_again():
    back = autopilot.choose(time_out(new_table(turn_seconds=30)).table, 0, False, NOW)
    assert not back.events
    assert not time_out(until_seat_0(back.table)).table.seats[0].autopilot


def test_a_move_takes_the_seat_back_from_autopilot():
    change = turns.human_move(autopilot.choose(new_table(), 0, True, NOW).table, 0, Bid(3), NOW)
    assert [event.type for event in change.events] == ["autopilot_changed", "bid_made"]
    assert not change.table.seats[0].autopilot


def test_switching_autopilot_does_not_restart_the_clock():
    table = new_table(turn_seconds=30)
    toggled = autopilot.choose(autopilot.choose(table, 0, True, NOW + 1).table, 0, False, NOW + 2).table
    assert turn_clock.deadline(toggled) == turn_clock.deadline(table)


@pytest.mark.parametrize(
    "stop",
    [
        lambda table, now: resigning.resign(table, 1, now),
        lambda table, now: resigning.resign(table, 0, now).then(
            lambda *both: resigning.resign(both[0], 2, now), now
        ),
        turns.abort,
        lambda table, now: autopilot.choose(table, 0, True, now),
        lambda table, now: turns.human_move(table, 0, Bid(3), now),
    ],
)
def test_whatever_stops_a_running_bank_charges_it(stop):
    table = new_table([human(0), human(1), human(2), Bot()], turn_seconds=10, bank_seconds=30)
    stopped = stop(table, NOW + 17_000).table
    assert turn_clock.bank_ms(stopped, stopped.seats[0]) == 28_000


def test_a_bot_that_is_late_with_its_move_costs_its_player_no_bank():
    table = autopilot.choose(new_table(turn_seconds=10, bank_seconds=30), 0, True, NOW).table
    assert turns.human_move(table, 0, Bid(3), NOW + 600_000).table.seats[0].bank_spent_ms == 0
