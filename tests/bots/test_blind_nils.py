"""`expert` searches its blind nils and passes, and foresees a pass when it bids."""

import pytest

from spades.rules.moves import Bid, Pass, blind_nil
from spades.rules.presets import resolve
from tests.bots.card_table import after, dealt, position, seen

TWO_DANGERS_IN_SEAT_0 = (
    "AS 3S        4H 3H 2H     KC           8D 7D 6D 5D 4D 3D 2D",
    "QS 8S 6S 2S  QH 9H 6H     AC TC 6C 5C  KD 9D",
    "KS 9S 5S 4S  AH KH TH 7H  QC 4C 3C 2C  AD",
    "JS TS 7S     JH 8H 5H     JC 9C 8C 7C  QD JD TD",
)


@pytest.mark.parametrize(("cards", "accept"), [(0, False), (2, True), (4, True)])
def test_it_goes_blind_when_the_pass_makes_that_pay(roster, cards, accept):
    rules = resolve(blind_nil="always", blind_nil_pass=cards)
    assert roster.choose("expert", seen(dealt(rules))) == blind_nil(accept)


def test_it_goes_blind_without_a_pass_when_nothing_else_can_win(roster):
    last_hand = position((), rules=resolve(blind_nil="always", max_hands=1), scores=(240, 400))
    assert roster.choose("expert", last_hand) == blind_nil(True)


def test_it_bids_nil_on_the_ace_of_spades_only_if_it_may_pass_it(roster):
    def bid(cards):
        return roster.choose("expert", position(TWO_DANGERS_IN_SEAT_0, rules=resolve(nil_pass=cards)))

    assert bid(0) != Bid(0) == bid(2)


def test_a_nil_passes_its_dangers_and_gets_none_back(roster):
    table = after(dealt(resolve(nil_pass=2), TWO_DANGERS_IN_SEAT_0), *map(Bid, (0, 3, 6, 2)))
    dangers = Pass(("AS", "KC"))
    assert roster.choose("expert", seen(table)) == dangers
    returned = roster.choose("expert", seen(after(table, dangers)))
    assert {*returned.cards} <= {"4C", "3C", "2C", "7H", "TH", "AD"}
