"""Every reason can be written again from its `why` and docs/reasons.md, as an app would."""

import re
from itertools import product
from pathlib import Path
from string import Formatter

import msgspec
import pytest

from spades.api.coaching import in_words, why_of, why_of_tip
from spades.api.words import catalog
from spades.table.coaching.findings import Option, Reason, Tip
from spades.usecases.coaching import reviews
from tests.support.client import ok
from tests.support.coach import sketch

PAGE = (Path(__file__).parents[2] / "docs/reasons.md").read_text("utf-8")
COMPARISONS, MANNERS, ADVICE = (
    dict(re.findall(r"^\| `(?!code`)(\w+)` \| (.*) \|$", table, re.MULTILINE))
    for table in PAGE.split("|---|---|")[1:]
)
(NIL_IS_LOST,) = re.findall(r'then begins\s+"(.*)"', PAGE)
RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
DEAL = (
    "AS KS 4S AH KH 3H 9C 5C 2C 8D 6D 4D 2D",
    "QS 8S 5S QH 9H 6H 2H AC TC 6C KD 9D 3D",
    "JS 9S 3S 2S JH 7H 4H KC QC 3C AD 7D 5D",
    "TS 7S 6S TH 8H 5H JC 8C 7C 4C QD JD TD",
)


def name_of(card):
    return "the big joker" if card == "BJ" else f"the {RANKS.get(card[0], card[0])} of {SUITS[card[1]]}"


def written_again(why):
    values = dict(why["values"])
    for side in ("better", "worse"):
        if manner := values.get(f"{side}_manner"):
            move = name_of(values[f"{side}_card"]) if f"{side}_card" in values else values[f"{side}_bid"]
            values[side] = MANNERS[manner].format(move=move)
    if "gap" in values:
        plural = "s" * (values["gap"] != 1)
        values |= {"gap": f"{values['gap']:g}", "bags": f"bag{plural}", "tricks": f"trick{plural}"}
    sentence = (COMPARISONS | ADVICE)[why["code"]].format_map(values)
    return f"{NIL_IS_LOST} {sentence}" if values.get("nil_is_lost") else sentence


def test_the_docs_list_every_code_and_no_other():
    assert catalog("en", "hints") == ADVICE
    assert catalog("en", "reviews")["reasons"] == COMPARISONS
    assert catalog("en", "reviews")["manners"] == MANNERS


def test_every_sentence_is_written_again_from_its_why():
    moves = [
        (4, "bid"),
        (0, "bid"),
        (0, "nil"),
        ("TH", "lead"),
        ("2C", "follow"),
        ("BJ", "trump"),
        ("QD", "discard"),
    ]
    whys = [
        why_of(Reason(code, Option(*better, 30), Option(*worse, figure)))
        for code, better, worse, figure in product(COMPARISONS, moves, moves, (0, 20, 21))
    ]
    for code, sentence in ADVICE.items():
        names = [name for _, name, _, _ in Formatter().parse(sentence) if name]
        whys.append(why_of_tip(Tip({}, code, {name: number for number, name in enumerate(names)})))
    for why in whys:
        assert written_again(msgspec.to_builtins(why)) == in_words(why, "en")
        assert not re.search("[{}]|None", in_words(why, "fr"))


@pytest.fixture
def game(app):
    return app.create(rules={"max_hands": 1}, deals=[{"hands": [{"cards": hand.split()} for hand in DEAL]}])


def test_hints_and_reviews_have_a_why_only_when_asked_and_it_is_the_same_in_any_language(app, game):
    while "result" not in (table := game.table()):
        hint = ok(game.get("/hint?with=why", table["turn"]))
        assert (
            ok(game.get("/hint?with=why", table["turn"], headers={"Accept-Language": "fr"}))["why"]
            == hint["why"]
        )
        assert written_again(hint.pop("why")) == hint["reason"]
        assert ok(game.get("/hint", table["turn"])) == hint
        game.step()
    ok(game.post("/hands/1/review"), 202)
    reviews.answer_next(app.tables, game.id, "reviews", sketch)
    review = ok(game.get("/hands/1/review?with=why"))
    assert ok(game.post("/hands/1/review?with=why")) == review
    reasons = [each for each in review["decisions"] if "reason" in each]
    assert [written_again(each.pop("why")) for each in reasons] == [each["reason"] for each in reasons] != []
    assert ok(game.get("/hands/1/review")) == review


def test_after_a_hopeless_nil_the_hint_says_that_it_is_lost(game):
    for seat, bid in enumerate((0, 3, 4, 2)):
        ok(game.post("/bids", {"bid": bid}, seat))
    hint = ok(game.get("/hint?with=why"))
    assert hint["reason"].startswith("Your nil is lost, since")
    assert written_again(hint["why"]) == hint["reason"]
