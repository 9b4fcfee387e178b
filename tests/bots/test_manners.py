"""What a person expects of `expert` as a partner. Seats 0 and 2 play against 1 and 3."""

from statistics import fmean

import pytest

from spades.bots.expert import manners
from spades.bots.expert.trials import Trials
from spades.rules.moves import Bid, Play
from spades.rules.presets import resolve
from tests.bots.card_table import EVEN_DEAL, position

ONE_CLUB_IN_SEAT_2 = (
    "9S 7S 4S     KH 7H 3H        AC QC 5C 2C  7D 4D 2D",
    "KS 8S 6S 2S  JH 9H           TC 8C 6C 4C  KD 9D 5D",
    "AS 5S        QH 8H 6H 5H 2H  3C           AD JD TD 8D 3D",
    "QS JS TS 3S  AH TH 4H        KC JC 9C 7C  QD 6D",
)
# Seat 3 has nothing to fear but its one spade: the king here, and the four below.
A_BARE_KING = (
    "AS 9S 6S 2S  AH 9H 5H     QC 9C 4C     AD 7D 3D",
    "QS 8S 5S 4S  KH JH 6H     AC 8C 2C     QD 9D 4D",
    "JS TS 7S 3S  QH 7H 2H     KC TC 6C     KD JD 5D",
    "KS           TH 8H 4H 3H  JC 7C 5C 3C  TD 8D 6D 2D",
)
A_BARE_FOUR = tuple(
    hand.replace("4S", "KS") if "4S" in hand else hand.replace("KS", "4S") for hand in A_BARE_KING
)
# Seat 0 is on nil, and last to play to the queen with KD and 2D left. The king would take both the last
# tricks, which its partner's eleven needs, and so set the opponents too: 81 points better than the nil.
A_NIL_IN_THE_WAY = (
    "4S 3S 2S     4H 3H 2H     4C 3C 2C     KD 4D 3D 2D",
    "7S 6S 5S     7H 6H 5H     AC KC 6C 5C  QD 6D 5D",
    "AS KS QS JS  AH KH QH JH  9C 8C 7C     AD JD",
    "TS 9S 8S     TH 9H 8H     QC JC TC     TD 9D 8D 7D",
)
TO_THE_QUEEN = """
    3D 5D AD 7D / JD 8D 4D 6D / AH 8H 2H 5H / KH 9H 3H 6H / QH TH 4H 7H / AS 8S 2S 5S /
    KS 9S 3S 6S / QS TS 4S 7S / JS 9D 2C 5C / 7C TC 3C KC / AC 8C JC 4C / QD 9C TD
"""


@pytest.mark.parametrize(
    "played", ["2C 4C 3C KC / 7C AC 6C", "QC 4C 3C 7C / AC 6C"], ids=["in fourth seat", "in third seat"]
)
@pytest.mark.parametrize("partner", [None, "normal", "expert"])
def test_it_does_not_ruff_its_partners_ace(roster, played, partner):
    levels = (partner, None, "expert", None)
    move = roster.choose("expert", position(ONE_CLUB_IN_SEAT_2, "2 3 2 3", played, levels=levels))
    assert not move.card.endswith("S")


def test_it_does_not_underlead_an_ace_for_nothing(roster):
    assert roster.choose("expert", position(ONE_CLUB_IN_SEAT_2, "2 3 2 3")).card not in ("QC", "5C", "2C")


@pytest.mark.parametrize(
    ("bids", "played", "unexpected"),
    [
        ("2 3 2 3", "", {"QC", "5C", "2C"}),
        # Against a nil, a low lead is what everyone expects.
        ("2 0 2 3", "", set()),
        ("2 3 2 3", "2C 4C 3C KC / 7C AC 6C", {"AS", "5S"}),
        # The partner's card can still be beaten, so a ruff is no insult. The ace is still a waste.
        ("3 3 2 3", "2C 4C 3C KC / 7C 5C 6C", {"AS"}),
        # A nil's partner must overtake.
        ("0 3 1 3", "2C 4C 3C KC / 7C AC 6C", set()),
    ],
)
def test_only_the_cards_that_would_surprise_a_partner_have_a_price(bids, played, unexpected):
    now = position(ONE_CLUB_IN_SEAT_2, bids, played)
    assert {card for card in now.legal_cards if manners.price_of(now, Play(card))} == unexpected


def test_a_nil_is_priced_lower_beside_a_person_than_beside_any_bot():
    def made(partner):
        trials = Trials(position(EVEN_DEAL, "3 3 4", levels=("normal", partner, "normal", "expert")))
        return sum((trials.run([Bid(0)], seed)["tricks"][..., 3] == 0).sum() for seed in range(30))

    assert made(None) < min(made("normal"), made("expert"))


@pytest.mark.parametrize(
    ("deal", "least", "most", "is_nil"),
    [(A_BARE_KING, 0.3, 0.6, False), (A_BARE_FOUR, 0.9, 1, True)],
    ids=["king", "four"],
)
def test_beside_a_person_a_nil_on_the_bare_king_of_spades_is_a_toss_up(roster, deal, least, most, is_nil):
    now = position(deal, "3 3 3", levels=(None, None, None, "expert"))
    trials = Trials(now)
    made = fmean((trials.run([Bid(0)], seed)["tricks"][..., 3] == 0).mean() for seed in range(30))
    assert least < made <= most
    assert (roster.choose("expert", now) == Bid(0)) == is_nil


@pytest.mark.parametrize(
    ("partner", "scores", "card"),
    [
        ("expert", (0, 0), "KD"),
        (None, (0, 0), "2D"),
        (None, (300, 300), "2D"),
        # Here the opponents go out unless they are set, and here the king wins the game.
        (None, (400, 480), "KD"),
        (None, (495, 400), "KD"),
    ],
)
def test_beside_a_person_it_breaks_its_nil_only_to_decide_the_game(roster, partner, scores, card):
    rules, levels = resolve(spades_lead="any_time"), ("expert", None, partner, None)
    now = position(A_NIL_IN_THE_WAY, "0 2 11 1", TO_THE_QUEEN, rules, levels=levels, scores=scores)
    assert roster.choose("expert", now) == Play(card)
