"""The coach's reasons, as a player would check them."""

import random
import re
from collections import Counter
from itertools import islice

import pytest

from spades.api.words import LANGUAGES, catalog
from spades.bots.arena.match import Player, play_game
from spades.bots.expert.trials import Trials
from spades.bots.normal import advise
from spades.coach.hint import RUNS_TO_EXPLAIN, expert_hint
from spades.coach.reasons import explain
from spades.coach.review import judge
from spades.coach.sampling import Sampler
from spades.rules.moves import Bid, Pass, Play
from spades.rules.presets import resolve
from spades.rules.variant import variant_of
from spades.table.coaching.findings import FLAGGED_POINTS, Option, Reason
from tests.bots.card_table import STANDARD, after, any_move, dealt, holding, position, seen
from tests.support.coach import reason_in_words, tip_in_words

HOPELESS_NIL = (
    "AS KS 5S     AH 7H 3H     AC 8C 4C 2C  9D 6D 3D",
    "4S 3S 2S     6H 5H 4H 2H  6C 5C 3C     5D 4D 2D",
    "QS 9S 7S     KH TH 8H     KC TC 7C     AD JD 8D 7D",
    "JS TS 8S 6S  QH JH 9H     QC JC 9C     KD QD TD",
)
TOP_SPADES = (
    "AS KS QS 5S 2S  9H 7H 3H     8C 2C        QD 9D 4D",
    "JS 9S 4S        AH QH 5H 2H  AC TC 5C     KD 7D 2D",
    "TS 7S           KH TH 6H     KC 9C 6C 3C  JD 8D 5D 3D",
    "8S 6S 3S        JH 8H 4H     QC JC 7C 4C  AD TD 6D",
)


def test_nobody_guards_a_nil_that_holds_the_top_spade():
    table = after(dealt(STANDARD, HOPELESS_NIL), *map(Bid, (0, 0, 4, 4)))
    tricks = (
        "3D 2D 7D TD / JC 2C 6C TC / 9C 4C 3C 7C / QC 8C 5C KC / AD QD 6D 4D / JD KD 9D 5D / JH 3H 2H TH /"
        " 9H 7H 4H 8H / QH AH 5H KH / AC 6H QS 6S / 9S TS 5S 2S / 8S KS 3S 7S / AS 4S 8D JS"
    )
    for move in map(Play, tricks.replace("/", "").split()):
        now = seen(table)
        if now.seat == 0 and len(now.legal_cards) > 1:
            assert "for_nil" not in advise(now).why
            reason = judge(Sampler(now), move).reason
            assert not (reason and reason.why == "their_nil" and reason.better.move[0] in "AK")
        table = after(table, move)


def test_a_nil_can_still_be_made_while_a_higher_spade_is_on_the_table_or_the_cards_are_yet_to_be_passed():
    rules = resolve(spades_lead="any_time")
    hands = ("AS" + HOPELESS_NIL[1][2:], "4S" + HOPELESS_NIL[0][2:], *HOPELESS_NIL[2:])
    assert position(hands, "3 0 4 4", "AS", rules).on_nil(1)
    assert position(HOPELESS_NIL, "0 3 4 4", rules=resolve(nil_pass=2)).on_nil(0)
    assert not position(HOPELESS_NIL, "0 3 4 4").on_nil(0)


def test_a_nil_passes_the_highest_of_equal_cards_and_is_priced_so():
    rules = resolve(nil_pass=2)
    assert Trials(position(TOP_SPADES, "0 3 4 3", rules=rules)).candidates[0] == Pass(("AS", "KS"))
    outcomes = Sampler(position(TOP_SPADES, rules=rules)).run([Bid(0)], 4)
    assert (outcomes["tricks"][..., 0] == 0).mean() > 0.7


def test_a_safe_nil_is_not_called_risky_where_the_partners_would_be_better():
    now = position(TOP_SPADES, rules=resolve(nil_pass=2), levels=(None, "normal", "normal", "normal"))
    reason = judge(Sampler(now), Bid(0)).reason
    assert reason.why == "leave_the_nil"
    assert "leaves the nil to your partner" in reason_in_words(reason, "en")


@pytest.mark.parametrize(
    ("figures", "words"),
    [((0, 9), "0.9 bags"), ((0, 10), "1 bag,"), ((5, 25), "2 bags"), ((30, 53), "2.3 bags")],
)
def test_bags_are_told_as_a_difference(figures, words):
    options = (Option(card, "lead", figure) for card, figure in zip(("2H", "AH"), figures, strict=True))
    assert f"saves you {words}" in reason_in_words(Reason("bags", *options), "en")


def test_no_sentence_is_in_two_catalogs():
    assert not catalog("en", "hints").keys() & catalog("en", "reviews")["reasons"].keys()


