"""A worked example of each rule of street Spades."""

from collections import Counter

import pytest

from spades.rules.deck import DECKS
from spades.rules.ending import Outcome, outcome_of
from spades.rules.moves import Bid, BlindBid, blind_nil
from spades.rules.options import OPTIONS, Rules, needs_of, record_format_of
from spades.rules.presets import resolve
from spades.rules.refusals import IllegalBid, Invalid, WrongPhase
from spades.rules.scoring import score_team
from spades.rules.sheet import SheetLine
from spades.rules.shuffle import drawn_seat, is_misdealt, shuffled_deal
from spades.rules.start_position import StartPosition, faults_in_start
from spades.rules.tally import score_hand
from tests.support.cards import CardTable, new_table, random_game

STREET = resolve("street")
NO_ENTROPY = [""] * 4


def line_of(rules, bids, tricks, scores=(0, 0), sets=(0, 0)):
    teams = tuple(score_team(rules, team, bids, tricks, (), 0, scores[team], sets[team]) for team in (0, 1))
    return SheetLine(2, bids, (), tricks, teams)


def named_by(call, *arguments, **options):
    with pytest.raises(Invalid) as refusal:
        call(*arguments, **options)
    return {fault.field.removeprefix("rules.") for fault in refusal.value.faults}


def test_the_deuce_of_spades_ranks_between_the_jokers_and_the_ace():
    deck = DECKS["joker_joker_deuce"]
    assert deck.cards[:5] == ("BJ", "LJ", "2S", "AS", "KS")
    assert (len(deck.cards), {"2C", "2D", "2H"} & set(deck.cards)) == (52, {"2C"})


@pytest.mark.parametrize(
    ("bids", "tricks", "blind_seats", "points", "bags"),
    [
        ((), (5, 2, 4, 2), (), [90, 40], 0),
        ((), (5, 2, 5, 1), (), [100, -40], 0),
        ((5, 3, 0, 3), (5, 3, 2, 3), (), [50, 60], 2),
        ((6, 3, 0, 3), (3, 3, 4, 3), (0,), [120, 60], 1),
        ((10, 2, 0, 2), (5, 2, 5, 1), (0,), [400, -40], 0),
        ((10, 2, 0, 2), (5, 2, 4, 2), (0,), [-200, 40], 0),
    ],
)
def test_a_hand_of_street_spades_is_scored(bids, tricks, blind_seats, points, bags):
    teams = score_hand(STREET, bids, tricks, blind_seats=blind_seats)
    assert ([team.points for team in teams], teams[0].bags) == (points, bags)


@pytest.mark.parametrize(("points_per_bag", "points"), [(1, -47), (0, -50), (-1, -53)])
def test_bags_count_towards_the_penalty_whatever_they_score(points_per_bag, points):
    line = score_team(resolve(points_per_bag=points_per_bag), 0, (3, 3, 2, 3), (4, 3, 4, 2), bags=8)
    assert (line.points, line.bags) == (points, 1)


def test_the_zero_beside_a_blind_bid_is_no_nil_under_any_rule_for_nils():
    options = {"blind_bid": "always", "failed_nil_tricks": "ignored", "nil_pass": 2}
    assert score_hand(resolve(**options), (6, 3, 0, 3), (3, 3, 4, 3), blind_seats=(0,))[0].points == 121
    table = CardTable(**options).move(BlindBid(6)).move(BlindBid()).bid(3, 3)
    assert table.game.turn == (0, "play")


@pytest.mark.parametrize(
    ("bids", "blind_seats", "field"),
    [
        ((5, 3, 0, 3), (0,), "blind_seats"),
        ((6, 3, 1, 3), (0,), "blind_seats"),
        ((), (0,), "blind_seats"),
        ((7, 3, 7, 3), (), "bids"),
    ],
)
def test_the_score_call_refuses_bids_that_street_spades_does_not_have(bids, blind_seats, field):
    assert named_by(score_hand, STREET, bids, (4, 3, 3, 3), blind_seats=blind_seats) == {field}


def test_an_unbid_hand_begins_with_a_lead_and_has_no_blind_bid():
    table = CardTable(first_hand="unbid", blind_bid="always", blind_nil="always")
    assert (table.game.turn, len(table.view(2).hand)) == ((0, "play"), 13)
    with pytest.raises(WrongPhase):
        table.bid(3)


def test_a_blind_bid_is_the_whole_contract_and_turns_both_partners_cards_up():
    table = CardTable(blind_bid="always", blind_bid_min=4, min_team_bid=5)
    assert (table.legal, table.view(2).hand, table.view(2).legal_bids) == ([*range(5, 14)], (), ())
    for wrong, refusal in (
        (BlindBid(4), IllegalBid),
        (BlindBid(0), IllegalBid),
        (blind_nil(True), WrongPhase),
        (Bid(5), WrongPhase),
    ):
        with pytest.raises(refusal):
            table.move(wrong)
    table.move(BlindBid(7))
    assert [event.type for event in table.events] == ["blind_bid_decided", "bid_made"]
    assert (table.game.hand.bids, len(table.view(2).hand), table.view(3).hand) == ((7, None, 0, None), 13, ())
    assert table.move(BlindBid()).bid(3).game.turn == (3, "bid")


