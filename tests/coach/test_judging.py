"""What the coach finds, with the real search."""

import random
import re
from math import inf

import pytest
from msgspec.structs import astuple

from spades.api.words import LANGUAGES, catalog
from spades.bots import normal
from spades.bots.expert.search import choose
from spades.bots.position import position_of
from spades.coach.hint import RUNS_TO_EXPLAIN, expert_hint
from spades.coach.reasons import explain, value_of
from spades.coach.review import judge, review_hand
from spades.coach.sampling import Sampler
from spades.rules.moves import Bid, Play, body_of
from spades.rules.presets import resolve
from spades.rules.refusals import Refusal
from spades.rules.variant import VARIANTS, variant_of
from spades.table.coaching.findings import FLAGGED_POINTS, Decision, Option, Reason, Subject
from spades.table.play import turns
from spades.table.records.record import record_of
from tests.bots.card_table import position
from tests.support.cards import NOW, human, new_table, random_move
from tests.support.coach import reason_in_words, tip_in_words

DEAL = (
    "AS KS 4S     AH KH 3H     9C 5C 2C     8D 6D 4D 2D",
    "QS 8S 5S     QH 9H 6H 2H  AC TC 6C     KD 9D 3D",
    "JS 9S 3S 2S  JH 7H 4H     KC QC 3C     AD 7D 5D",
    "TS 7S 6S     TH 8H 5H     JC 8C 7C 4C  QD JD TD",
)
# Seat 3 has nothing to fear but its jack of hearts.
NIL_DEAL = (
    "AS KS QS     AH 9H 8H     AC KC 9C     AD KD 9D 8D",
    "JS TS 9S 8S  KH 7H 6H     QC JC 8C     QD JD 7D",
    "7S 6S 5S 4S  QH TH 5H     TC 7C 6C     TD 6D 5D",
    "3S 2S        JH 4H 3H 2H  5C 4C 3C 2C  4D 3D 2D",
)


def judged(position, made):
    return judge(Sampler(position), made)


def test_winning_a_trick_on_a_nil_is_a_blunder_and_the_reason_says_how_often_it_is_made():
    decision = judged(position(NIL_DEAL, "7 3 2 0", "8H 6H 5H"), Play("JH"))
    assert (decision.trick_number, decision.made, decision.best, decision.grade) == (1, "JH", "2H", "blunder")
    assert re.fullmatch(
        r"On average, playing the 2 of hearts makes your nil in about (9\d|100)% of deals; "
        r"playing the jack of hearts, in 0%\.",
        reason_in_words(decision.reason, "en"),
    )
    # A nil swings 200 points, less what the trick does for the contracts.
    assert 150 < decision.points_lost < 230


@pytest.mark.parametrize(
    ("deal", "bids", "played", "made", "why"),
    [
        (DEAL, "", "", Bid(0), "nil_is_risky"),
        (DEAL, "", "", Bid(9), "contract"),
        (NIL_DEAL, "7 3 2", "", Bid(1), "nil_pays"),
        (NIL_DEAL, "", "", Bid(2), "higher_bid_pays"),
    ],
)
def test_the_reason_is_what_the_trials_differ_in_most(deal, bids, played, made, why):
    decision = judged(position(deal, bids, played), made)
    assert decision.grade in ("mistake", "blunder")
    assert (decision.reason.why, decision.reason.worse.move) == (why, value_of(made))


def test_a_card_that_equals_the_best_is_the_best():
    assert judged(position(NIL_DEAL, "7 3 2 0", "8H 6H 5H"), Play("4H")) == Decision(
        1, "4H", "4H", 0, None, 0
    )


def test_points_that_are_given_up_to_win_the_game_are_no_loss():
    """From far behind in the last hand, only a nil can win. At the start, the same nil throws points away."""
    hands, rules = (DEAL[0], *DEAL[2:], DEAL[1]), resolve(max_hands=9, nil_points=300)
    early = judged(position(hands, "2 3 1", rules=rules), Bid(0))
    last = judged(position(hands, "2 3 1", rules=rules, hand_number=9, scores=(250, 0)), Bid(0))
    assert (early.grade, last.grade) == ("blunder", "best")


