"""Latecomers, leaving and coming back, and friends who search together, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import NAMED, TERMS
from tests.support.client import BOT, OPEN, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def join(player, name, link):
    player.arrive(name, link)
    player.press("Take a seat")


def link_to(player, game):
    return f"{player.url}/#invite={game.view()['invite_code']}"


def leave(player, warning):
    player.expected_failure = "status of 40[19]"
    player.press("Game menu", "Leave the table")
    player.is_asked(warning)
    player.confirm("Leave the table")
    expect(player.button("Play now")).to_be_visible()


def test_a_latecomer_watches_until_the_next_deal(player, http):
    game = http.create([NAMED[0], BOT, BOT, BOT], late_join=True)
    join(player, "Gus", link_to(player, game))
    player.sees(".status", "You play from the next deal. A bot finishes this hand.")
    player.sees_cards(".hand", [])
    expect(player.page.locator(".aids button:visible")).to_have_count(0)
    player.press("Game menu")
    player.sees("dialog .row button", ["Leave the table"])
    player.press("Close")

    while game.own_turn()["hand_number"] == 1:
        game.step()
    game.step()
    player.press("Next hand")
    player.sees_cards(".hand", player.game(http).view()["hand"])
    expect(player.button("Bid 3?")).to_be_visible()
    # The service would take their resignation for a leave.
    player.press("Game menu")
    expect(player.button("Resign")).to_have_count(0)


def test_the_others_are_told_of_a_latecomer_and_any_of_them_can_turn_them_away(new_player, http):
    game, ida, gus = http.create([*NAMED[:2], BOT, BOT], late_join=True), new_player(), new_player()
    gus.expected_failure, game.host = "status of 40[14]", None
    ida.sit(game, 1)
    ida.press("Game menu")
    ida.page.get_by_text("Invite a friend").click()
    join(gus, "Gus", link := ida.invite_link())
    ida.is_told("Gus plays from the next deal. You can turn them away in the game menu.")
    ida.sees(".west .who small", "Watching")
    ida.press("Close", "Game menu", "Turn away Gus")
    ida.confirm("Turn away")
    gus.is_told("You were turned away from that table.")
    join(gus, "Gus", link)
    gus.sees(".faults", re.compile("^No table has this code"))


def test_a_player_who_left_gets_their_own_seat_by_a_link_that_had_been_changed(player, http):
    game = http.create([NAMED[0], OPEN, OPEN, OPEN], late_join=True, auto_start=False)
    link = link_to(player, game)
    game.join(name="Ida"), game.join(name="Rex")
    join(player, "Gus", link)
    player.sees(".us bdi", ["Ida", "Gus"])
    ok(http.call("DELETE", f"{game.path}/seats/2", token=game.host))
    ok(game.post("/start", seat=game.host))
    expect(player.page.locator(".table")).to_be_visible()
    leave(player, "This link brings you back")
    ok(game.post("/leave", seat=1), 204)

    # Under another name, the service alone would give them the seat that was left last.
    join(player, "Augustus", link)
    assert player.game(http).view()["seat"] == 3

    leave(player, "This link brings you back")
    game.invite_code = game.view()["invite_code"]
    game.join(name="Kit", seat=3)
    join(player, "Gus", link)
    player.is_told("Your seat was taken, so you have another.")


def test_leaving_asks_again_when_it_has_come_to_lose_the_game(player, http):
    game = http.create(NAMED, late_join=True)
    player.expected_failure = "status of 401"
    player.sit(game)
    player.press("Game menu", "Leave the table")
    player.is_asked("This link brings you back")
    ok(game.post("/resign", seat=2))
    player.press("Play on")
    player.confirm("Leave the table")
    player.is_asked("Jo has resigned. If you leave, your team loses the game.")
    assert "result" not in game.table()
    player.confirm("Leave the table")
    assert eventually(lambda: player.page.evaluate("0") or game.table().get("result"))["winners"] == ["B"]


def test_the_last_person_in_a_solo_game_is_told_that_leaving_resigns(player, http):
    game = http.create([*NAMED[:2], BOT, BOT], rules={"variant": "solo"}, late_join=True)
    ok(game.post("/resign", seat=1))
    player.sit(game)
    leave(player, "leaving counts as resigning")
    assert game.table()["result"]["reason"] == "resigned"


def test_a_host_is_asked_before_leaving_the_lobby_and_comes_back_as_the_host(player, http):
    player.expected_failure = "status of 401"
    player.arrive("Hana")
    player.press("Invite friends")
    link = player.invite_link()
    ok(http.post("/v1/join", {"invite_code": link.split("=")[1], "name": "Gus"}), 201)
    player.press("Leave the table")
    player.is_asked("this link brings you back as its host")
    player.confirm("Leave the table")
    expect(player.button("Play now")).to_be_visible()
    join(player, "Hana", link)
    player.press("Make my partner")
    player.sees(".us bdi", ["Hana", "Gus"])


def start_party(player, target):
    """Gives the link."""
    player.search_without_bots()
    player.arrive("Una")
    player.page.get_by_label("Partner", exact=True).select_option("A friend")
    player.page.get_by_label("Rules", exact=True).select_option("Street")
    player.page.get_by_label("Target score").fill(str(target))
    with player.page.expect_request("**/quick-match") as search:
        player.press("Quick match", "Search together")
    player.sees(".us .open", "Kept for your friend")
    # It outlasts a visit to a messaging app.
    assert search.value.post_data_json["away_seconds"] >= 120
    return player.page.get_by_label("Link for your partner").input_value()


def search_together(player, link):
    player.search_without_bots()
    player.arrive("Otto", link)
    player.press("Search together")


def test_two_friends_sit_as_partners_and_the_link_leads_each_back_to_their_seat(new_player, http):
    one, other = new_player(), new_player()
    link = start_party(one, 304)
    search_together(other, link)
    for player in (one, other):
        player.sees(".us bdi", ["Una", "Otto"])
    expect(other.page.get_by_text("The target is 304.")).to_be_attached()
    expect(one.page.get_by_label("Link for your partner")).to_have_count(0)

    again = new_player(beside=other)
    again.page.goto(link)
    again.press("Back to your seat")
    assert again.game(http).tokens == other.game(http).tokens


def test_a_party_whose_search_was_given_up_keeps_its_link(new_player, http):
    one, other = new_player(), new_player()
    one.expected_failure = "status of 401"
    link = start_party(one, 307)
    # As the service does for a page that has slept too long.
    ok(one.game(http).post("/leave"), 204)
    one.is_told("You were away, so your search has stopped.")
    search_together(other, link)
    one.press("Search together")
    expect(one.page.locator(".us bdi")).to_have_count(2)
    expect(other.page.locator(".us bdi")).to_have_count(2)


def test_whoever_is_dealt_in_without_their_friend_is_told_and_can_wait_again(player):
    player.expected_failure = "status of 401"
    # The same table as once the friend's minute is up.
    player.search_with(party=None, bots_after_seconds=0)
    player.arrive("Una", link := f"{player.url}/#preset=standard&target_score=308&party={'p' * 32}")
    player.press("Search together")
    player.is_asked("Your friend did not come in time")
    player.confirm("Leave and wait")
    expect(player.page.get_by_label("Link for your partner")).to_have_value(link)
    expect(player.button("Search together")).to_be_visible()


def test_a_friend_who_is_too_late_is_told(player, http):
    player.expected_failure = "status of 409"
    for _ in range(2):
        ok(http.post("/v1/quick-match", TERMS | {"party": "q" * 32, "rules": {"target_score": 309}}), 201)
    search_together(player, f"{player.url}/#target_score=309&party={'q' * 32}")
    player.sees(".faults", re.compile("^You are too late"))
