"""The normal bot holds nothing back from a trick that a contract hangs on."""

from itertools import islice

import pytest

from spades.bots.arena.match import Player, play_game
from spades.bots.normal import Advice, advise
from spades.bots.normal.inference import Reading
from spades.rules.moves import Bid, Play
from spades.rules.presets import PRESETS, resolve
from tests.bots.card_table import EVEN_DEAL, position

DEAL = (
    "7S 3S 2S     AH KH QH     AC KC QC     AD KD JD TD",
    "AS KS QS     4H 3H 2H     3C 2C        QD 5D 4D 3D 2D",
    "6S 5S 4S     8H 7H 6H 5H  7C 6C 5C 4C  7D 6D",
    "JS TS 9S 8S  JH TH 9H     JC TC 9C 8C  9D 8D",
)
# Seat 0 takes nine tricks and leads a club. Seat 1 is left with AS KS QS QD.
TO_THE_TENTH_TRICK = """
    AH 2H 5H 9H / KH 3H 6H TH / QH 4H 7H JH / AC 2C 4C 8C / KC 3C 5C 9C /
    AD 2D 6D 8D / KD 3D 7D 9D / JD 4D 8H TC / TD 5D 6C JC / QC
"""


def test_it_trumps_when_its_side_needs_every_trick():
    assert advise(position(DEAL, "5 3 1 1", TO_THE_TENTH_TRICK)) == Advice(Play("QS"), "need_every_trick")


@pytest.mark.parametrize(
    ("bids", "variant"),
    [("10 1 3 1", "partnership"), ("13 1 0 1", "partnership"), ("13 1 1 1", "solo")],
    ids=["plainly", "before a nil", "alone"],
)
def test_it_trumps_to_set_the_opponents(bids, variant):
    at_the_table = position(DEAL, bids, TO_THE_TENTH_TRICK, resolve(variant=variant))
    assert advise(at_the_table) == Advice(Play("QS"), "win_to_set")


def test_it_does_not_keep_its_spades_for_cover_when_one_sets_the_opponents():
    def card(bids):
        # Its own contract is made, and its partner's nil is safe under the lead.
        return advise(position(DEAL, bids, TO_THE_TENTH_TRICK, tricks=(8, 1, 0, 0)))

    assert card("5 1 1 0") == Advice(Play("QD"), "keep_cover")
    assert card("9 1 3 0") == Advice(Play("QS"), "win_to_set")


def is_a_trick_to_trump(position):
    """It is out of the suit led, can beat an opponent, and some contract needs every trick left."""
    reading, left = Reading(position), len(position.held)
    is_decisive = left in (position.needed_by(0), position.needed_by(1))
    is_open = reading.winning and not (reading.partner_is_winning and reading.holds_up(reading.best))
    return position.trick and not reading.can_follow and is_open and is_decisive


def test_in_whole_games_it_never_discards_on_a_trick_that_a_contract_hangs_on():
    players, rules = [Player(lambda position: advise(position).move)] * 4, PRESETS["jokers"]
    turns = islice((turn for seed in range(9) for turn in play_game(rules, str(seed), players)), 2000)
    cards = [
        turn.move.card in turn.position.deck.spades
        for turn in turns
        if turn.position.action == "play" and is_a_trick_to_trump(turn.position)
    ]
    assert len(cards) >= 10
    assert all(cards)


def test_it_leaves_a_trick_to_a_nil_only_if_that_is_worth_more_than_the_contract():
    def card(nil_points):
        # Seat 0 is on nil and winning, and the contract of 13 needs every trick.
        return advise(position(EVEN_DEAL, "0 7 2 6", "9C", resolve(nil_points=nil_points)))

    assert card(200) == Advice(Play("6C"), "leave_it_to_the_nil")
    assert card(100) == Advice(Play("AC"), "need_every_trick")


def test_it_overtakes_a_failed_nil_whose_tricks_would_be_only_bags():
    def card(failed_nil_tricks):
        rules = resolve(failed_nil_tricks=failed_nil_tricks)
        return advise(position(EVEN_DEAL, "3 3 3 0", "2D 3D 5D TD / QD 4D", rules)).move

    assert card("count") == Play("9D")
    assert card("bags_only") == Play("KD")


def test_alone_it_ducks_while_its_top_spades_make_its_bid():
    def card(bid):
        return advise(position(EVEN_DEAL, f"{bid} 3 3 3", rules=resolve(variant="solo")))

    assert card(2) == Advice(Play("2C"), "spades_suffice")
    assert card(3).why == "cash_winner"


def test_an_opponents_wild_bid_costs_it_one_trick_at_most():
    assert advise(position(EVEN_DEAL, "1 3")).move == Bid(4)
    assert advise(position(EVEN_DEAL, "1 13")).move == Bid(3)
