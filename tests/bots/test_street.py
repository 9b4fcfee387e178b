"""What every level must know of street Spades."""

import dataclasses
import math

import pytest

from spades.bots import easy
from spades.bots.expert import search
from spades.bots.normal import advise
from spades.coach.hint import expert_hint
from spades.rules.moves import Bid, BlindBid, Play
from spades.rules.presets import resolve
from tests.bots.card_table import EVEN_DEAL, after, dealt, position, seen

LEVELS = {
    "easy": easy.choose,
    "normal": lambda now: advise(now).move,
    "expert": lambda now: search.choose(now, math.inf),
}
any_level = pytest.mark.parametrize("choose", LEVELS.values(), ids=LEVELS)
ZEROS = resolve(nil_points=0, sets_to_lose=3)


@any_level
def test_one_who_bid_zero_takes_a_trick_that_the_contract_needs(choose):
    now = position(EVEN_DEAL, "3 0 4 7", "4D", rules=ZEROS)
    assert not now.on_nil(1)
    now = position(EVEN_DEAL, "3 0 4 7", "3H 2H JH 5H / KC 4C 2C", rules=ZEROS)
    assert choose(now) == Play("AC")


@any_level
def test_a_team_that_the_next_set_would_put_out_bids_less(choose):
    usual, last = (choose(position(EVEN_DEAL, rules=ZEROS, sets=(sets, 0))).bid for sets in (0, 2))
    assert last < usual or last < choose(position(EVEN_DEAL, rules=resolve(nil_points=0))).bid


@any_level
def test_it_bids_blind_when_that_pays_and_looks_when_it_does_not(choose):
    cheap, dear = (
        seen(dealt(resolve(blind_bid="always", blind_bid_min=least, missed_contract=missed)))
        for least, missed in ((4, "zero"), (10, "minus_bid"))
    )
    assert choose(cheap).bid
    assert choose(dear) == BlindBid()


def test_normal_bids_blind_to_catch_up_and_says_so():
    now = seen(after(dealt(resolve("custom", blind_bid="always", blind_bid_min=7)), BlindBid(), Bid(4)))
    assert advise(now).why == "look_before_bidding"
    assert advise(dataclasses.replace(now, scores=(460, 330))).why == "blind_bid_to_catch_up"


def test_no_hint_calls_a_zero_a_nil():
    weak = (
        "2S 2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D 5D",
        "3S 4S 5S 6S 6H 7H 8H 6C 7C 8C 6D 7D 8D",
        "7S 8S 9S TS 9H TH JH 9C TC JC 9D TD JD",
        "JS QS KS AS QH KH AH QC KC AC QD KD AD",
    )
    now = position(weak, rules=ZEROS)
    assert advise(now).move == Bid(0)
    assert "nil" not in f"{advise(now).why} {expert_hint(now).reason}"
