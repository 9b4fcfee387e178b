"""The normal bot's moves, and the reasons that it gives for them."""

import ast
import dataclasses
import random
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import spades
from spades.bots import normal
from spades.bots.arena.match import Player, play_game
from spades.bots.normal import Advice, advise
from spades.coach import hint
from spades.rules.moves import Bid, BlindBid, Pass, Play, blind_nil
from spades.rules.presets import PRESETS, resolve
from spades.rules.variant import variant_of
from tests.bots.card_table import (
    EVEN_DEAL,
    HOUSE_RULES,
    VARIANT_RULES,
    after,
    any_move,
    dealt,
    position,
    seen,
)
from tests.bots.claims import CLAIMS, Facts
from tests.bots.test_endings import ENDING, LAST_TO_BID

LOPSIDED_DEAL = (
    "4S 2S           8H 5H 3H 2H  7C 4C 2C     9D 5D 3D 2D",
    "AS KS QS 9S 3S  AH KH 6H     AC 6C 3C     8D 4D",
    "JS 8S 5S        QH 9H 7H     KC QC 8C     AD KD 7D 6D",
    "TS 7S 6S        JH TH 4H     JC TC 9C 5C  QD JD TD",
)
BLIND = resolve(blind_nil="always", blind_nil_pass=2)


def sentences(language):
    return tomllib.loads(
        (Path(spades.__file__).parent / f"api/locales/{language}/hints.toml").read_text("utf-8")
    )


def test_it_counts_aces_kings_and_long_spades():
    assert advise(position(LOPSIDED_DEAL, "1")) == Advice(Bid(6), "count_winners", {"tricks": 6})


def test_it_bids_nil_on_a_safe_hand_and_one_where_nil_is_not_allowed():
    assert advise(position(LOPSIDED_DEAL)) == Advice(Bid(0), "safe_nil")
    assert advise(position(LOPSIDED_DEAL, rules=resolve(nil_allowed=False))).move == Bid(1)


def test_it_brings_the_contract_up_to_the_least_allowed():
    advice = advise(position(LOPSIDED_DEAL, "1 7", rules=resolve(min_team_bid=6)))
    assert (advice.move, advice.why) == (Bid(5), "nearest_number")


def test_in_suicide_the_weak_hand_takes_the_nil_and_the_strong_one_the_contract():
    assert advise(position(LOPSIDED_DEAL, rules=PRESETS["suicide"])).move == Bid(0)
    assert advise(position(LOPSIDED_DEAL, "0", rules=PRESETS["suicide"])).move == Bid(6)


def test_a_blind_nil_passes_its_dangers_and_gets_low_cards_back():
    no = blind_nil(False)
    table = after(dealt(BLIND, EVEN_DEAL), blind_nil(True), no, Bid(3), Bid(4), no, Bid(2))
    assert advise(seen(table)).move == Pass(("AS", "KS"))
    assert advise(seen(after(table, Pass(("AS", "KS"))))).move == Pass(("4H", "3C"))


def test_on_nil_it_sheds_its_highest_card_that_still_loses():
    assert advise(position(EVEN_DEAL, "3 0 4 3", "KH")) == Advice(Play("QH"), "duck_for_nil")


def test_it_leads_high_to_cover_its_partners_nil():
    assert advise(position(EVEN_DEAL, "4 3 0 3")) == Advice(Play("KH"), "lead_to_cover")


def test_it_leads_low_at_an_opponents_nil_and_leaves_the_trick_to_it():
    assert advise(position(EVEN_DEAL, "2 0 3 3")) == Advice(Play("4D"), "lead_low_at_nil")
    assert advise(position(EVEN_DEAL, "2 0 3 3", "2D 9D")) == Advice(Play("7D"), "leave_it_to_the_nil")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_there_is_a_sentence_for_every_reason_and_a_reason_for_every_sentence(language):
    paths = (*Path(normal.__file__).parent.glob("*.py"), Path(hint.__file__))
    sources = (ast.parse(path.read_text("utf-8")) for path in paths)
    texts = {node.value for source in sources for node in ast.walk(source) if isinstance(node, ast.Constant)}
    assert set(sentences(language)) == set(sentences("en")) <= texts


@pytest.mark.slow
def test_every_hint_in_thousands_of_positions_is_true_of_its_move_and_has_the_facts_that_it_needs():
    rng, languages = random.Random(4), [sentences("en"), sentences("fr")]
    reasons, untrue = set(), {}

    def ask_then_stray(position):
        advice = advise(position)
        reasons.add((advice.why, frozenset(advice.facts)))
        if not CLAIMS[advice.why](Facts(position, advice)):
            untrue[advice.why] = advice, position
        return advice.move if rng.random() < 0.8 else any_move(position, rng)

    for rules in (*HOUSE_RULES.values(), *VARIANT_RULES.values()):
        players = [Player(ask_then_stray)] * variant_of(rules).size
        list(zip(play_game(rules, "seed", players), range(400), strict=False))
    ask_then_stray(position(EVEN_DEAL, rules=resolve(blind_nil="always"), scores=(150, 440)))
    ask_then_stray(position(LOPSIDED_DEAL, rules=resolve("suicide", nil_points=0)))
    ask_then_stray(position(LAST_TO_BID, "2 3 3", scores=(465, 450)))
    ask_then_stray(position(EVEN_DEAL, "4 3 4", scores=(460, 420)))
    ask_then_stray(ENDING)
    blind_sevens = dealt(resolve("custom", blind_bid="always", blind_bid_min=7))
    ask_then_stray(dataclasses.replace(seen(after(blind_sevens, BlindBid(), Bid(4))), scores=(460, 330)))
    ask_then_stray(position(EVEN_DEAL, "0 3 3 3", rules=resolve(nil_points=0, nil_pass=1)))
    assert untrue == {}
    assert {why for why, _ in reasons} == {why for why in languages[0] if "best" not in why}
    for why, facts in reasons:
        for language in languages:
            assert {field for _, field, _, _ in string.Formatter().parse(language[why]) if field} == facts


def test_hints_and_the_roster_load_neither_numba_nor_numpy():
    program = (
        "import sys, spades.bots.normal, spades.bots.roster; print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
