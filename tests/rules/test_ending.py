import pytest

from spades.rules.ending import outcome_after
from spades.rules.moves import Bid
from spades.rules.presets import resolve
from spades.rules.refusals import GameOver
from tests.support.cards import CardTable


@pytest.mark.parametrize(
    ("options", "hand", "scores", "expected"),
    [
        ({}, 9, (499, 120), None),
        ({}, 9, (500, 120), ("A", "target")),
        ({}, 9, (510, 530), ("B", "target")),
        ({}, 9, (510, 510), None),
        ({}, 10, (440, 450), None),  # after a tie, the same rule holds
        ({"tie_break": "shared"}, 9, (510, 510), ("AB", "target")),
        ({"tie_break": "shared"}, 9, (200, 200), None),
        ({"target_score": 300}, 4, (120, 300), ("B", "target")),
        ({"max_hands": 3}, 2, (10, 20), None),
        ({"max_hands": 3}, 3, (10, 20), ("B", "max_hands")),
        ({"max_hands": 3}, 3, (20, 20), ("AB", "max_hands")),
        ({"max_hands": 9}, 9, (510, 510), ("AB", "max_hands")),
        ({"max_hands": 9}, 9, (510, 400), ("A", "target")),
        ({}, 9, (-2000, 0), None),
        ({"losing_score": -200}, 3, (-199, 0), None),
        ({"losing_score": -200}, 3, (-200, -150), ("B", "losing_score")),
        ({"losing_score": -200}, 3, (-210, -260), ("A", "losing_score")),
        ({"losing_score": -200}, 3, (-210, -210), None),
        ({"losing_score": -200, "tie_break": "shared"}, 3, (-210, -210), ("AB", "losing_score")),
    ],
)
def test_when_a_game_ends_and_who_wins(options, hand, scores, expected):
    outcome = outcome_after(resolve(**options), hand, scores)
    assert (outcome and ("".join(outcome.winners), outcome.reason)) == expected


def test_the_bag_penalty_comes_before_the_target_is_checked():
    table = CardTable("AH KH QH", "2H 3H 4H", "5H 6H 7H", "8H 9H TH", scores=(490, 0), bag_limit=1)
    table.bid(1, 1, 1, 1).play("AH 2H 5H 8H KH 3H 6H 9H QH 4H 7H TH")
    assert (table.game.scores, table.game.outcome) == ((411, -20), None)


def test_a_finished_game_keeps_its_last_hand_and_takes_no_move():
    table = CardTable("AH", "2H", "5H", "8H", scores=(490, 0)).bid(1, 1, 0, 1).play("AH 2H 5H 8H")
    assert (table.game.scores, table.game.hand.tricks, table.game.turn) == ((600, -20), (1, 0, 0, 0), None)
    assert [event.type for event in table.events[-3:]] == ["trick_won", "hand_scored", "game_finished"]
    with pytest.raises(GameOver):
        table.move(Bid(1), seat=0)


def test_when_the_time_is_up_the_leader_wins_and_a_tie_goes_by_the_tie_break():
    assert outcome_after(resolve(), 2, (10, 20), time_is_up=True).reason == "time_up"
    assert outcome_after(resolve(), 2, (20, 20), time_is_up=True) is None
    assert outcome_after(resolve(tie_break="shared"), 2, (20, 20), time_is_up=True).winners == ("A", "B")
