"""The door to the expert's kernel, which the search and the coach share."""

import numpy as np
import pytest

from spades.bots.expert.search import standard_errors
from spades.bots.expert.trials import Trials
from spades.rules.moves import Bid, Play
from spades.rules.options import Rules
from spades.rules.scoring import score_team
from spades.rules.variant import VARIANTS, variant_of
from tests.bots.card_table import EVEN_DEAL, dealt, position, seen

OPENING_LEAD = position(EVEN_DEAL, "3 3 3 2")


def test_equal_cards_are_one_candidate():
    trials = Trials(OPENING_LEAD)
    assert Play("AH") not in trials.candidates
    assert [trials.stand_in(Play(card)).card for card in ("AH", "KH", "3H", "2D")] == ["KH", "KH", "3H", "2D"]


def test_a_move_meets_the_same_guesses_whichever_others_are_tried():
    trials = Trials(OPENING_LEAD)
    together = trials.run([Play("2D"), Play("AH")], seed=7)["worth"]
    assert (trials.run([Play("AH")], seed=7)["worth"][0] == together[1]).all()
    assert (trials.run([Play("AH")], seed=8)["worth"][0] != together[1]).any()


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_outcome_holds_the_facts_that_its_margin_comes_from(variant):
    rules = Rules(variant=variant)
    table = variant_of(rules)
    for outcome in Trials(seen(dealt(rules))).run([Bid(4)], seed=0)[0]:
        bids, tricks = (outcome[name].tolist()[: table.size] for name in ("bids", "tricks"))
        assert (bids[0], sum(tricks)) == (4, table.hand_size)
        lines = [score_team(rules, team, bids, tricks) for team in range(len(table.teams))]
        ours, *theirs = (line.points - line.bag_penalty - 10 * line.bag_points for line in lines)
        assert outcome["margin"] == pytest.approx(ours - np.mean(theirs))
        assert outcome["set"].tolist()[: len(lines)] == [line.contract_points < 0 for line in lines]


def test_errors_are_taken_between_rounds_since_the_guesses_of_one_are_alike():
    rng = np.random.default_rng(0)
    gains = rng.normal(0, 10, (500, 12, 1)) + rng.normal(0, 20, (500, 12, 32))
    assert standard_errors(gains).mean() == pytest.approx(gains.mean(axis=(1, 2)).std(), rel=0.15)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_alone_the_others_are_not_expected_to_spare_a_nil_that_leads_a_king(level):
    hands = (
        "TS 2S        TH 5H 4H 3H  9C 8C 6C 5C 2C  KD 5D",
        "AS 8S 5S 3S  AH QH 9H     AC TC           QD 9D 3D 2D",
        "JS 9S 4S     KH JH 7H     QC 7C 3C        AD JD 7D 6D",
        "KS QS 7S 6S  8H 6H 2H     KC JC 4C        TD 8D 4D",
    )
    now = position(hands, "0 4 3 3", rules=Rules(variant="solo"), levels=("expert", level, level, level))
    assert (Trials(now).run([Play("KD")], seed=0, guesses=200)["tricks"][..., 0] == 0).mean() < 0.5
