"""Every card and figure is in view on any screen, and axe-core finds nothing serious."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import assert_accessible, assert_fits, in_both_languages, photograph
from tests.browser.positions import (
    LONG_NAMES,
    PHONE,
    TERMS,
    after_bids,
    after_moves,
    mixed_deal,
    suit_each,
    until_turn,
)
from tests.support.client import BOT, HUMAN, OPEN, Game, ok

pytestmark = pytest.mark.slow

VARIANTS = {"partnership": 4, "solo": 4, "three_player": 3}
LONGEST_REASON = (
    "En moyenne, couper avec le valet de pique préserve le nul de votre partenaire dans environ 100 % des "
    "donnes ; défausser le valet de carreau, dans 50 %."
)


def in_each_language(player, name):
    for language in in_both_languages(player):
        player.press({"fr": "Conseil", "en": "Hint"}[language])
        expect(player.page.locator(".hinted")).to_be_visible()
        assert_fits(player, f"{name}-{language}")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hand_fits_from_the_bid_to_the_replay(new_player, http, variant):
    count, player = VARIANTS[variant], new_player(locale="fr")
    rules = {"variant": variant, "max_hands": 1, "deck": "jokers_deuces", "spades_lead": "after_any_spade"}
    start = {"scores": [-1240] * (2 if variant == "partnership" else count)}
    deals = [mixed_deal(count, **rules)]
    game = http.create(LONG_NAMES[:count], rules=rules, deals=deals, start=start, turn_seconds=3000)
    player.sit(game)
    in_each_language(player, f"{variant}-bid")

    # Eight cards are left to whoever is last to play to a trick.
    player.page.close()
    after_moves(game, count + count * (52 // count - 8) + count - 1)
    player = new_player(locale="fr")
    player.sit(game, game.table()["turn"])
    expect(player.page.locator(".hand .card")).to_have_count(8)
    in_each_language(player, f"{variant}-play")

    game.play_out()
    expect(player.button("Revanche")).to_be_visible()
    player.page.set_viewport_size(PHONE["viewport"])
    assert_accessible(player, f"{variant}-result")
    # The coach is given the most to say at the first bid, with every card still in hand.
    decision = {
        "action": "bid",
        "made": {"bid": 3},
        "best": {"bid": 0},
        "grade": "inaccuracy",
        "points_lost": 20,
    }
    review = {"status": "ready", "points_lost": 20, "decisions": [decision | {"reason": LONGEST_REASON}]}
    player.page.route("**/review", lambda route: route.fulfill(json=review))
    player.press("Revoir la partie", "Faute suivante")
    assert_fits(player, f"{variant}-coach")
    player.page.get_by_role("slider").fill(str(2 * count))
    expect(player.page.locator(".trick .card")).to_have_count(count)
    assert_fits(player, f"{variant}-replay")


@pytest.mark.parametrize("passed", [2, 4])
def test_a_hand_that_has_been_passed_cards_fits(new_player, http, passed):
    rules = {"blind_nil": "always", "blind_nil_pass": passed}
    game = http.create(LONG_NAMES, rules=rules, deals=[mixed_deal()], turn_seconds=100_000)
    for seat in range(4):
        if game.table()["action"] == "blind_nil":
            ok(game.post("/blind-nil", {"accept": seat == 2}, seat))
        if seat != 2:
            ok(game.post("/bids", {"bid": 10}, seat))
    game.step()
    player = new_player(locale="fr")
    player.sit(game)
    expect(player.page.locator(".hand .card")).to_have_count(13 + passed)
    in_each_language(player, f"pass-{13 + passed}")


def test_undo_and_a_claim_fit(new_player, http):
    seats, start = [HUMAN, BOT, BOT, BOT], {"bids": [13, 0, 0, 1]}
    player = new_player(locale="fr")
    player.sit(http.create(seats, deals=[suit_each("SHCD")], start=start, undo=True))
    expect(player.button("Prendre les plis")).to_be_visible()
    in_each_language(player, "claim")


def test_street_spades_with_a_bank_and_a_timed_game_fits_and_so_do_its_scores(new_player, http):
    rules = {"preset": "street", "first_seat": "fixed", "blind_bid": "always"}
    clocks = {"turn_seconds": 600, "bank_seconds": 600, "game_seconds": 3600}
    game = after_moves(http.create(LONG_NAMES, rules=rules, deals=[mixed_deal(**rules)], **clocks), 44)
    player = new_player(locale="fr")
    player.sit(until_turn(game, 0))
    in_each_language(player, "street-play")

    player.page.set_viewport_size({"width": 740, "height": 300})
    while game.step()["hand_number"] == 1:
        pass
    for part in ("h2", "thead", ".score", ".primary"):
        expect(player.page.locator(f"dialog {part}")).to_be_in_viewport(ratio=1)
    photograph(player.page, "score")
    player.press("Manche suivante")
    in_each_language(player, "street-blind")


def test_a_long_name_leaves_its_score_in_view_and_a_win_is_celebrated(new_player, http):
    game = http.create(LONG_NAMES, rules={"variant": "solo", "max_hands": 1}, deals=[suit_each("SHCD")])
    after_bids(game, 13, 1, 1, 1).play_out()
    player = new_player(**PHONE)
    player.sit(game)
    expect(player.page.locator(".confetti")).to_be_attached()
    assert_accessible(player, "win")
    player.press("Score sheet")
    scores = player.page.locator(".sheet-line summary b span")
    expect(scores).to_have_text(["130", "-10", "-10", "-10"])
    for score in scores.all():
        expect(score).to_be_in_viewport(ratio=0.99)
        own, name = score.bounding_box(), score.locator("xpath=../bdi").bounding_box()
        assert (own["x"], own["y"] > name["y"]) == (name["x"], True), "each score is under its player's name"
    assert_accessible(player, "sheet")


def test_axe_finds_nothing_serious_on_any_screen(new_player, http):
    player = new_player(**PHONE)
    player.expected_failure = "status of 422"
    player.arrive("Zoé")
    assert_accessible(player, "first")
    player.page.get_by_text("House rules").click()
    player.page.get_by_label("Bag limit").fill("99")
    player.press("Play now")
    expect(player.page.locator(".fault")).to_be_visible()
    assert_accessible(player, "fault")
    player.press("Reset")
    player.page.get_by_label("Partner", exact=True).select_option("A friend")
    player.press("Quick match")
    expect(player.button("Search together")).to_be_visible()
    assert_accessible(player, "party")

    game = http.create([HUMAN, HUMAN, OPEN, HUMAN], rules={"max_hands": 2}, auto_start=False, late_join=True)
    player.sit(game)
    expect(player.button("Start with bots")).to_be_visible()
    assert_accessible(player, "lobby")
    game.join(name="Gus")
    player.press("Deal the cards")
    expect(player.button("Bid 3?")).to_be_visible()
    assert_accessible(player, "bidding")
    for dialog in ("Game menu", "How to play", "Say something"):
        player.press(dialog)
        assert_accessible(player, dialog)
        player.press("Close")
    until_turn(after_moves(after_bids(game, 3, 3, 3, 3), 5), 0)
    expect(player.page.locator(".playable").first).to_be_visible()
    assert_accessible(player, "playing")
    while game.step()["hand_number"] == 1:
        pass
    expect(player.button("Next hand")).to_be_visible()
    assert_accessible(player, "score")

    player.press("Next hand")
    ok(game.post("/resign", seat=2))
    expect(player.button("Play on")).to_be_visible()
    assert_accessible(player, "asked")
    player.confirm("Resign")
    expect(player.button("Rematch")).to_be_visible()
    assert_accessible(player, "result")
    player.press("Replay the game")
    expect(player.button("Next move")).to_be_visible()
    assert_accessible(player, "replay")
    player.page.get_by_role("link", name="Spades").click()
    player.page.get_by_text("Your games").click()
    assert_accessible(player, "games")
    player.page.get_by_role("link", name="I have an invite code").click()
    assert_accessible(player, "join")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_axe_finds_nothing_serious_on_the_way_of_a_party_or_in_a_refusal(new_player, http, language):
    player = new_player(locale=language, **PHONE)
    page = player.page
    player.search_with(party=None, bots_after_seconds=3600)
    page.goto(player.url)
    page.locator("[name=partner]").select_option("friend")
    page.locator("[name=preset]").select_option("street")
    assert_accessible(player, f"first-street-{language}")
    page.locator("[name=target_score]").fill({"en": "310", "fr": "311"}[language])
    page.locator("[value=match]").click()
    expect(page.locator("[name=link]")).to_be_visible()
    page.locator("form .primary").click()
    expect(page.locator(".countdown")).to_be_visible()
    assert_accessible(player, f"party-lobby-{language}")

    terms = TERMS | {"rules": player.game(http).view()["rules"], "bots_after_seconds": 3600}
    strangers = [Game(http, ok(http.post("/v1/quick-match", terms), 201)) for _ in range(3)]
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(player, f"party-late-{language}")
    page.keyboard.press("Escape")
    ok(player.game(http).post("/resign"))
    expect(page.locator(".south .warning")).to_be_visible()
    (partner,) = (each for each in strangers if 2 in each.tokens)
    ok(partner.post("/signals", {"code": "no_resign"}, 2), 204)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(player, f"refusal-{language}")
