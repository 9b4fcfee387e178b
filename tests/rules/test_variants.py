"""Playing alone, and what partners may do about nils. Each figure is worked out from docs/rules.md."""

import pytest

from spades.rules.blind import offered
from spades.rules.ending import Outcome, outcome_after, places
from spades.rules.moves import Pass, blind_nil
from spades.rules.presets import resolve
from spades.rules.refusals import Invalid
from spades.rules.tally import score_hand
from spades.rules.variant import deck_of
from tests.support.cards import CardTable

SOLO, THREE = {"variant": "solo"}, {"variant": "three_player"}
JOINT = {"double_nil": "joint"}
HANDS = ("AS KS QS", "AH KH QH", "AC KC QC", "AD KD QD")


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "points", "bags"),
    [
        (SOLO, (4, 0, 3, 5), (5, 1, 3, 4), [41, -99, 30, -50], [1, 1, 0, 0]),
        (THREE, (6, 0, 9), (9, 0, 8), [63, 100, -90], [3, 0, 0]),
        (
            SOLO | {"failed_nil_tricks": "bags_only"},
            (0, 4, 4, 3),
            (2, 4, 4, 3),
            [-98, 40, 40, 30],
            [2, 0, 0, 0],
        ),
        (
            SOLO | {"failed_nil_tricks": "ignored"},
            (0, 4, 4, 3),
            (2, 4, 4, 3),
            [-100, 40, 40, 30],
            [0, 0, 0, 0],
        ),
        (THREE | {"ten_for_200": True}, (10, 4, 2), (11, 4, 2), [201, 40, 20], [1, 0, 0]),
        (THREE, (17, 1, 1), (17, 0, 0), [170, -10, -10], [0, 0, 0]),
        (SOLO | {"min_team_bid": 4}, (0, 4, 4, 5), (0, 4, 4, 5), [100, 40, 40, 50], [0, 0, 0, 0]),
        (JOINT, (0, 6, 0, 6), (0, 7, 0, 6), [200, 121], [0, 1]),
        (JOINT, (0, 6, 0, 6), (0, 6, 1, 6), [-200, 120], [0, 0]),  # apart, 100 - 100 + 1
        (JOINT | {"failed_nil_tricks": "bags_only"}, (0, 5, 0, 5), (2, 5, 1, 5), [-200, 100], [0, 0]),
        (JOINT, (0, 4, 4, 4), (1, 4, 4, 4), [-59, 80], [1, 0]),  # one nil is as ever: -100 + 40 + 1
    ],
)
def test_a_hand_is_scored(options, bids, tricks, points, bags):
    lines = score_hand(resolve(**options), bids, tricks)
    assert ([line.points for line in lines], [line.bags for line in lines]) == (points, bags)


def test_joint_nils_stake_a_blind_nil_too():
    rules = resolve(blind_nil="always", **JOINT)
    assert score_hand(rules, (0, 6, 0, 6), (0, 6, 1, 6), blind_seats=(0,))[0].points == -300


@pytest.mark.parametrize(("deck", "club"), [("standard", "2C"), ("jokers", "3C"), ("jokers_deuces", "3C")])
def test_three_players_get_17_cards_of_a_deck_without_its_lowest_club(deck, club):
    table = CardTable(deck=deck, **THREE)
    assert [len(cards) for cards in table.game.hand.deal] == [17] * 3
    assert set(deck_of(resolve(deck=deck)).cards).difference(*table.game.hand.deal) == {club}
    assert table.legal == list(range(18))


def test_three_cards_make_a_trick_and_the_first_seat_goes_round_three():
    table = CardTable("2H", "AH", "3H", first_seat="rotating", **THREE)
    for first, cards in ((0, "2H AH 3H"), (1, "AH 3H 2H"), (2, "3H 2H AH"), (0, "2H AH 3H")):
        assert table.game.turn.seat == first
        assert table.bid(1, 1, 1).play(cards).game.last_hand.tricks == (0, 1, 0)


def test_alone_the_lowest_contract_binds_everyone_but_a_nil():
    table = CardTable(min_team_bid=4, **SOLO)
    assert table.legal == table.bid(4, 0, 5).legal == [0, *range(4, 14)]
    assert CardTable(min_team_bid=4, nil_allowed=False, **SOLO).legal == list(range(4, 14))


