"""Undo, claim, the expert's hint, the coach and the lessons, in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import SUIT_EACH, after_bids, after_moves, mixed_deal, suit_each
from tests.support.client import BOT, HUMAN, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def test_a_move_is_undone_and_the_replay_leaves_it_out(player, http):
    player.arrive("Zoé")
    player.press("Play now")
    expect(player.button("Undo")).to_be_disabled()
    player.press("Bid 3?")
    expect(player.page.locator(".playable").first).to_be_visible()
    player.press("Undo")
    player.bid(4)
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
    slips = [decision for decision in decisions if decision["grade"] not in ("best", "good")]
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


def test_next_slip_crosses_hands_spares_the_pages_moves_and_outlasts_a_change_of_language(player, http):
    game = http.create(deals=[SUIT_EACH] * 3, rules={"max_hands": 3})
    player.sit(game)
    player.press("Hint")
    expect(player.page.locator(".hinted")).to_be_visible()
    player.page.locator(".prompt .primary").click()
    eventually(lambda: game.table()["turn"] == 1)
    after_moves(game, 3 + 52)
    player.press("Next hand")

    # With the others on autopilot the page plays by the hints, and it gets only the one for its bid.
    def set_others_autopilot(enabled):
        for seat in (1, 2, 3):
            ok(game.autopilot(seat, enabled))

    player.page.route("**/hint*", lambda route: None)
    player.page.route("**/hint*", lambda route: route.continue_(), times=1)
    set_others_autopilot(True)
    player.sees(".east .who", re.compile("Autopilot"))
    player.press("Game menu", "Let a bot play for me")
    player.sees(".east .bid dd", re.compile(r"\w"))
    set_others_autopilot(False)
    game.play_out()
    player.page.reload()

    slip = {"action": "bid", "made": {"bid": 3}, "best": {"bid": 2}, "grade": "mistake", "reason": "Why."}
    review = {"status": "ready", "decisions": [slip | {"points_lost": 0, "win_chance_lost": 16}]}
    player.page.route("**/review", lambda route: route.fulfill(json=review))
    player.press("Replay the game", "Next slip")
    player.sees(
        ".remark", re.compile(r"^Mistake \(.16% to win\) Better: 2. Why. The hint came from a weaker")
    )
    player.press("Next slip")
    expect(player.page.get_by_label("Go to a hand")).to_have_value("3")
    player.sees(".remark", re.compile("Why.$"))
    player.press("FR, Français")
    player.sees(".facts h1", "Manche 3")
    player.sees(".remark", re.compile("^Erreur"))


def test_a_review_that_fails_says_why_and_can_be_asked_for_again(player, http):
    game = http.create([HUMAN, BOT, BOT, BOT], deals=[SUIT_EACH], rules={"max_hands": 1})
    ok(game.autopilot(0, True))
    player.expected_failure = "status of 429"
    problem = {"type": "urn:spades:problem:rate_limited", "code": "rate_limited", "detail": "Too many."}
    refusal = {"status": 429, "headers": {"Retry-After": "60"}, "json": problem}
    player.page.route("**/review", lambda route: route.fulfill(**refusal), times=1)
    player.sit(game)
    player.press("Replay the game")
    player.sees(".summing-up", "Too many.")
    player.press("Try again")
    player.sees(".summing-up", re.compile("^You made no choice"))


def test_the_replay_of_a_lesson_has_no_verdict_over_it_and_finds_no_fault_with_its_lead(player):
    player.page.goto(player.url)
    player.press("How to play", "Covering a nil", "Begin", "ace of hearts", "king of clubs")
    player.play_a_card(), player.play_a_card()
    player.sees(".verdict", re.compile("^The nil is made"))
    player.press("Close", "Replay the game")
    player.sees(".summing-up", "The coach found no slip in this hand.")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.page.get_by_role("slider").fill(str(4 + 9 * 5 + 1))
    player.sees(".status > :first-child", re.compile("plays the ace of hearts"))
    player.sees(".remark", re.compile("^(Best|Good)$"))
    player.press("Close the replay")
    expect(player.button("Replay the game")).to_be_visible()
    expect(player.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("lesson", "wrong", "right", "verdicts"),
    [
        ("Bidding", ["Bid 3?"], ["4", "Bid 4?"], ("Count again", "Yes")),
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
def test_a_lesson_is_failed_and_then_passed(player, http, lesson, wrong, right, verdicts):
    finished = [{"gameId": str(n), "token": str(n), "summary": {"status": "finished"}} for n in range(10)]
    player.page.add_init_script(f"localStorage['spades.games'] ??= {json.dumps(json.dumps(finished))}")
    player.page.goto(player.url)
    player.press("How to play")
    for door, presses, verdict in zip((lesson, "Try again"), (wrong, right), verdicts, strict=True):
        player.press(door, "Begin")
        for name in presses:
            player.press(name) if name else player.play_a_card()
        player.sees(".verdict", re.compile(f"^{verdict}"))
    if lesson != "Bidding":
        assert player.game(http).view()["last_hand"]["teams"][0]["contract_points"] > 0
    player.page.go_back()
    expect(player.button("Play now")).to_be_visible()
    player.sees("#notice", "")
    player.sees(".my-games summary", "Your games (10)")
