"""How the normal bot weighs a nil: by the options, and by its partner's bid."""

import dataclasses

import pytest

from spades.bots.normal import Advice, advise
from spades.rules.moves import Bid, Pass, blind_nil
from spades.rules.presets import resolve
from tests.bots.card_table import EVEN_DEAL, STANDARD, after, dealt, position, seen

LOOK = blind_nil(False)


def blind(cards_passed, **options):
    return resolve(blind_nil="always", blind_nil_pass=cards_passed, **options)


def offered(rules, *moves, **changes):
    return advise(dataclasses.replace(seen(after(dealt(rules, EVEN_DEAL), *moves)), **changes))


@pytest.mark.parametrize(
    ("cards_passed", "accept", "why", "percent"),
    [(0, False, "look_first", 25), (2, True, "blind_nil_pays", 85), (4, True, "blind_nil_pays", 95)],
)
def test_the_pass_decides_a_blind_nil_and_the_hint_gives_its_odds(cards_passed, accept, why, percent):
    assert offered(blind(cards_passed)) == Advice(blind_nil(accept), why, {"percent": percent})


def test_it_looks_first_where_a_seen_nil_passes_as_many_and_pays_as_much():
    assert offered(blind(2, nil_pass=2, blind_nil_points=100)).move == LOOK
    assert offered(blind(2, nil_pass=2)).move == blind_nil(True)


def test_it_does_not_go_blind_beside_its_partners_nil():
    assert offered(blind(4), LOOK, Bid(0), LOOK, Bid(3)) == Advice(LOOK, "look_first_to_cover")


def test_it_does_not_go_blind_alone_however_far_behind():
    assert offered(blind(0, variant="solo"), scores=(0, 450, 0, 0)) == Advice(LOOK, "look_first_alone")


def test_with_no_pass_it_goes_blind_only_when_far_behind_near_the_end():
    assert offered(blind(0), scores=(150, 440)) == Advice(
        blind_nil(True), "blind_nil_to_catch_up", {"behind": 290}
    )
    assert offered(blind(0), scores=(380, 440)).move == offered(blind(0), scores=(0, 250)).move == LOOK


def test_it_bids_the_winners_that_it_will_be_passed():
    after_a_blind_nil = (blind_nil(True), LOOK, Bid(3))
    assert offered(blind(0), *after_a_blind_nil) == Advice(Bid(4), "count_winners", {"tricks": 4})
    assert offered(blind(4), *after_a_blind_nil) == Advice(Bid(6), "count_the_pass", {"tricks": 6})
    assert advise(position(EVEN_DEAL, "0 3", rules=resolve(nil_pass=4))).move == Bid(6)


def test_it_bids_nil_on_high_spades_that_it_can_pass():
    assert advise(position(EVEN_DEAL)).move == Bid(3)
    assert advise(position(EVEN_DEAL, rules=resolve(nil_pass=3))) == Advice(Bid(0), "nil_after_the_pass")


def test_of_two_nils_the_one_that_is_not_blind_keeps_the_dangers():
    bids = (blind_nil(True), LOOK, Bid(3), Bid(0), LOOK, Bid(3))
    assert offered(blind(2), *bids, Pass(("AS", "KS"))) == Advice(Pass(("4H", "3C")), "pass_low")


def nils_in_200_hands(partners_bid, rules=STANDARD):
    tables = (after(dealt(rules, seed=str(seed)), Bid(partners_bid), Bid(2)) for seed in range(200))
    return sum(advise(seen(table)).move == Bid(0) for table in tables)


def test_the_more_its_partner_bids_the_more_often_it_bids_nil():
    after_a_nil, after_three, after_eight = map(nils_in_200_hands, (0, 3, 8))
    assert 4 * after_a_nil < after_three < after_eight / 1.5


def test_it_adds_no_second_nil_to_a_joint_stake():
    lowest = (
        "AS KS QS  AH KH QH     AC KC QC     AD KD QD JD",
        "JS TS 9S  JH TH 9H     JC TC 9C 8C  TD 9D 8D",
        "2S        5H 4H 3H 2H  5C 4C 3C 2C  5D 4D 3D 2D",
        "8S 7S 6S 5S 4S 3S  8H 7H 6H  7C 6C  7D 6D",
    )
    assert advise(position(lowest, "0 3")).move == Bid(0)
    assert advise(position(lowest, "0 3", rules=resolve(double_nil="joint"))).move == Bid(1)
