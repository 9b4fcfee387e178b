"""Whose choice a move was. Moves that say so themselves are also in test_reviews.py."""

import pytest

from spades.rules.events import BidMade, CardPlayed, HandDealt
from spades.rules.moves import Bid, Play
from spades.table.coaching.choices import chosen_by_hand
from spades.table.events import AutopilotChanged, Logged, TurnTimedOut


def chosen(*events, hand_number=1):
    log = [Logged(version, 0, event) for version, event in enumerate((HandDealt(1, 0), *events), 1)]
    return chosen_by_hand(log, hand_number, 0)


@pytest.mark.parametrize("by", ["bot", "autopilot", "clock", "claim", "setup"])
def test_a_move_counts_as_it_was_last_made(by):
    assert chosen(CardPlayed(0, "AS", "player"), CardPlayed(0, "AS", by)) == set()
    assert chosen(CardPlayed(0, "AS", by), CardPlayed(0, "AS", "key")) == {Play("AS")}


def test_each_hand_and_seat_has_its_own():
    log = BidMade(0, 3, "player"), HandDealt(2, 0), BidMade(0, 4, "player"), BidMade(1, 5, "player")
    assert [chosen(*log, hand_number=number) for number in (1, 2)] == [{Bid(3)}, {Bid(4)}]


def test_in_a_log_from_the_first_release_time_outs_and_autopilot_tell():
    assert chosen(
        BidMade(0, 3),
        TurnTimedOut(0),
        CardPlayed(0, "2C"),
        TurnTimedOut(1),
        CardPlayed(0, "3C"),
        AutopilotChanged(0, True),
        CardPlayed(0, "4C"),
        CardPlayed(0, "5C"),
        AutopilotChanged(0, False),
        CardPlayed(0, "6C"),
    ) == {Bid(3), Play("3C"), Play("6C")}
