"""Connections that fail, in real Chromium."""

import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.positions import after_moves
from tests.support.client import HUMAN, OPEN, Client, Game, ok
from tests.support.processes import PATIENCE_SECONDS, Spades, eventually

pytestmark = pytest.mark.slow

LOST = "Connection lost. Reconnecting…"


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


def test_with_no_socket_a_lost_stream_resumes_after_the_last_update_seen(player, http):
    game = http.create()
    view = game.view()
    player.expected_failure = "net::ERR_FAILED"
    first = f"id: {view['version']}\nevent: update\ndata: {json.dumps({'events': [], 'view': view})}\n\n"
    is_down = True

    def network(route):
        if "/stream" in route.request.url and "after=" not in route.request.url:
            route.fulfill(content_type="text/event-stream", body=first)
        elif is_down:
            route.abort()
        else:
            route.continue_()

    player.block_sockets()
    player.page.route("**/v1/**", network)
    player.sit(game)
    player.sees("#connection", LOST)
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

    player.block_sockets()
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
    player.page.route_web_socket("**/socket?*", lambda socket: (asked.append(socket.url), socket.close()))
    player.arrive("Zoé", root)
    player.press("Invite friends")
    expect(player.page.get_by_label("Invite link")).to_have_value(re.compile(re.escape(root) + "#invite="))
    assert [url for url in asked if not re.sub("^ws", "http", url).startswith(root)] == []


def test_moves_and_updates_go_by_socket(new_player, http):
    game, player = http.create(), new_player(frozen=True)
    player.sit(game)
    player.press("Bid 3?")
    player.sees(".south .bid dd", "3")
    assert [request.url for request in player.requests if "/v1/" in request.url] == []


def test_a_socket_that_dies_in_silence_is_noticed_and_its_move_is_made_once(new_player, http):
    game, player, deaf = http.create(), new_player(frozen=True), []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in deaf or socket.send(message))
        sockets.append(socket)

    def sees_in_time(selector, text):
        shown = player.page.locator(selector)
        eventually(lambda: player.page.clock.run_for(1000) or shown.text_content() == text)

    sockets = []
    player.page.route_web_socket("**/socket?*", relay)
    player.sit(game)
    expect(player.button("Bid 3?")).to_be_visible()
    deaf += sockets
    player.press("Bid 3?")
    eventually(lambda: player.page.evaluate("0") or game.table()["turn"] == 1)
    with player.page.expect_response("**/bids") as repeat:
        player.page.clock.run_for(1500)
    assert repeat.value.headers["idempotent-replayed"] == "true"
    sees_in_time(".south .bid dd", "3")

    deaf += sockets
    game.step()
    sees_in_time(".west .bid dd", "3")
    assert game.happenings().count("bid_made") == 2


def test_a_move_made_offline_says_so_and_is_made_when_the_network_is_back(player, http):
    game = http.create()
    player.expected_failure = "ERR_INTERNET_DISCONNECTED"
    player.block_sockets()
    player.sit(game)
    expect(player.button("Bid 3?")).to_be_visible()
    player.page.context.set_offline(True)
    player.press("Bid 3?")
    player.sees("#connection", LOST)
    player.sees(".status", "Sending your move…")
    player.page.context.set_offline(False)
    player.sees(".south .bid dd", "3")
    player.sees("#connection", "")


def test_starting_and_leaving_offline_say_so_and_go_on_when_the_network_is_back(player):
    player.expected_failure = "ERR_INTERNET_DISCONNECTED|status of 401"
    player.arrive("Zoé")

    def leave():
        player.press("Leave the table")
        player.confirm("Leave the table")

    for act, outcome in ((lambda: player.press("Invite friends"), "Leave the table"), (leave, "Play now")):
        player.page.context.set_offline(True)
        act()
        player.sees("#slow", "You are offline. Trying again…")
        player.page.context.set_offline(False)
        expect(player.button(outcome)).to_be_visible()
        player.sees("#slow", "")


def test_the_first_screen_waits_for_the_presets_however_long_they_fail(player):
    player.expected_failure = "status of 502"
    player.page.route("**/presets?*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    player.page.goto(player.url)
    player.sees("#connection", LOST)
    # Coming online cuts a pause short, so twenty tries take no time.
    eventually(
        lambda: (
            player.page.evaluate("void dispatchEvent(new Event('online'))")
            or sum("/presets?" in request.url for request in player.requests) > 20
        )
    )
    player.page.unroute("**/presets?*")
    player.page.evaluate("dispatchEvent(new Event('online'))")
    expect(player.button("Play now")).to_be_visible()
    player.sees("#connection", "")


@pytest.mark.parametrize("door", ["socket", "long poll"])
def test_a_rematch_that_is_asked_for_during_an_outage_is_offered_afterwards(player, http, door):
    game = http.create()
    game.resign()
    player.expected_failure = "ERR_INTERNET_DISCONNECTED"
    if door != "socket":
        player.block_sockets()
    player.sit(game)
    expect(player.button("Rematch")).to_be_visible()
    player.page.context.set_offline(True)
    player.sees("#connection", LOST)
    rematch = Game(http, ok(game.post("/rematch", seat=1), 201))
    ok(rematch.get("/view?wait=1", 1))  # which counts as being there
    player.page.context.set_offline(False)
    player.sees(".offer", "Waiting for a rematch: Player 2")


def test_stopping_the_server_with_pages_open_logs_no_traceback(new_player, tmp_path):
    with Spades("serve", tmp_path) as server, Client(server.ready().url) as http:
        running, finished = after_moves(http.create(), 1), http.create()
        finished.resign()
        players = [new_player(url=server.url) for _ in range(3)]
        for player, game in zip(players, (running, running, finished), strict=True):
            player.expected_failure = "ailed"
            if player is not players[0]:
                player.block_sockets()
            player.sit(game)
            expect(player.page.locator(".table, .result")).to_be_visible()
        os.killpg(server.popen.pid, signal.SIGINT)  # as Ctrl-C does
        assert server.popen.wait(PATIENCE_SECONDS) == 0
        for player in players:
            player.sees("#connection", LOST)
        assert "Traceback" not in server.output, server.output
