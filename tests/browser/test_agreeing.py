"""What the players must agree to, a resignation and a pause, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import assert_accessible, assert_fits, in_both_languages
from tests.browser.positions import LONG_NAMES, NAMED, PHONE
from tests.support.client import BOT, ok, seconds_between

pytestmark = pytest.mark.slow


def partners(new_player, http):
    game, zoe, jo = http.create([NAMED[0], BOT, NAMED[2], BOT]), new_player(), new_player()
    zoe.sit(game), jo.sit(game, 2)
    zoe.sees(".north .who small", "Online")
    return game, zoe, jo


def test_whoever_resigns_is_told_of_a_refusal_and_can_withdraw(new_player, http):
    game, zoe, jo = partners(new_player, http)
    zoe.press("Game menu", "Resign")
    zoe.confirm("Resign")
    jo.press("Play on")
    zoe.is_asked("Jo wants to play on. Unless you withdraw your resignation, your team loses if Jo later")
    zoe.confirm("Withdraw my resignation")
    jo.is_told("Zoé plays on after all.")

    # A second resignation is a new question, which goes when it is withdrawn.
    ok(game.post("/resign"))
    jo.is_asked("Zoé wants to resign.")
    zoe.sees(".south .warning", "Resigned")
    zoe.press("Game menu", "Withdraw my resignation")
    expect(jo.page.get_by_role("dialog")).to_have_count(0)
    ok(game.post("/leave", seat=2), 204)
    jo.expected_failure = "status of 401"
    assert "result" not in game.table()


def test_a_pause_is_refused_then_agreed_and_resumed(new_player, http):
    game, zoe, jo = partners(new_player, http)
    zoe.press("Game menu", "Ask for a pause", "15 min")
    zoe.is_told("Play goes on until they all agree.")
    jo.is_asked("Zoé asks for a pause.")
    jo.press("Play on")
    zoe.is_asked("Jo wants to play on.")
    zoe.confirm("Withdraw the request")
    jo.sees(".north .who small", "Online")

    zoe.press("Game menu", "Ask for a pause", "15 min")
    jo.confirm("Agree to pause")
    for player in (zoe, jo):
        player.sees(".status", re.compile(r"^Paused by agreement. Play resumes within \d+ min$"))
    table = game.table()
    assert seconds_between(table["updated_at"], table["paused_until"]) == 900
    expect(zoe.button("Bid 3?")).to_have_count(0)
    jo.press("Resume")
    zoe.is_told("The game goes on.")
    expect(zoe.button("Bid 3?")).to_be_visible()


def test_a_ranked_game_offers_no_pause(player, http):
    player.sit(http.create(assistance=False))
    player.press("Game menu")
    player.sees("dialog .row button", ["Resign", "Leave the table"])


def test_the_screens_of_a_pause_fit(new_player, http):
    game, player = (
        http.create([*LONG_NAMES[:2], BOT, BOT], turn_seconds=600),
        new_player(locale="fr", **PHONE),
    )
    player.sit(game)
    for language in in_both_languages(player):
        menu, ask = {
            "fr": ("Menu de la partie", "Demander une pause"),
            "en": ("Game menu", "Ask for a pause"),
        }[language]
        player.press(menu, ask)
        assert_accessible(player, f"pause-ask-{language}")
        player.page.keyboard.press("Escape")
        ok(game.post("/pause", seat=1))
        player.is_asked(LONG_NAMES[1]["name"])
        assert_accessible(player, f"pause-agree-{language}")
        player.page.locator("dialog [value=yes]").click()
        expect(player.page.locator(".status .countdown")).to_be_visible()
        assert_accessible(player, f"paused-{language}")
        assert_fits(player, f"paused-{language}")
        player.page.set_viewport_size(PHONE["viewport"])
        player.page.locator(".aids button:visible").click()
        expect(player.page.locator(".bid-box")).to_be_visible()
