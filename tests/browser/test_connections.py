"""Several players at one table, and connections that fail, in real Chromium."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import HUMAN, OPEN

MARKUP = "<img src=x onerror=alert(1)>"


def invite(host, guest, name):
    host.arrive("Hana")
    host.press("Invite friends")
    link = host.page.get_by_label("Invite link")
    expect(link).to_have_value(re.compile(r"/#invite=\w{4}-\w{4}$"))
    guest.arrive(name, link.input_value())
    guest.press("Take a seat")


def test_two_browsers_share_a_table_where_a_name_with_markup_stays_text(new_player):
    host, guest = new_player(), new_player()
    invite(host, guest, MARKUP)
    host.sees(".them bdi", MARKUP)
    host.press("Make my partner")
    guest.sees(".us bdi", ["Hana", MARKUP])
    host.press("Start with bots", "Bid 3?")
    guest.press("Lower the bid", "Bid 2?")
    host.sees(".north .bid dd", "2")
    host.sees(".north .name", MARKUP)

    card = host.page.locator(".playable [data-card]").last.get_attribute("data-card")
    host.play_a_card()
    guest.sees_cards(".trick [data-side=north]", [card])
    expect(guest.page.locator(f".hand [data-card='{card}']")).to_have_count(0)

    for player in (host, guest):
        player.press("Game menu", "Resign")
        player.page.get_by_role("dialog", name="Resign").get_by_role("button", name="Resign").click()
    host.sees(".final-scores .us bdi", ["Hana", MARKUP])
    expect(host.page.locator("img")).to_have_count(0)
    guest.press("Rematch")
    host.sees(".offer", "Another player wants a rematch.")
    host.press("Rematch")
    guest.sees(".status", "Waiting for Hana…")


def test_a_second_tab_has_its_own_seat_and_is_told_when_it_is_removed(new_player):
    host = new_player()
    guest = new_player(beside=host)
    guest.expected_failure = "status of 401"
    invite(host, guest, "Gus")
    guest.sees(".us bdi", "Gus")
    host.page.reload()
    host.sees(".us bdi", "Hana")
    host.press("Remove")
    guest.sees("#notice", "You no longer have a seat at that table.")
    expect(guest.button("Play now")).to_be_visible()


def test_quick_match_seats_strangers_together_and_one_can_leave(new_player):
    one, other = new_player(), new_player()
    for player in (one, other):
        player.arrive("Someone")
        # Never bots: they would end the lobby under a slow test.
        player.page.route("**/quick-match", without_bots)
        player.press("Quick match")
    expect(one.page.get_by_text("Open seat")).to_have_count(2)
    other.press("Leave the table")
    expect(other.button("Play now")).to_be_visible()
    expect(one.page.get_by_text("Open seat")).to_have_count(3)


def without_bots(route):
    body = route.request.post_data_json
    del body["bots_after_seconds"]
    route.continue_(post_data=body)


def test_a_reload_in_mid_trick_resumes_the_game_and_so_does_a_new_tab(new_player, http):
    game, player = http.create([HUMAN, HUMAN, HUMAN, OPEN]), new_player()
    player.arrive("Zoé", f"{player.url}/#invite={game.invite_code}")
    player.press("Take a seat")
    expect(player.page.locator(".hand .card")).to_have_count(13)
    for _ in range(3):
        game.step()
    player.press("Bid 3?")
    player.sees(".status", "Waiting for Player 1…")
    for _ in range(3):
        game.step()
    view = player.game(http).view()

    player.page.reload()
    player.sees_cards(".trick", [play["card"] for play in view["trick"]])
    player.sees_cards(".playable", view["legal_cards"])
    player.page.close()
    again = new_player(beside=player)
    again.page.goto(again.url)
    again.press("Back to your game")
    again.play_a_card()
    again.sees_cards(".last-trick", [*view["played_cards"], view["legal_cards"][-1]])


def test_a_lost_connection_resumes_after_the_last_update_seen(player, http):
    game = http.create()
    view = game.view()
    player.expected_failure = "net::ERR_FAILED"
    first = f"id: {view['version']}\nevent: update\ndata: {json.dumps({'events': [], 'view': view})}\n\n"
    is_down = True

    def network(route):
        if "last-event-id" not in route.request.headers:
            route.fulfill(content_type="text/event-stream", body=first)
        elif is_down:
            route.abort()
        else:
            route.continue_()

    player.page.route("**/stream", network)
    player.sit(game)
    player.sees("#connection", "Connection lost. Reconnecting…")
    game.step()
    game.step()
    is_down = False
    player.sees("#commentary p:has-text('bids')", ["Player 1 bids 3.", "Player 2 bids 3."])
    player.sees("#connection", "")


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(player, http):
    game = http.create()
    player.expected_failure = "net::ERR_FAILED"

    def lose_the_answer(route):
        key = route.request.headers["idempotency-key"]
        assert game.post("/bids", route.request.post_data_json, key=key).is_success
        route.abort()

    player.page.route("**/bids", lose_the_answer, times=1)
    player.sit(game)
    with player.page.expect_response("**/bids") as repeat:
        player.press("Bid 3?")
    assert repeat.value.headers["idempotent-replayed"] == "true"
    player.sees(".south .bid dd", "3")
    assert [event["type"] for event in game.events()].count("bid_made") == 1


def test_the_table_works_under_a_path_prefix(player):
    root, asked = player.url + "/games/spades/", []

    def strip_the_prefix(route):
        asked.append(route.request.url)
        route.continue_(url=route.request.url.replace(root, player.url + "/"))

    player.page.route("**/*", strip_the_prefix)
    player.arrive("Zoé", root)
    player.press("Invite friends")
    expect(player.page.get_by_label("Invite link")).to_have_value(re.compile(re.escape(root) + "#invite="))
    assert [url for url in asked if not url.startswith(root)] == []