def measures(now, outcomes):
    """What each reason speaks of, by row of trials. More is better."""
    seats, took, ours = now.variant.seats_of(now.team), outcomes["tricks"] > 0, now.team
    rivals, nils = list(now.rivals), [seat for seat in now.opponents if now.on_nil(seat)]
    by_guess = {
        "contract": outcomes["set"][..., ours] == 0,
        "set" if len(rivals) == 1 else "set_one": outcomes["set"][..., rivals].any(axis=-1),
        "bags": -outcomes["bags"][..., ours],
        "their_bags": outcomes["bags"][..., rivals].sum(axis=-1),
        "win": outcomes["win_chance"],
        "gamble": outcomes["win_chance"],
        "points": outcomes["margin"],
    }
    if not now.bids:
        by_guess["tricks"] = outcomes["tricks"][..., list(seats)].sum(axis=-1)
    if nils:
        by_guess["their_nil"] = took[..., nils].any(axis=-1)
    for seat in filter(now.on_nil, seats):
        by_guess["own_nil" if seat == now.seat else "partners_nil"] = ~took[..., seat]
    if now.action == "bid":
        by_guess |= dict.fromkeys(
            ("nil_pays", "nil_is_risky", "higher_bid_pays", "leave_the_nil"), outcomes["margin"]
        )
    return {why: each.mean(axis=1) for why, each in by_guess.items()}


def choices(rules, count):
    rng = random.Random(5)
    players = [Player(lambda now: advise(now).move if rng.random() < 0.9 else any_move(now, rng))]
    turns = (
        turn
        for seed in range(count)
        for turn in play_game(rules, str(seed), players * variant_of(rules).size)
    )
    return islice(
        (now for now, *_ in turns if now.action in ("bid", "play") and len(Trials(now).candidates) > 1), count
    )


@pytest.mark.slow
@pytest.mark.timeout(2400)  # On a slow core it comes near the usual limit.
def test_each_reason_in_two_thousand_positions_is_true_of_its_trials_and_nearly_always_of_others():
    given, confirmed, unconfirmed, rng = Counter(), [], 0, random.Random(6)
    for rules in (STANDARD, resolve("street"), resolve(nil_pass=2), resolve(variant="solo")):
        for now in choices(rules, 500):
            sampler = Sampler(now)
            moves = rng.sample(sampler.trials.candidates[:4], 2)
            # As few guesses as a hint is explained from. A review has more.
            outcomes = sampler.run(moves, RUNS_TO_EXPLAIN)
            if outcomes["worth"][0].mean() < outcomes["worth"][1].mean():
                moves, outcomes = moves[::-1], outcomes[::-1]
            reason = explain(now, *moves, outcomes)
            given[reason.why] += 1
            if reason.why == "close":
                assert abs(outcomes["margin"][0].mean() - outcomes["margin"][1].mean()) < 3
                continue
            better, worse = measures(now, outcomes)[reason.why]
            assert better > worse
            shown = [int(each) for each in re.findall(r"(\d+)%", reason_in_words(reason, "en"))]
            if len(shown) == 2 and now.action == "play":
                assert shown == [round(100 * better), round(100 * worse)]
                assert shown[0] - shown[1] >= 5
            assert reason.why != "nil_is_risky" or shown[0] <= 85
            better, worse = measures(now, sampler.run(moves, RUNS_TO_EXPLAIN))[reason.why]
            unconfirmed += better <= worse
            if outcomes["margin"][0].mean() - outcomes["margin"][1].mean() >= FLAGGED_POINTS:
                confirmed.append(better > worse)
    assert given.keys() >= catalog("en", "reviews")["reasons"].keys() - {"gamble", "leave_the_nil"}
    assert unconfirmed < 0.05 * (given.total() - given["close"])
    assert sum(confirmed) > 0.98 * len(confirmed) > 300


@pytest.mark.slow
def test_an_experts_hint_names_the_plain_hints_card_and_overrules_it_only_for_a_reason():
    reasons = Counter()
    for now in choices(STANDARD, 120):
        tip = expert_hint(now)
        assert all("{" not in tip_in_words(tip, language) for language in LANGUAGES)
        if isinstance(tip.reason, Reason):
            reasons[tip.reason.why] += 1
            assert tip.reason.worse.move == advise(now).move.card
            assert len(re.findall(r"of (spades|hearts|clubs|diamonds)", tip_in_words(tip, "en"))) == 2
    assert reasons.total() >= 10
    assert reasons["close"] + reasons["points"] <= reasons.total() / 10


def test_a_nil_against_the_odds_is_put_down_to_the_score():
    rules = resolve(max_hands=9, nil_points=300)
    now = holding(
        "QS 9S 7S KH TH 8H KC TC 7C AD JD 8D 7D", "3 1", rules=rules, hand_number=9, scores=(0, 250)
    )
    assert re.fullmatch(
        r"With the score at 0 to 250, a nil does best on average, "
        r"though it is made in only about \d+% of deals\.",
        tip_in_words(expert_hint(now), "en"),
    )


def test_a_good_move_has_a_reason_wherever_a_better_one_is_shown():
    under_an_ace = holding("9S 5S 2S KH JH 7H 4H QC 8C 3C 9D 6D 2D", "3 2 3 3", "AH")
    decisions = [
        judge(Sampler(now), Play(now.legal_cards[0])) for now in (under_an_ace, *cards(STANDARD, 12))
    ]
    assert (decisions[0].made, decisions[0].best != "KH") == ("KH", True)
    assert "good" in {each.grade for each in decisions}
    assert all(bool(each.reason) == (each.made != each.best) for each in decisions)


def cards(rules, count):
    return (now for now in choices(rules, count) if now.action == "play")