def test_after_a_look_the_partner_may_still_bid_blind_nil_and_nothing_else():
    table = CardTable(blind_bid="always", blind_nil="always")
    assert table.legal == [0, *range(6, 14)]
    table.move(BlindBid()).bid(4).move(BlindBid()).bid(3)
    assert (table.game.turn, table.legal, table.view().hand) == ((2, "blind_bid"), [0], ())


@pytest.mark.parametrize(
    ("options", "bids", "legal"),
    [
        ({}, (), (0, 13)),
        ({}, (5, 3), (0, 8)),
        ({"nil_allowed": False}, (), (1, 12)),
        ({"nil_allowed": False}, (12, 3), (1, 1)),
    ],
)
def test_capped_partners_cannot_bid_more_than_there_are_tricks(options, bids, legal):
    assert CardTable(cap_team_bid=True, **options).bid(*bids).legal == [*range(legal[0], legal[1] + 1)]


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "scores", "sets", "outcome"),
    [
        ({}, (4, 2, 4, 2), (3, 3, 4, 3), (900, 0), (1, 0), ("A", "target")),
        ({}, (4, 2, 4, 2), (3, 3, 4, 3), (900, 0), (2, 0), ("B", "sets")),
        ({}, (4, 4, 4, 3), (3, 3, 4, 3), (100, 0), (2, 2), ("A", "sets")),
        ({}, (4, 4, 4, 3), (3, 3, 4, 3), (10, 0), (2, 2), None),
        ({"tie_break": "shared"}, (4, 4, 4, 3), (3, 3, 4, 3), (10, 0), (2, 2), ("AB", "sets")),
        ({}, (7, 2, 6, 2), (7, 0, 6, 0), (0, 900), (0, 0), ("A", "boston")),
        ({}, (6, 2, 6, 2), (7, 0, 6, 0), (0, 0), (0, 0), None),
        ({}, (), (7, 0, 6, 0), (0, 0), (0, 0), None),
        ({"boston": "taken"}, (), (7, 0, 6, 0), (0, 0), (0, 0), ("A", "boston")),
        (
            {"boston": "taken", "cap_team_bid": False},
            (7, 0, 7, 0),
            (7, 0, 6, 0),
            (0, 0),
            (2, 0),
            ("A", "boston"),
        ),
    ],
)
def test_the_end_goes_by_a_boston_then_sets_then_the_scores(options, bids, tricks, scores, sets, outcome):
    rules = resolve("street", **options)
    assert outcome_of(rules, line_of(rules, bids, tricks, scores, sets)) == (
        outcome and Outcome(tuple(outcome[0]), outcome[1])
    )


def test_a_drawn_seat_is_any_seat_alike_and_then_rotates():
    seats = Counter(drawn_seat(STREET, str(seed), NO_ENTROPY) for seed in range(2000))
    assert all(440 < seats[seat] < 560 for seat in range(4))
    seed = next(seed for seed in "abcdefgh" if drawn_seat(STREET, seed, NO_ENTROPY) == 3)
    table = new_table(seed=seed, rules=resolve(first_seat="drawn", max_hands=3))
    later = [
        each.first_seat
        for change in random_game(table, 1)
        for each in change.events
        if each.type == "hand_dealt"
    ]
    assert [table.game.hand.first_seat, *later] == [3, 0, 1]


@pytest.mark.parametrize("misdeal", ["no_spades", "no_spades_or_faces"])
def test_only_a_misdealt_shuffle_is_dealt_again(misdeal):
    rules, redeals = resolve(misdeal=misdeal), 0
    for seed in map(str, range(300)):
        first, dealt = (shuffled_deal(each, seed, NO_ENTROPY, 1) for each in (Rules(), rules))
        assert all(any(card[1] == "S" for card in cards) for cards in dealt)
        assert (dealt != first) == any(is_misdealt(rules, cards) for cards in first)
        redeals += dealt != first
    assert redeals > 5


def test_a_joker_is_a_spade_and_no_face():
    cards = ("LJ", "9H", "TC")
    assert not is_misdealt(STREET, cards)
    assert is_misdealt(resolve("street", misdeal="no_spades_or_faces"), cards)


@pytest.mark.parametrize(
    "options",
    [
        {"blind_bid": "always", "bidding": "suicide"},
        {"cap_team_bid": True, "bidding": "whiz"},
        {"sets_to_lose": 2, "variant": "solo"},
    ],
)
def test_a_clash_names_both_fields(options):
    assert named_by(resolve, **options) == set(options)


def test_alone_the_presets_own_sets_are_dropped():
    assert resolve("street", variant="solo").sets_to_lose == 0


def test_a_start_needs_to_know_who_bids():
    named = {fault.field for fault in faults_in_start(STREET, StartPosition(bids=(3,)))}
    assert named == {"start", "start.bids", "rules.first_seat", "rules.first_hand"}


def test_each_new_rule_raises_the_records_format_and_only_two_need_anything_of_a_client():
    assert (record_format_of(Rules()), record_format_of(Rules(nil_pass=1))) == (1, 2)
    for name in OPTIONS.keys() - {"preset", "target_score", "nil_points", "min_team_bid", "ten_for_200"}:
        alone = Rules(**{name: getattr(STREET, name)})
        assert record_format_of(alone) == (1 if alone == Rules() else 3)
    assert needs_of(STREET) == ("blind_bid", "unbid_hand")
