"""Moves that a partner would not forgive."""

import dataclasses

import pytest

from spades.bots.normal import Advice, advise
from spades.rules.moves import Bid, Play
from spades.rules.presets import resolve
from tests.bots.card_table import holding


def test_it_bids_its_aces_and_kings_rather_than_nil():
    assert advise(holding("6S 4S KH 8H 3H AC 8C 4C AD KD TD 7D 5D", "3 3")).move in (Bid(2), Bid(3))


def test_it_ruffs_a_low_lead_that_its_partners_nil_would_have_to_beat():
    # Seat 1 has made its bid of 2, and its partner at seat 3 has yet to play to the 2 of clubs.
    played = "5C AC 6C 4C / KC 7C 3C 9C / 5H 6H 2H AH / 2C"
    now = holding("9S 6S 3S KH 9H 8H QD 9D 7D 4D", "4 2 4 0", played)
    assert (now.seat, now.needed_by(now.team)) == (1, 0)
    assert advise(now) == Advice(Play("3S"), "play_high_to_cover")


@pytest.mark.parametrize("scores", [(0, 0), (440, 450)])
@pytest.mark.parametrize(
    ("bids", "trick"),
    [("4 4 0 3", "4H"), ("4 4 0 3", "2H"), ("4 3 0 4", "3H 2H 4H"), ("4 3 0 4", "2H 3H 9H")],
)
def test_against_a_nil_it_keeps_the_ace_that_its_contract_needs(bids, trick, scores):
    played = f"AH KH QH JH / AD 4D 3D 2D / KD 8D 7D 6D / {trick}"
    now = holding("AS QS 9S 3S AC QC 2C TD 9D 5D", bids, played, scores=scores)
    assert (now.bids[now.seat], now.tricks[now.seat]) == (4, 0)
    assert advise(now).move.card not in ("AC", "AS")


def test_a_nil_passes_high_cards_and_keeps_its_low_spades():
    now = holding("3S 2S JH TH 9H 7H 5H JC 4C AD KD 9D 3D", "0 3 4 3", rules=resolve(nil_pass=2))
    advice = advise(dataclasses.replace(now, action="pass", pass_count=2))
    assert advice.why == "pass_dangers"
    assert set(advice.move.cards) <= {"AD", "KD", "JC", "JH"}


def test_it_does_not_lead_a_bare_two_to_its_partners_nil():
    assert advise(holding("AS JS TS 9S 8S 2S KH TH 7H 2H 2C 8D 7D", "6 3 0 3")).move.card[0] != "2"


def test_it_does_not_call_top_cards_no_winners_where_they_would_be_trumped():
    # Seat 1 trumps the first diamond.
    played = "4D 2S 5D 6D / 2H 3H 4H AH / KH 5H 6H 7H / AC 2C 3C 4C / KC 5C 6C 7C / QC 8C 9C TC"
    now = holding("9S AD KD JD 3D", "7 2 2 2", f"{played} / QH 8H 9H TH / JH 8D 2D 7D")
    assert advise(now) == Advice(Play("AD"), "lead_high")
    with_two_spades = dataclasses.replace(
        now, held=("9S", "3S", "AD", "KD", "3D"), legal_cards=("AD", "KD", "3D")
    )
    assert advise(with_two_spades).why == "lead_past_a_ruff"


def test_with_tricks_to_spare_it_keeps_its_spades_but_not_at_the_cost_of_an_ace():
    played = "AH KH QH JH / 2H 3H"
    now = holding("9S 6S 3S AC 8C 7C 2C KD 9D 5D 3D 2D", "2 2 2 2", played)
    assert advise(now) == Advice(Play("KD"), "tricks_to_spare")


def test_from_long_spades_it_ruffs_with_the_second_lowest():
    now = holding("KS 9S 6S 2S AC QC 7C 2C 9D 5D 3D 2D", "3 3 4 3", "AH KH QH JH / 2H 3H 4H")
    assert advise(now) == Advice(Play("6S"), "ruff_and_keep_lowest")


def test_against_a_nil_it_wins_high_and_keeps_its_low_cards():
    now = holding("9S 6S 3S AH 8H 6H QC 7C 2C 9D 5D 3D 2D", "0 3 3 3", "4H 2H 5H")
    assert advise(now) == Advice(Play("AH"), "shed_high_card")
