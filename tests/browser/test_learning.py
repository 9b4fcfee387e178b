"""Undo, claim, the expert's hint, the coach and the lessons, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import SUIT_EACH, after_bids, mixed_deal, suit_each
from tests.support.client import BOT, HUMAN, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def test_a_move_is_undone_and_the_replay_leaves_it_out(player, http):
    player.arrive("Zoé")
    player.press("Play now")
    expect(player.button("Undo")).to_be_disabled()
    player.press("Bid 3?")
    expect(player.page.locator(".playable").first).to_be_visible()
    player.press("Undo", "Raise the bid", "Bid 4?")
    player.sees(".south .bid dd", "4")
    player.game(http).resign()
    player.press("Replay the game", "Next move")
    player.sees(".status", "Zoé bids 4.")


def test_the_rest_of_a_hand_is_claimed_and_its_score_is_shown(player, http):
    player.sit(after_bids(http.create(deals=[suit_each("SHCD")]), 10, 1, 1, 1))
    player.press("Claim the tricks")
    player.sees("dialog .taken td", ["13 + 0", "0 + 0"])


def test_the_expert_is_asked_after_a_hint(player, http):
    game = after_bids(http.create(deals=[mixed_deal()]), 3, 3, 3, 3)
    hint = eventually(lambda: (hint := ok(game.get("/hint?level=expert")))["level"] == "expert" and hint)
    player.sit(game)
    player.press("Hint")
    # On a busy machine the answer may be the normal bot's, and the button then stays.
    ask = player.button("Ask the expert")
    eventually(lambda: ask.is_disabled() or ask.dispatch_event("click"))
    player.sees(".status", f"Expert: {hint['reason']}")
    player.sees_cards(".marked", [hint["card"]])


def test_the_coach_marks_each_graded_move_and_shows_the_better_one(player, http):
    game = after_bids(http.create(deals=[mixed_deal()], rules={"max_hands": 1}), 2, 3, 3, 3)
    game.play_out()
    game.post("/hands/1/review")
    decisions = eventually(lambda: ok(game.get("/hands/1/review?wait=30")).get("decisions"))
    slips = [decision for decision in decisions if "reason" in decision]
    assert any(slip["action"] == "play" for slip in slips)

    player.sit(game)
    player.press("Replay the game")
    marks = player.page.locator(".marks span")
    expect(marks).to_have_count(len(decisions))
    assert marks.evaluate_all("marks => marks.map(mark => mark.dataset.grade)") == [
        d["grade"] for d in decisions
    ]
    for slip in slips:
        player.press("Next slip")
        player.sees(
            ".remark", re.compile(f"^{slip['grade'].title()} .* Better: .*{re.escape(slip['reason'])}$")
        )
        player.sees_cards(".marked", [slip["best"]["card"]] if slip["action"] == "play" else [])


def test_a_review_that_fails_says_why_and_can_be_asked_for_again(player, http):
    game = http.create([HUMAN, BOT, BOT, BOT], deals=[SUIT_EACH], rules={"max_hands": 1})
    ok(game.autopilot(0, True))
    player.expected_failure = "status of 429"
    refusal = {"status": 429, "headers": {"Retry-After": "60"}, "json": {"detail": "Too many."}}
    player.page.route("**/review", lambda route: route.fulfill(**refusal), times=1)
    player.sit(game)
    player.press("Replay the game")
    player.sees(".summing-up", "Too many.")
    player.press("Try again")
    player.sees(".summing-up", re.compile("^You made no choice"))


@pytest.mark.parametrize(
    ("lesson", "wrong", "right", "verdicts"),
    [
        ("Bidding", ["Bid 3?"], ["Raise the bid", "Bid 4?"], ("Count again", "Yes")),
        (
            "Covering a nil",
            ["4 of hearts", None, None, None],
            ["ace of hearts", "king of clubs", None, None],
            ("Your partner had to", "The nil is made"),
        ),
        (
            "Avoiding bags",
            ["4 of hearts", None, None],
            ["queen of hearts", None, None],
            ("You kept the queen", "The queen fell"),
        ),
    ],
)
def test_a_lesson_is_failed_and_then_passed(player, lesson, wrong, right, verdicts):
    player.page.goto(player.url)
    player.press("How to play")
    for door, presses, verdict in zip((lesson, "Try again"), (wrong, right), verdicts, strict=True):
        player.press(door, "Begin")
        for name in presses:
            player.press(name) if name else player.play_a_card()
        player.sees(".verdict", re.compile(f"^{verdict}"))