def test_a_move_that_scores_less_is_explained_by_its_chance_of_winning():
    hands, rules = (DEAL[0], *DEAL[2:], DEAL[1]), resolve(max_hands=1, nil_points=300)
    last = position(hands, "2 3 1", rules=rules, scores=(250, 0))
    outcomes = Sampler(last).run((Bid(0), Bid(3)), runs=16)
    assert outcomes["margin"][0].mean() < outcomes["margin"][1].mean()
    assert explain(last, Bid(0), Bid(3), outcomes).why == "win"
    outcomes["win_chance"][0] = outcomes["win_chance"][1] + 0.001
    assert explain(last, Bid(0), Bid(3), outcomes).why == "gamble"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_is_a_sentence_about_averages(language):
    for why in catalog("en", "reviews")["reasons"]:
        sentence = reason_in_words(Reason(why, Option("AS", "lead", 25), Option(0, "nil", 7)), language)
        assert re.fullmatch(r"[^{}]*(on average|en moyenne)[^{}]*\.", sentence.lower())
        assert not re.search("would|aurai|auriez", sentence)


def dealt(rules, *deals):
    return new_table(map(human, variant_of(rules).seats), deals=deals, rules=rules)


def play_hand(table, opening, rng):
    """The moves of `opening`, and then any. Gives the record and all the moves."""
    moves, hand = [], None
    while not hand:
        moves.append(opening[len(moves)] if len(moves) < len(opening) else random_move(table, rng))
        table, _, hand = turns.human_move(table, table.turn.seat, moves[-1], NOW)
    return record_of(table, [hand]), moves


def rearranged(rules, deal, opening, rng):
    """Another deal that seat 0 could not tell from this one, after the same opening."""
    shown = {value_of(move) for move in opening}
    while True:
        hidden = [card for cards in deal[1:] for card in cards if card not in shown]
        others = iter(rng.sample(hidden, len(hidden)))
        other = (
            deal[0],
            *(tuple(card if card in shown else next(others) for card in each) for each in deal[1:]),
        )
        try:
            return play_hand(dealt(rules, other), opening, rng)[0]
        except Refusal:
            continue


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_review_is_the_same_when_the_hidden_cards_are_rearranged(variant):
    rules, rng = resolve(variant=variant), random.Random(4)
    table = dealt(rules)
    record, moves = play_hand(table, [Bid(9)], rng)
    opening = moves[: 5 * variant_of(rules).size]
    other = rearranged(rules, table.game.hand.deal, opening, rng)
    assert other.hands[0].deal != record.hands[0].deal

    first, second = (review_hand(each, Subject(1, 0), set(opening)) for each in (record, other))
    assert first == second
    assert len(first.decisions) >= 3
    assert first.points_lost > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        resolve(),
        resolve("traditional", blind_nil="always", nil_pass=2),
        resolve(variant="solo"),
        resolve(variant="three_player", deck="jokers"),
    ],
    ids=lambda rules: f"{rules.preset} {rules.variant}",
)
def test_an_experts_hint_is_its_move_with_a_reason_about_that_move(rules):
    table, rng, from_trials = dealt(rules), random.Random(2), 0
    while not table.game.last_hand:
        seen = position_of(table, table.turn.seat)
        tip, move, usual = expert_hint(seen), choose(seen, inf), normal.advise(seen)
        assert all(tip_in_words(tip, language).endswith(".") for language in LANGUAGES)
        if isinstance(tip.reason, Reason):
            from_trials += 1
            assert (tip.reason.better.move, tip.reason.worse.move) == (*astuple(move), *astuple(usual.move))
        if tip.move != body_of(move):
            # The plain hint's move is about as good.
            assert (tip.move, tip.reason) == (body_of(usual.move), usual.why)
            own, plain = Sampler(seen).run((move, usual.move), RUNS_TO_EXPLAIN)["margin"].mean(axis=1)
            assert own - plain < FLAGGED_POINTS
        table = turns.human_move(table, seen.seat, random_move(table, rng), NOW).table
    assert from_trials


def test_an_experts_hint_is_the_same_when_the_hidden_cards_are_rearranged(app, patient_waits, run_worker):
    def hint(*hands):
        game = app.create(deals=[{"hands": [{"cards": cards.split()} for cards in hands]}])
        for bid in (4, 3, 3, 2):
            game.post("/bids", {"bid": bid}, game.table()["turn"])
        return game.get("/hint?level=expert").json()

    run_worker(app)
    first = hint(*DEAL)
    assert first["level"] == "expert"
    assert first == hint(DEAL[0], *DEAL[2:], DEAL[1]) == hint(DEAL[0], DEAL[3], *DEAL[1:3])