def test_alone_a_blind_nil_is_for_those_100_behind_the_leader_of_those_still_playing():
    rules = resolve(blind_nil="behind_100", **SOLO)
    assert offered(rules, rules.blind_nil, (200, 100, 101, -50)) == (1, 3)
    assert offered(rules, rules.blind_nil, (200, 100, 101, -50), resigned=(0,)) == (3,)


def test_alone_every_seat_may_bid_blind_nil():
    table = CardTable(blind_nil="always", **SOLO)
    for _ in range(4):
        table.move(blind_nil(True))
    assert (table.game.hand.blind_seats, table.game.turn.action) == ((0, 1, 2, 3), "play")


@pytest.mark.parametrize(
    "option", [{"bidding": "suicide"}, {"nil_pass": 1}, {"blind_nil_pass": 2}, {"double_nil": "joint"}]
)
@pytest.mark.parametrize("variant", [SOLO, THREE])
def test_what_needs_a_partner_is_refused_by_name(variant, option):
    with pytest.raises(Invalid) as refusal:
        resolve(**variant, **option)
    assert {fault.field for fault in refusal.value.faults} == {
        "rules.variant",
        *(f"rules.{name}" for name in option),
    }


def test_a_presets_own_passing_is_dropped_and_its_losing_score_can_be():
    rules = resolve("traditional", losing_score=0, **SOLO)
    assert (rules.blind_nil, rules.blind_nil_pass, rules.losing_score) == ("behind_100", 0, None)
    with pytest.raises(Invalid):
        resolve(losing_score=-49)


@pytest.mark.parametrize(
    ("options", "scores", "resigned", "outcome", "placed"),
    [
        ({}, (510, 20, 505, 20), (), Outcome(("A",), "target"), [1, 3, 2, 3]),
        ({}, (510, 20, 510, 20), (), None, None),
        ({"tie_break": "shared"}, (510, 20, 510, 10), (), Outcome(("A", "C"), "target"), [1, 3, 1, 4]),
        ({"losing_score": -200}, (-200, 20, 90, 10), (), Outcome(("C",), "losing_score"), [4, 2, 1, 3]),
        ({"losing_score": -200}, (-200, 90, 90, 10), (), None, None),
        ({"losing_score": -200}, (600, 20, 90, -300), (0, 3), None, None),
        ({}, (600, 500, 90, 10), (0,), Outcome(("B",), "target"), [4, 1, 2, 3]),
    ],
)
def test_alone_the_highest_score_wins_and_places_follow_the_scores(
    options, scores, resigned, outcome, placed
):
    rules = resolve(**SOLO, **options)
    assert outcome_after(rules, 9, scores, resigned) == outcome
    assert (outcome and places(rules, outcome, scores, resigned)) == placed


@pytest.mark.parametrize(
    ("options", "bids", "passes"),
    [
        ({"nil_pass": 1}, (3, 3, 3, 3), []),
        ({"nil_pass": 2}, (3, 3, 0, 3), [(2, 2), (0, 2)]),
        ({"nil_pass": 1}, (0, 3, 0, 3), [(0, 1), (2, 1)]),
        ({"nil_pass": 1}, (3, 0, 0, 3), [(1, 1), (3, 1), (2, 1), (0, 1)]),
        ({"nil_pass": 1, "blind_nil_pass": 2}, (0, 0, "blind", 3), [(1, 1), (3, 1), (2, 2), (0, 2)]),
        ({"nil_pass": 1}, ("blind", 3, 0, 3), [(2, 1), (0, 1)]),
        ({"nil_pass": 1}, ("blind", 3, 3, 3), []),
        ({"blind_nil_pass": 2}, (0, 3, 3, 3), []),
    ],
)
def test_a_team_exchanges_once_for_its_blind_nil_or_else_its_first_nil(options, bids, passes):
    table = CardTable(*HANDS, blind_nil="always", **options)
    for bid in bids:
        if table.game.turn.action == "blind_nil":
            table.move(blind_nil(bid == "blind"))
        table.bid(*[bid] * (bid != "blind"))
    for seat, count in passes:
        assert table.game.turn == (seat, "pass")
        table.move(Pass(table.view().hand[:count]))
    assert table.game.turn == (0, "play")
