"""The set-up form, the keyboard, and presses that were not meant, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import LONG_NAMES, PHONE, SUIT_EACH, after_moves, mixed_deal
from tests.support.client import BOT, HUMAN, OPEN
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_on_rematch_does_not_bid(new_player, http):
    game, player = http.create([HUMAN, BOT, BOT, BOT]), new_player(frozen=True, **PHONE)
    game.resign()
    player.sit(game)
    expect(player.button("Rematch")).to_be_visible()
    # Whatever the fonts, the bid's button comes up just where this one was.
    player.page.evaluate("""() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(".primary { position: fixed; inset: 300px 100px auto; z-index: 5 }");
        document.adoptedStyleSheets = [sheet];
    }""")
    point = middle_of(player.button("Rematch"))
    player.page.touchscreen.tap(*point)
    expect(player.button("Bid 3?")).to_be_visible()
    player.page.touchscreen.tap(*point)
    player.page.clock.run_for(600)
    expect(player.button("Bid 3?")).to_be_visible()
    player.page.touchscreen.tap(*point)
    player.sees(".south .bid dd", "3")


def test_a_second_enter_on_next_hand_does_not_bid(new_player, http):
    game, player = after_moves(http.create(deals=[SUIT_EACH]), 4 + 51), new_player(frozen=True)
    player.sit(game)
    player.play_a_card()
    eventually(lambda: player.page.clock.run_for(500) or player.button("Next hand").is_visible())
    player.page.keyboard.press("Enter")
    expect(player.button("Bid 3?")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.page.clock.run_for(600)
    expect(player.button("Bid 3?")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.sees(".south .bid dd", "3")


def test_a_double_click_in_the_lobby_acts_once(new_player, http):
    game = http.create([*LONG_NAMES[:3], OPEN])
    player = new_player(frozen=True, **PHONE)
    player.sit(game)
    player.sees(".them small", "Offline")
    point = middle_of(player.button("Make my partner"))
    player.page.mouse.click(*point)
    player.sees(".them bdi", LONG_NAMES[2]["name"])
    assert (
        player.page.evaluate("point => document.elementFromPoint(...point).textContent", point)
        == "Make my partner"
    )
    player.page.mouse.click(*point)
    player.press("Start with bots")
    expect(player.page.locator(".table")).to_be_visible()
    assert game.happenings().count("seats_swapped") == 1


def test_the_arrow_keys_work_after_a_dialog_and_after_a_click_in_the_replay(player, http):
    game, keys = http.create(deals=[SUIT_EACH], rules={"max_hands": 1}), player.page.keyboard
    player.sit(game)
    player.press("Game menu", "Close")
    keys.press("ArrowUp")
    expect(player.button("Bid 4?")).to_be_focused()
    keys.press("Enter")
    player.sees(".south .bid dd", "4")
    after_moves(game, 3)
    expect(player.button("ace of hearts")).to_be_focused()
    player.press("How to play", "Close")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    expect(player.button("king of hearts")).to_be_focused()

    game.play_out()
    player.press("Replay the game")
    player.page.locator(".replay .north").click()
    keys.press("ArrowRight")
    player.sees(".status > :first-child", "Player 1 bids 4.")


def test_refused_rules_are_explained_beside_their_field_in_the_forms_own_words(new_player):
    player = new_player(locale="fr")
    page, player.expected_failure = player.page, "status of 422"

    def faults_are(**faults):
        player.press("Jouer")
        expect(page.locator(".fault")).to_have_count(len(faults))
        for name, words in faults.items():
            expect(page.locator(f"[name={name}]")).to_have_accessible_description(re.compile(words))
            expect(page.locator(f"[name={name}] + .fault")).to_be_visible()

    page.goto(player.url)
    page.get_by_label("Objectif").fill("5000")
    faults_are(target_score="^Saisissez un nombre entier de 50 à 2000")
    page.get_by_label("Objectif").fill("50")
    expect(page.locator(".fault, [aria-invalid]")).to_have_count(0)
    page.get_by_text("Règles maison").click()
    page.get_by_label("Limite de sacs").fill("7.5")
    page.get_by_text("Règles maison").click()
    faults_are(bag_limit="entier de 1 à 20")
    page.get_by_label("Limite de sacs").fill("")
    page.get_by_label("Score éliminatoire").fill("10")
    faults_are(losing_score="de -2000 à -50")
    page.get_by_label("Score éliminatoire").fill("-50")
    page.get_by_label("Annonce de 0 permise").select_option("Non")
    page.get_by_label("Nul à l’aveugle").select_option("Toujours")
    faults_are(nil_allowed="0 permise.*Nul à l’aveugle", blind_nil="Nul à l’aveugle.*0 permise")
    # Mending either of two that clash mends both.
    page.get_by_label("Nul à l’aveugle").select_option("Jamais")
    expect(page.locator(".fault, [aria-invalid]")).to_have_count(0)


def test_what_was_typed_outlasts_a_change_of_preset_and_language(player, http):
    page = player.page
    player.arrive("Zoé")
    page.get_by_label("Target score").fill("350")
    page.get_by_label("Rules", exact=True).select_option("Traditional")
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Losing score")).to_have_value("-200")
    page.get_by_label("Losing score").fill("")
    player.press("FR, Français", "Jouer")
    rules = player.game(http).view()["rules"]
    assert (rules["preset"], rules["target_score"], rules.get("losing_score")) == ("traditional", 350, None)


def test_the_set_up_speaks_of_the_rules_as_they_will_be_played(player):
    page = player.page
    player.arrive("Zoé")
    page.get_by_label("Rules", exact=True).select_option("Street")
    player.sees(".about", "Joker, joker, deuce. No nil. Blind bids. 3 sets lose.")
    page.get_by_label("Partner", exact=True).select_option("Solo, 4 players")
    player.sees(".about", "Joker, joker, deuce. No nil. Blind bids.")
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Sets that lose")).to_have_value("0")
    page.get_by_label("Blind bids").select_option("Never")
    player.sees(".about", "Joker, joker, deuce. No nil.")

    page.get_by_label("Quick match").select_option("Drop in on a game")
    player.sees(".about", re.compile("only games whose players chose to drop in too"))
    page.get_by_label("Partner", exact=True).select_option("A friend")
    player.sees(".about", re.compile("Two friends can’t drop in"))


def test_what_differs_from_the_preset_is_shown_remembered_and_reset(player, http):
    page = player.page
    player.arrive("Zoé")
    expect(page.locator(".changed")).to_be_hidden()
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Time bank")).to_be_disabled()
    choices = {"Deck": "Jokers", "Time for a move": "120 s", "Time bank": "3 min", "Length of the": "10 min"}
    for label, choice in choices.items():
        page.get_by_label(label).select_option(choice)
    page.get_by_label("Rules", exact=True).select_option("Whiz")
    page.get_by_label("Opponents").fill("7")
    page.reload()
    player.sees(".changed p", re.compile("^Changed: Deck: Jokers · Time for a move: 120 s · .* 10 min$"))
    player.sees(".strength .reading", "7 · Strong")
    player.press("Play now")
    player.sees(".west .level", "Level 7")
    player.sees(".south .countdown", re.compile(r"^\d+ (s|min) \+3 min$"))
    player.sees(".facts .countdown", re.compile(r"^\d+ min left$"))
    view = player.game(http).view()
    assert (view["rules"]["deck"], view["bank_seconds"], view["game_seconds"]) == ("jokers", 180, 600)

    page.go_back()
    player.press("Reset")
    expect(page.locator(".changed")).to_be_hidden()
    player.press("Play now")
    view = player.game(http).view()
    assert (view["rules"]["preset"], view["rules"]["deck"], view.get("turn_seconds")) == (
        "whiz",
        "standard",
        None,
    )


def test_a_card_that_cannot_be_played_says_why_and_a_turn_sounds_until_switched_off(player, http):
    game = http.create(deals=[mixed_deal()])
    player.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => buzzes++")
    player.sit(game)

    def tap_is_refused(reason):
        player.page.locator(".slot:not(.playable)").first.click(force=True, position={"x": 12, "y": 30})
        player.sees(".status", re.compile(reason))

    tap_is_refused("^Make your bid first")
    player.bid(3)
    player.sees(".south .bid dd", "3")
    after_moves(game, 3)
    expect(player.page.locator(".playable").first).to_be_visible()
    assert player.page.evaluate("buzzes") == 1
    tap_is_refused("^You can.t lead a spade until")
    player.press("Game menu")
    player.page.get_by_label("Sound and buzz").select_option("Off")
    player.press("Close")
    game.step()
    player.sees(".status", "Waiting for Player 2…")
    tap_is_refused("^It isn.t your turn")
    while (view := game.view())["turn"] != 0 or not view["trick"] or view["legal_cards"] == view["hand"]:
        game.step()
    player.sees_cards(".hand", view["hand"])
    player.sees_cards(".playable", view["legal_cards"])
    tap_is_refused("^You must follow suit: play a ")
    assert player.page.evaluate("buzzes") == 1


def test_a_pasted_link_serves_as_a_code(player, http):
    game = http.create([HUMAN, OPEN, OPEN, OPEN])
    player.expected_failure = "status of 4"
    player.arrive("Gus")
    player.page.get_by_role("link", name="I have an invite code").click()
    player.page.get_by_label("Invite code").fill("nonsense that is far too long to be a code")
    player.press("Take a seat")
    player.sees(".faults", re.compile("^No table has this code"))
    player.page.get_by_label("Invite code").fill(f"Come and play: {player.url}/#invite={game.invite_code}.")
    player.press("Take a seat")
    player.sees(".us bdi", "Gus")


def test_the_menus_pace_is_the_bots_pace(new_player, http):
    player = new_player(frozen=True)
    player.arrive("Zoé")
    player.page.get_by_text("House rules").click()
    player.page.get_by_label("Pace").select_option("Relaxed")
    player.press("Play now", "Game menu")
    player.page.get_by_label("Pace").select_option("Fast")
    player.press("Close", "Bid 3?")
    game = player.game(http)
    assert game.own_turn()["bot_delay_ms"] <= 250
    player.sees(".west[aria-label] .player[aria-current] .bid dd", "–")
    player.page.clock.run_for(250)
    player.sees(".west .bid dd", re.compile(r"\d|Nil"))
