"""One player at the table, in real Chromium."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.positions import PHONE, RANKS, SUIT_EACH, after_moves
from tests.support.client import BOT, HUMAN, ok
from tests.support.processes import SPADES


@pytest.mark.slow
def test_a_newcomer_plays_a_hand_against_bots_and_has_a_rematch(player, http):
    page = player.page
    player.arrive("Zoé")
    page.get_by_label("Partner", exact=True).select_option("Strong bot")
    page.get_by_label("Opponents").fill("2")
    page.get_by_label("Target score").fill("300")
    page.get_by_text("House rules").click()
    page.get_by_label("Pace").select_option("Fast")
    page.get_by_label("Most hands").fill("1")
    player.press("Play now", "4", "Bid 4?")
    for _ in range(13):
        player.play_a_card()

    expect(player.button("Rematch")).to_be_visible()
    game = player.game(http)
    view, hand = game.view(), ok(game.get("/hands/1"))
    assert (view["rules"]["target_score"], hand["bids"][0]) == (300, 4)
    assert [seat["strength"] for seat in view["seats"][1:]] == [2, 8, 2]
    assert len(view["seats"][0]["entropy"]) == 32
    player.sees(".final-scores b", [str(team["score"]) for team in view["teams"]])
    player.sees(
        ".result h1",
        {"A": "You win!", "B": "They win", "AB": "A shared win"}["".join(view["result"]["winners"])],
    )

    player.press("Rematch")
    expect(player.button("Bid 3?")).to_be_visible()
    assert player.game(http).view()["rematch_of"] == game.id


@pytest.mark.slow
def test_a_finished_game_is_checked_from_its_record_and_replayed_with_open_hands(player, http):
    game, page = http.create([HUMAN, BOT, BOT, BOT], rules={"max_hands": 1}), player.page
    ok(game.autopilot(0, True))
    player.sit(game)
    page.locator(".result").get_by_text("Check the shuffle").click()
    view, hand = game.view(), ok(game.get("/hands/1"))
    player.sees(".fair-deal code", [view["seed_hash"], view["seed"]])
    with page.expect_download() as download:
        player.press("Download the record")
    subprocess.run([*SPADES, "verify", download.value.path()], check=True, capture_output=True)
    assert b'"type": "card_played"' in download.value.path().read_bytes()

    player.press("Replay the game")
    expect(player.button("Next move")).to_be_focused()
    for place, dealt in zip((".hand", ".west", ".north", ".east"), hand["deal"]["hands"], strict=True):
        player.sees_cards(place, dealt["cards"])
    for _ in range(4 + 4):
        page.keyboard.press("ArrowRight")
    player.sees_cards(".trick", [play["card"] for play in hand["tricks"][0]["plays"]])
    page.get_by_role("slider").press("End")
    player.sees(".player .tricks dd", [str(tricks) for tricks in hand["tricks_taken"]])

    player.press("Close the replay")
    expect(player.button("Rematch")).to_be_visible()


def test_a_hand_is_bid_and_played_by_keyboard_while_the_team_totals_grow(player, http):
    game, keys = http.create(), player.page.keyboard
    player.sit(game)
    expect(player.button("Bid 3?")).to_be_focused()
    for _ in range(4):
        keys.press("ArrowDown")
    expect(player.button("Bid Nil?")).to_be_focused()
    for _ in range(5):
        keys.press("ArrowUp")
    keys.press("Enter")
    player.sees(".contract", ["Team bid 5", "Team bid 0"])
    after_moves(game, 2)
    player.sees(".contract", ["Team bid 8", "Team bid 3"])
    game.step()
    player.sees(".need", ["Need 8", "Need 6"])

    view = game.view()
    player.sees_cards(".hand", view["hand"])
    player.sees_cards(".playable", view["legal_cards"])
    keys.press("ArrowLeft")
    keys.press("Enter")
    player.sees_cards(".trick", view["legal_cards"][-1:])


@pytest.mark.slow
def test_a_finished_trick_stays_until_it_has_been_read(new_player, http):
    game, player = after_moves(http.create(deals=[SUIT_EACH]), 4 + 3), new_player(frozen=True)
    player.sit(game)
    player.sees_cards(".trick", ["AH", "AS", "AC"])
    after_moves(game, 2)
    player.sees_cards(".trick .winner", ["AS"])
    player.sees_cards(".trick", ["AH", "AS", "AC", "AD"])

    player.page.clock.resume()
    player.sees_cards(".trick", ["KS"])
    player.sees_cards(".last-trick", ["AH", "AS", "AC", "AD"])
    player.sees(".last-trick .name", [f"Player {number}" for number in (1, 2, 3, 4)])
    player.sees(".spades-played", "2 played")
    expect(player.page.get_by_role("log")).to_contain_text("Player 2 takes the trick.")


@pytest.mark.slow
def test_a_scored_hand_shows_its_breakdown_then_goes_on_the_sheet(player, http):
    game = after_moves(http.create(deals=[SUIT_EACH]), 4 + 51)
    player.sit(game)
    player.play_a_card()
    player.sees("dialog .taken td", ["0 + 0", "13 + 0"])
    player.sees("dialog .contract_points td", ["-60", "+60"])
    player.sees("dialog .bag_points td", ["0", "+7"])
    player.press("Next hand")
    expect(player.button("Bid 3?")).to_be_focused()
    player.sees(".player .score dd", ["-60", "67", "-60", "67"])
    player.sees(".player .bags dd", ["0", "7", "0", "7"])
    player.press("Score sheet")
    player.sees(".sheet-line summary b", ["Us -60", "Them 67"])


@pytest.mark.slow
def test_a_blind_bid_is_made_or_declined_on_a_phone_and_a_zero_is_no_nil(new_player, http):
    rules = {"blind_bid": "always", "nil_points": 0, "sets_to_lose": 3}
    game, player = http.create(deals=[SUIT_EACH], rules=rules), new_player(**PHONE)
    player.sit(game)
    expect(player.button("See my cards")).to_be_focused()
    player.button("7").tap()
    player.button("Bid 7 blind?").tap()
    ok(game.post("/blind-bids", {}, game.own_turn(1)["seat"]))
    ok(game.post("/bids", {"bid": 0}, 1))
    for side, bid in (("south", "7"), ("north", "0"), ("west", "0")):
        player.sees(f".{side} .bid dd", bid)
    player.sees(".south .blind", "Blind")
    player.sees(".sets", ["Sets 0/3"] * 2)

    player = new_player(**PHONE)
    player.sit(http.create(deals=[SUIT_EACH], rules=rules))
    player.button("See my cards").tap()
    expect(player.button("Bid 3?")).to_be_visible()


@pytest.mark.slow
def test_a_blind_nil_is_bid_unseen_and_cards_are_passed_by_touch_on_a_phone(new_player, http):
    game = http.create(deals=[SUIT_EACH], rules={"blind_nil": "always", "blind_nil_pass": 2})
    player = new_player(**PHONE)
    player.sit(game)
    expect(player.page.locator(".hand .back")).to_have_count(13)
    player.button("Bid blind nil").tap()
    player.sees(".south :is(.blind, .bid dd)", ["Blind", "Nil"])
    ok(game.post("/blind-nil", {"accept": False}, 1))
    after_moves(game, 2)
    ok(game.post("/blind-nil", {"accept": False}, 3))
    game.step()

    expect(player.button("Pass 2 cards")).to_be_disabled()
    for name in ("3 of hearts", "2 of hearts", "Pass 2 cards"):
        player.button(name).tap()
    player.sees_cards(".hand", [rank + "H" for rank in RANKS[:-2]])
    ok(game.post("/passes", {"cards": ["3C", "2C"]}, 2))
    player.sees_cards(".received", ["3C", "2C"])
    player.is_told("From your partner: 3 of clubs, 2 of clubs")
    size = player.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size == [360, 640]


def test_the_table_and_its_hints_speak_french_and_switch_to_english(new_player, http):
    game, player = (
        after_moves(http.create(deals=[SUIT_EACH], turn_seconds=600), 4),
        new_player(locale="fr-CA"),
    )
    player.sit(game)
    player.sees(".south dt", ["Plis", "Annonce", "Score", "Sacs"])
    player.sees(".south .countdown", re.compile(r"^\d+ min$"))
    expect(player.button("dame de cœur")).to_be_visible()
    expect(player.page.locator("html")).to_have_attribute("lang", "fr")
    hint = ok(game.get("/hint", headers={"Accept-Language": "fr"}))
    player.press("Conseil")
    player.sees(".status", f"Robot normal : {hint['reason']}")
    player.sees(".south .name", "Joueur 1")
    player.sees_cards(".marked", [hint["card"]])

    player.press("EN, English", "How to play")
    player.sees("dialog > p:nth-of-type(-n+2) strong", ["A trick", "A trump"])
    expect(player.page.get_by_role("dialog")).to_contain_text("Follow the suit led")
    player.sees(".south dt", ["Tricks", "Bid", "Score", "Bags"])


def test_both_languages_have_the_same_words_and_name_every_rule(player, http):
    player.page.goto(player.url)
    english, french = player.page.evaluate("""async () => {
        const paths = (words, path) => typeof words !== "object" || path === ".indices" ? [path]
            : Object.entries(words).flatMap(([key, value]) => paths(value, `${path}.${key}`));
        const catalogs = await Promise.all([import("./web/words/en.js"), import("./web/words/fr.js")]);
        return catalogs.map((catalog) => paths(catalog.default, ""));
    }""")
    assert english == french
    for preset in ok(http.get("/v1/presets"))["presets"]:
        assert f".rules.presets.{preset['name']}" in english
        for option in preset["rules"].keys() - {"preset", "variant"}:
            assert f".rules.options.{option}.label" in english


def test_no_french_line_can_break_before_its_punctuation(new_player, http):
    game, player = http.create(deals=[SUIT_EACH]), new_player(locale="fr")
    hint = {"bid": 3, "level": "normal", "reason": "« Oui » : 91 % ; non ?"}
    player.page.route("**/hint*", lambda route: route.fulfill(json=hint))
    player.sit(game)
    player.press("Conseil")
    texts = [player.page.locator(".hinted").text_content()]
    texts += player.page.evaluate(
        """async (rules) => {
        // It serves as a name, a number, an event and the rules.
        const anything = Object.assign(["2"], rules);
        const texts = (words) => typeof words === "function" ? texts(words(anything, 2))
            : typeof words === "object" ? Object.values(words).flatMap(texts) : [String(words)];
        const { typeset, ...words } = (await import("./web/words/fr.js")).default;
        return texts(words);
    }""",
        game.view()["rules"],
    )
    assert [text for text in texts if re.search(" [%;:?!»]|« ", text)] == []


@pytest.mark.slow
def test_an_aborted_game_has_no_winner_and_offers_no_rematch_that_is_ruled_out(player, http):
    game = http.create(rematch=False)
    player.sit(game)
    expect(player.button("Bid 3?")).to_be_visible()
    ok(game.post("/abort", seat=game.host))
    player.sees(".result h1", "No winner")
    expect(player.button("Rematch")).to_have_count(0)
