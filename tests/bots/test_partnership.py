"""Set positions in which a good partner knows what to do. Seats 0 and 2 play against 1 and 3."""

import pytest

from spades.rules.moves import Bid, Play
from spades.rules.presets import resolve
from tests.bots.card_table import EVEN_DEAL, position

thinking_levels = pytest.mark.parametrize("level", ["normal", "expert"])

NO_HEARTS_IN_SEAT_2 = (
    "KS 7S 4S     AH 8H 5H 3H     9C 5C 2C        8D 6D 4D",
    "AS 8S 5S     QH 9H 6H 2H     AC TC 6C        KD 9D 3D",
    "JS 9S 3S 2S                  KC QC 8C 4C 3C  AD 7D 5D 2D",
    "QS TS 6S     KH JH TH 7H 4H  JC 7C           QD JD TD",
)
A_NIL_IN_SEAT_0 = (
    "5S 3S        9H 8H 7H     7C 5C 4C 2C  8D 6D 4D 2D",
    "QS 8S 6S 2S  QH 6H 3H     AC TC 6C     KD 9D 3D",
    "AS KS 9S 4S  AH TH 2H     KC QC 3C     AD 7D 5D",
    "JS TS 7S     KH JH 5H 4H  JC 9C 8C     QD JD TD",
)
# Of EVEN_DEAL. Seat 1 has QS 8S left under the ace: it can keep the queen for the last trick, or throw it.
# Its team has four tricks, and the ace is the other team's eighth.
TO_THE_TWELFTH_TRICK = """
    AH 2H 4H 5H / KH 6H 7H 8H / 2C AC 3C 4C / 6C KC 7C 5C / QC 8C 9C TC / AD TD 2D 3D /
    5D JD 4D KD / QH JH TH 3H / 9D 7D QD 6D / JC 8D 9H 2S / 3S 6S KS 5S / AS
"""
LAST_HAND = resolve(max_hands=1)


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_it_does_not_trump_its_partners_sure_winner(roster, level):
    move = roster.choose(level, position(NO_HEARTS_IN_SEAT_2, "2 3 4 3", "AH 2H"))
    assert not move.card.endswith("S")


@thinking_levels
def test_it_trumps_an_opponents_winner(roster, level):
    assert roster.choose(level, position(NO_HEARTS_IN_SEAT_2, "2 3 4 3", "3H QH")) == Play("2S")


@thinking_levels
def test_it_covers_a_nil_and_keeps_its_ace_for_its_own_contract(roster, level):
    # Seat 2 is last to play, and its partner's nine is winning.
    played = "2D 3D 5D TD / 4H 9H 3H"
    assert roster.choose(level, position(A_NIL_IN_SEAT_0, "0 3 6 2", played)) == Play("TH")


@thinking_levels
def test_it_ducks_at_nine_bags(roster, level):
    contracts_made = position(EVEN_DEAL, "4 2 3 2", TO_THE_TWELFTH_TRICK, bags=(0, 9))
    assert roster.choose(level, contracts_made) == Play("QS")


@thinking_levels
@pytest.mark.parametrize("bags", [0, 9])
def test_it_goes_for_the_set_even_at_the_price_of_a_bag(roster, level, bags):
    they_need_the_last_trick = position(EVEN_DEAL, "5 2 4 2", TO_THE_TWELFTH_TRICK, bags=(0, bags))
    assert roster.choose(level, they_need_the_last_trick) == Play("8S")


def test_the_expert_takes_a_bag_that_wins_the_game(roster):
    # Their 70 and one bag, against our 40: only the last trick's point puts us ahead.
    one_point_short = position(EVEN_DEAL, "4 2 3 2", TO_THE_TWELFTH_TRICK, LAST_HAND, scores=(300, 331))
    assert roster.choose("expert", one_point_short) == Play("8S")


def test_the_expert_bids_to_the_score_on_the_last_hand(roster):
    def last_bid(scores):
        return roster.choose("expert", position(NO_HEARTS_IN_SEAT_2, "2 3 3", rules=LAST_HAND, scores=scores))

    # They will make 50 and a bag or two. From 15 behind it takes a contract of 7 to pass them.
    assert last_bid((315, 300)) == Bid(4)
    assert last_bid((200, 300)).bid < 4


def test_the_expert_risks_a_nil_only_when_nothing_else_can_win(roster):
    def last_bid(scores):
        return roster.choose("expert", position(EVEN_DEAL, "3 4 3", scores=scores))

    assert last_bid((470, 400)) == Bid(0)
    assert last_bid((300, 460)) != Bid(0)
