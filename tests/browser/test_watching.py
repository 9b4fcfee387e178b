"""Those who see a game and hold no cards: a friend with a link, and a latecomer. In real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import assert_accessible, assert_fits, in_both_languages
from tests.browser.positions import LONG_NAMES, NAMED, PHONE, SUIT_EACH, after_moves, mixed_deal
from tests.support.client import BOT, ok

pytestmark = pytest.mark.slow


def watching_link(player, game):
    return f"{player.url}/#watch={game.spectator}&table={game.id}"


def test_a_friend_watches_by_a_players_link_to_the_result_and_sees_no_hand(new_player, http):
    game, ida, friend = (
        http.create(NAMED, deals=[SUIT_EACH], rules={"max_hands": 1}),
        new_player(),
        new_player(),
    )
    game.host = None
    ida.sit(game, 1)
    ida.press("Game menu")
    ida.page.get_by_text("Let a friend watch").click()
    friend.page.goto(ida.page.get_by_label("Link to watch").input_value())
    friend.sees(".south .name", "Ida")
    friend.sees(".status", "Waiting for Zoé…")
    friend.sees(".team strong", ["Team B", "Team A"])
    ida.page.close()
    after_moves(game, 6)
    friend.sees_cards("main", ["AH", "AS"])

    game.play_out()
    friend.sees(".result h1", "Team B wins")
    friend.sees(".result button:visible", ["New game"])
    assert [request.url for request in friend.requests if game.spectator in request.url] == []


def test_a_link_that_was_replaced_or_cut_short_says_so_and_a_ranked_game_offers_none(player, http):
    game, player.expected_failure = http.create(assistance=False), "status of 401"
    player.page.goto(watching_link(player, game))
    expect(player.page.locator(".table")).to_be_visible()
    assert game.post("/spectator-token", seat=game.host).is_success
    player.sees("main [role=alert]", re.compile("^This link is incomplete, or no longer"))
    player.page.goto(f"{player.url}/#watch=spect")
    player.sees("main [role=alert]", re.compile("^This link is incomplete"))

    player.sit(game)
    player.press("Game menu")
    expect(player.page.get_by_text("Let a friend watch")).to_have_count(0)


def test_a_spectators_table_fits(new_player, http):
    game, friend = after_moves(http.create(LONG_NAMES, deals=[mixed_deal()]), 11), new_player(locale="fr")
    friend.page.goto(watching_link(friend, game))
    for language in in_both_languages(friend):
        expect(friend.page.locator(".spectator")).to_be_visible()
        assert_fits(friend, f"spectator-{language}")
        friend.page.set_viewport_size(PHONE["viewport"])
        assert_accessible(friend, f"spectator-{language}")


def test_a_latecomers_table_fits_and_so_do_the_others_notice_and_menu(new_player, http):
    game = after_moves(http.create([*LONG_NAMES[:2], BOT, BOT], late_join=True), 1)
    player = new_player(locale="fr", **PHONE)
    player.sit(game)
    for language in in_both_languages(player):
        expect(player.page.locator(".table")).to_be_visible()
        seat = game.join(name=LONG_NAMES[2]["name"])["seat"]
        player.is_told(LONG_NAMES[2]["name"])
        assert_fits(player, f"latecomer-arrives-{language}")
        player.page.set_viewport_size(PHONE["viewport"])
        player.press({"fr": "Menu de la partie", "en": "Game menu"}[language])
        player.page.locator("dialog summary").nth(1).click()
        expect(player.page.locator("[name=watching-link]")).to_be_visible()
        assert_accessible(player, f"menu-{language}")
        player.press({"fr": "Quitter la table", "en": "Leave the table"}[language])
        assert_accessible(player, f"leave-{language}")
        player.page.keyboard.press("Escape")
        ok(game.post("/leave", seat=seat), 204)
        expect(player.page.locator(".waiting")).to_have_count(0)

    player.page.close()
    latecomer = new_player(locale="fr")
    latecomer.sit(game, game.join(name=LONG_NAMES[2]["name"])["seat"])
    for language in in_both_languages(latecomer):
        expect(latecomer.page.locator(".south .waiting")).to_be_visible()
        assert_fits(latecomer, f"latecomer-{language}")
        latecomer.page.set_viewport_size(PHONE["viewport"])
        assert_accessible(latecomer, f"latecomer-{language}")
