"""A table that a backend made and directs, in real Chromium."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.looking import assert_accessible, assert_fits, in_both_languages
from tests.browser.positions import LONG_NAMES, NAMED, PHONE, SUIT_EACH, after_moves
from tests.support.client import OPEN, ok
from tests.support.processes import Spades

pytestmark = pytest.mark.slow

KEY = "0123456789abcdef" * 2


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Spades("serve", tmp_path_factory.mktemp("directed"), api_keys=f"club:{KEY}") as spades:
        yield spades.ready()


def test_a_directors_pause_adjustment_and_forfeit_are_shown(player, http):
    game = http.create(NAMED, KEY, deals=[SUIT_EACH], game_seconds=600)
    player.sit(game)
    expect(player.button("Bid 3?")).to_be_visible()
    ok(game.post("/pause", {"seconds": 1800}, KEY))
    player.sees(".status", re.compile(r"^Paused by the director. Play resumes within \d+ min$"))
    expect(player.page.locator(".prompt, .aids button:visible")).to_have_count(0)
    ok(game.post("/adjustments", {"team": "B", "points": -20}, KEY))
    player.is_told("The director adjusts a score. Them: -20.")
    player.sees(".team-score", ["0", "-20"])
    ok(game.post("/add-time", {"seconds": 600}, KEY))
    player.is_told("The director has added time")
    ok(game.post("/resume", seat=KEY))
    expect(player.button("Bid 3?")).to_be_visible()

    after_moves(game, 4 + 52)
    player.press("Next hand", "Score sheet")
    player.sees(".sheet-line .adjusted td", ["0", "-20"])
    player.sees(".sheet-line summary b", ["Us -60", "Them 47"])
    ok(game.post("/forfeit", {"teams": ["B"]}, KEY))
    player.sees(".result > :is(h1, p):not(.offer)", ["You win!", "The game ended by forfeit."])


def test_an_events_table_tells_when_it_starts_and_what_leaving_costs(player, http):
    starts_at = (datetime.now(UTC) + timedelta(hours=5)).isoformat()
    waiting = http.create([*NAMED[:3], OPEN], KEY, starts_at=starts_at, absence="forfeit")
    waiting.host = None
    player.sit(waiting)
    expect(player.page.get_by_text("the cards are dealt in 5 h")).to_be_visible()
    player.press("Leave the table")
    player.is_asked("you forfeit it")
    ok(waiting.post("/forfeit", {"teams": ["A", "B"]}, KEY))
    player.sees(".result h1", "No winner")


def test_a_sealed_game_offers_no_link_replay_or_record_and_warns_that_leaving_forfeits(player, http):
    game = http.create(NAMED, KEY, seed="5eed" * 16, absence="forfeit")
    player.sit(game)
    player.press("Game menu")
    expect(player.page.get_by_text("Let a friend watch")).to_have_count(0)
    player.press("Leave the table")
    player.is_asked("whoever leaves forfeits the game")
    ok(game.post("/forfeit", {"teams": ["A"]}, KEY))
    player.page.locator(".result").get_by_text("Check the shuffle").click()
    expect(player.page.get_by_text("sealed until the director opens them")).to_be_visible()
    expect(player.page.get_by_role("button", name=re.compile("Replay|Download"))).to_have_count(0)


def test_the_directors_screens_fit(new_player, http):
    game, player = after_moves(http.create(LONG_NAMES, KEY, turn_seconds=600), 7), new_player(locale="fr")
    ok(game.post("/pause", seat=KEY))
    player.sit(game)
    for language in in_both_languages(player):
        expect(player.page.locator(".status .countdown")).to_be_visible()
        ok(game.post("/adjustments", {"team": "A", "points": -150}, KEY))
        player.is_told({"fr": "L’arbitre corrige", "en": "The director adjusts"}[language])
        assert_fits(player, f"director-{language}")
        player.page.set_viewport_size(PHONE["viewport"])
        assert_accessible(player, f"director-{language}")
    ok(game.post("/forfeit", {"teams": ["A"]}, KEY))
    for language in in_both_languages(player):
        expect(player.page.locator(".result")).to_be_visible()
        assert_accessible(player, f"forfeit-{language}")
