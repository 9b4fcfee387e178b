"""Each expected figure is worked out by hand, in the comment beside it where it isn't plain."""

import pytest

from spades.rules.presets import resolve
from spades.rules.scoring import score_team


def scored(bids, tricks, bags=0, blind_seats=(), **options):
    line = score_team(
        resolve(**options), 0, (bids[0], 1, bids[1], 1), (tricks[0], 0, tricks[1], 0), blind_seats, bags
    )
    assert line.points == line.contract_points + line.nil_points + line.bag_points + line.bag_penalty
    return line.points, line.bags


@pytest.mark.parametrize(
    ("bids", "tricks", "bags", "expected"),
    [
        ((3, 2), (2, 2), 0, (-50, 0)),
        ((3, 2), (1, 4), 0, (50, 0)),
        ((3, 2), (3, 3), 0, (51, 1)),
        ((3, 2), (4, 4), 8, (-47, 1)),  # 50 + 3 - 100
        ((0, 4), (0, 4), 0, (140, 0)),
        ((0, 4), (0, 3), 0, (60, 0)),
        ((0, 4), (1, 3), 0, (-60, 0)),
        ((0, 4), (2, 1), 0, (-140, 0)),
        ((0, 0), (0, 1), 0, (1, 1)),  # 100 - 100 + 1
        ((0, 1), (0, 13), 9, (-78, 1)),  # 100 + 10 + 12 - 200
        ((13, 13), (7, 6), 4, (-260, 4)),
    ],
)
def test_the_standard_score(bids, tricks, bags, expected):
    assert scored(bids, tricks, bags) == expected


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "bags", "expected"),
    [
        ({"bag_limit": 5}, (2, 2), (4, 3), 3, (-57, 1)),  # 40 + 3 - 100
        ({"bag_limit": 1, "bag_penalty": 10}, (2, 2), (4, 3), 0, (13, 0)),  # 40 + 3 - 30
        ({"bag_penalty": 0}, (2, 2), (4, 3), 9, (43, 2)),
        ({"missed_contract": "zero"}, (4, 3), (3, 3), 2, (0, 2)),
        ({"missed_contract": "zero"}, (0, 3), (1, 1), 0, (-100, 0)),
        ({"ten_for_200": True}, (5, 5), (6, 5), 0, (201, 1)),
        ({"ten_for_200": True}, (6, 6), (6, 6), 0, (200, 0)),
        ({"ten_for_200": True}, (5, 4), (5, 5), 0, (91, 1)),
        ({"ten_for_200": True}, (5, 5), (5, 4), 0, (-100, 0)),
        ({"nil_points": 50}, (0, 4), (0, 4), 0, (90, 0)),
        ({"nil_points": 50}, (0, 4), (1, 4), 0, (-9, 1)),  # -50 + 40 + 1
        ({"failed_nil_tricks": "bags_only"}, (0, 4), (2, 3), 0, (-138, 2)),  # -100 - 40 + 2
        ({"failed_nil_tricks": "bags_only"}, (0, 4), (2, 5), 0, (-57, 3)),  # -100 + 40 + 2 + 1
        ({"failed_nil_tricks": "bags_only"}, (0, 4), (2, 3), 9, (-238, 1)),  # -100 - 40 + 2 - 100
        ({"failed_nil_tricks": "bags_only"}, (0, 0), (2, 1), 0, (-197, 3)),
        ({"failed_nil_tricks": "ignored"}, (0, 4), (2, 3), 0, (-140, 0)),
        ({"failed_nil_tricks": "ignored"}, (0, 4), (2, 5), 0, (-59, 1)),  # -100 + 40 + 1
    ],
)
def test_a_house_rule_of_scoring(options, bids, tricks, bags, expected):
    assert scored(bids, tricks, bags, **options) == expected


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "expected"),
    [
        ({}, (0, 4), (0, 4), 240),
        ({}, (0, 4), (1, 3), -160),
        ({}, (0, 0), (0, 0), 300),  # the partner's nil is an ordinary one
        ({"blind_nil_points": 150}, (0, 4), (0, 4), 190),
    ],
)
def test_a_blind_nil_has_its_own_stake(options, bids, tricks, expected):
    assert scored(bids, tricks, blind_seats=(0,), blind_nil="always", **options) == (expected, 0)


@pytest.mark.parametrize("failed_nil_tricks", ["count", "bags_only", "ignored"])
@pytest.mark.parametrize("double_nil", ["separate", "joint"])
@pytest.mark.parametrize(
    ("options", "bids", "tricks", "blind_seats", "expected"),
    [
        ({"nil_points": 0}, (5, 0), (3, 2), (), (50, 0)),
        ({"nil_points": 0}, (0, 0), (1, 2), (), (3, 3)),
        ({"nil_points": 0}, (0, 0), (0, 2), (0,), (202, 2)),  # the blind nil stands by itself
        ({"blind_nil_points": 0}, (0, 5), (2, 3), (0,), (50, 0)),
    ],
)
def test_a_zero_with_no_stake_is_just_zero(
    failed_nil_tricks, double_nil, options, bids, tricks, blind_seats, expected
):
    nil_rules = {"preset": "traditional", "failed_nil_tricks": failed_nil_tricks, "double_nil": double_nil}
    assert scored(bids, tricks, blind_seats=blind_seats, **nil_rules, **options) == expected
