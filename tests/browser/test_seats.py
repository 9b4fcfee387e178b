"""Taking a seat, keeping it, and giving it up, in real Chromium."""

import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.looking import assert_accessible
from tests.browser.positions import LONG_NAMES, PHONE, TERMS
from tests.support.client import BOT, HUMAN, OPEN, Game, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def invite(host, guest, name):
    host.arrive("Hana")
    host.press("Invite friends")
    assert re.search(r"/#invite=\w{4}-\w{4}$", host.invite_link())
    guest.arrive(name, host.invite_link())
    guest.press("Take a seat")


def humans(game):
    return [seat.get("name") for seat in game.table()["seats"] if seat["kind"] == "human"]


def search(player, name, target):
    player.search_without_bots()
    player.arrive(name)
    player.page.get_by_label("Target score").fill(str(target))
    player.press("Quick match")
    expect(player.button("Leave the table")).to_be_visible()


def test_two_browsers_share_a_table_where_a_name_with_markup_stays_text(new_player):
    host, guest = new_player(), new_player()
    invite(host, guest, MARKUP)
    host.sees(".them bdi", MARKUP)
    host.press("Make my partner")
    guest.sees(".us bdi", ["Hana", MARKUP])
    host.press("Start with bots", "Bid 3?")
    guest.bid(2)
    host.sees(".north .bid dd", "2")
    host.sees(".north .name", MARKUP)

    card = host.page.locator(".playable [data-card]").last.get_attribute("data-card")
    host.play_a_card()
    guest.sees_cards(".trick [data-side=north]", [card])
    expect(guest.page.locator(f".hand [data-card='{card}']")).to_have_count(0)

    host.press("Game menu", "Resign")
    expect(host.page.get_by_role("dialog")).to_contain_text(f"{MARKUP} is asked to resign too.")
    host.confirm("Resign")
    expect(guest.page.get_by_role("dialog")).to_contain_text("Hana wants to resign.")
    guest.confirm("Resign")
    host.sees(".final-scores .us bdi", ["Hana", MARKUP])
    guest.press("Rematch")
    host.sees(".offer", f"Waiting for a rematch: {MARKUP}")
    expect(host.page.locator("img")).to_have_count(0)
    host.press("Rematch")
    guest.sees(".status", "Waiting for Hana…")


def test_an_invitation_leads_back_to_the_seat_that_it_gave(new_player, http):
    game, player = http.create([HUMAN, OPEN, OPEN, OPEN]), new_player()
    player.arrive("Gus", f"{player.url}/#invite={game.invite_code}")
    player.press("Take a seat")
    player.sees(".us bdi", "Gus")
    player.page.close()

    # While no tab is open, the code changes.
    game.join(name="Rex")
    ok(http.call("DELETE", f"{game.path}/seats/2", token=game.host))
    link = f"{player.url}/#invite={game.view()['invite_code']}"
    again = new_player(beside=player)
    again.arrive("Gus", link)
    again.page.locator("form .primary").click()
    again.sees(".us bdi", "Gus")
    assert humans(game) == ["Player 1", "Gus"]
    again.page.goto(f"{player.url}/#invite={game.invite_code}")
    again.press("Back to your seat")
    again.sees(".us bdi", "Gus")
    again.page.close()

    ok(game.post("/start", seat=game.host))
    late = new_player(beside=player)
    late.page.goto(link)
    late.press("Back to your seat")
    late.sees(".south .name", "Gus")


def test_a_second_tab_can_have_its_own_seat_and_a_removal_is_explained_to_both(new_player):
    host = new_player()
    guest = new_player(beside=host)
    guest.expected_failure = "status of 401"
    host.arrive("Hana")
    host.press("Invite friends")
    link = host.invite_link()
    guest.arrive("Gus", link)
    guest.press("Seat another player")
    guest.sees(".us bdi", "Gus")
    host.page.reload()
    host.sees(".us bdi", "Hana")
    host.press("Remove")
    expect(host.page.get_by_role("dialog")).to_contain_text("The invite link and code change")
    host.confirm("Remove")
    host.is_told("The invite link and code have changed.")
    assert host.invite_link() != link
    guest.is_told("You no longer have a seat at that table.")
    expect(guest.button("Play now")).to_be_visible()


def test_every_game_is_kept_and_back_stays_within_the_site(new_player, http):
    player = new_player()
    player.arrive("Zoé")
    player.press("Play now")
    running = player.game(http)
    expect(player.button("Bid 3?")).to_be_visible()
    player.page.go_back()
    player.press("Play now")
    finished = player.game(http)
    finished.resign()
    player.press("Replay the game")
    expect(player.button("Next move")).to_be_visible()
    player.page.go_back()
    expect(player.button("Rematch")).to_be_visible()
    player.page.close()

    again = new_player(beside=player)
    again.page.goto(again.url)
    again.page.get_by_text("Your games (2)").click()
    again.sees(".my-games b", ["Your turn", "Lost"])
    again.page.get_by_role("button", name="Lost").click()
    expect(again.button("Rematch")).to_be_visible()
    assert again.game(http).id == finished.id
    again.page.go_back()
    again.press("Back to your game")
    assert again.game(http).id == running.id

    again.page.get_by_role("link", name="Spades").click()
    again.page.get_by_text("Your games (2)").click()
    again.sees(".my-games .what", ["Standard · Game to 500 · Hand 1"] * 2)
    for left, action, state in ((1, "Leave the table", "Your turn"), (0, "Remove", "Lost")):
        again.button("Remove from your games").first.click()
        again.sees("dialog .game b", state)
        again.confirm(action)
        expect(again.page.locator(".my-games li")).to_have_count(left)
    assert running.get("/view").status_code == 401


def test_games_of_one_minute_are_told_apart_on_a_phone_and_dated_as_in_the_players_country(new_player, http):
    player = new_player(**PHONE, timezone_id="UTC")
    bots = [BOT | {"name": name, "strength": 3} for name in ("Milo", "Ada", "Nora")]
    games = [
        http.create([HUMAN, *LONG_NAMES[1:]]),
        http.create([HUMAN, *bots], rules={"deck": "jokers", "target_score": 300}),
    ]
    kept = json.dumps([{"gameId": game.id, "token": game.tokens[0]} for game in games])
    player.page.add_init_script(f"localStorage['spades.games'] ??= {json.dumps(kept)}")
    player.page.goto(player.url)
    player.page.get_by_text("Your games (2)").click()
    began = [datetime.fromisoformat(game.table()["created_at"]) for game in games]
    player.sees(".my-games time", [f"{moment:%d/%m/%Y, %H:%M:%S}" for moment in began])
    second = re.compile(r"Game to 300.*Two jokers.*Milo \(Level 3\)")
    player.sees(".my-games li:last-child", second)
    assert player.page.locator(".game, .game *").evaluate_all(
        "parts => parts.every(part => part.scrollWidth <= part.clientWidth)"
    )
    assert_accessible(player, "two-games")
    expect(player.button("Remove from your games").last).to_have_accessible_description(second)
    player.button("Remove from your games").last.click()
    player.sees("dialog .game", second)
    assert_accessible(player, "remove")


def test_the_seats_that_the_released_page_kept_are_not_lost(player, http):
    for storage in ("localStorage", "sessionStorage"):
        game = http.create()
        kept = json.dumps({"gameId": game.id, "token": game.tokens[0]})
        player.page.add_init_script(f"{storage}['spades.seat'] ??= {json.dumps(kept)}")
    player.page.goto(player.url)
    assert player.game(http).id == game.id
    player.page.get_by_role("link", name="Spades").click()
    player.sees(".my-games summary", "Your games (2)")


def test_whoever_stops_waiting_for_a_quick_match_leaves_no_ghost(new_player):
    one, other = new_player(), new_player()
    other.expected_failure = "status of 401"
    search(one, "Una", 301)
    for stop in (lambda: other.press("Leave the table"), other.page.go_back):
        search(other, "Otto", 301)
        one.sees(".lobby-teams bdi", ["Una", "Otto"])
        stop()
        one.sees(".lobby-teams bdi", ["Una"])

    search(other, "Otto", 301)
    other.page.reload()
    other.sees(".lobby-teams bdi", ["Otto", "Una"])
    other.page.close(run_before_unload=True)
    one.sees(".lobby-teams bdi", ["Una"])


def test_searching_again_while_seated_leads_to_that_seat_and_tells_the_table_nothing(new_player, http):
    one = new_player()
    search(one, "Una", 306)
    again = new_player(beside=one)
    search(again, "Una", 306)
    assert again.game(http).tokens == one.game(http).tokens
    assert one.game(http).happenings() == ["game_created", "player_joined"]


def test_nobody_is_seated_against_the_ghost_of_their_own_crashed_tab(player, http):
    joined = ok(
        http.post("/v1/quick-match", TERMS | {"name": "Ghost", "rules": {"target_score": 302}}),
        201,
    )
    kept = json.dumps([{"gameId": joined["game"]["id"], "token": joined["token"], "search": {}}])
    player.page.add_init_script(f"localStorage['spades.games'] ??= {json.dumps(kept)}")
    search(player, "Una", 302)
    player.sees(".lobby-teams bdi", ["Una"])
    assert player.game(http).id == joined["game"]["id"]


def test_a_full_table_waits_for_partners_and_a_guest_starts_it_when_the_host_has_left(new_player, http):
    host, guest = new_player(), new_player()
    host.expected_failure = "status of 401"
    invite(host, guest, "Gus")
    guest.sees(".us bdi", "Gus")
    game = host.game(http)
    game.invite_code = game.view()["invite_code"]
    game.join(name="Ida"), game.join(name="Jo")
    expect(host.button("Deal the cards")).to_be_visible()
    host.button("Make my partner").last.click()
    guest.sees(".them bdi", ["Hana", "Jo"])
    expect(guest.page.get_by_text("The host starts the game.")).to_be_visible()

    host.press("Leave the table")
    host.confirm("Leave the table")
    guest.press("Start with bots")
    expect(guest.page.locator(".hand .card")).to_have_count(13)


def test_a_host_who_starts_alone_has_a_good_partner_against_weak_opponents(player):
    player.arrive("Hana")
    player.page.get_by_label("Opponents").fill("2")
    player.press("Invite friends", "Start with bots")
    player.sees(".level", ["Level 2", "Level 8", "Level 2"])


def test_the_offer_of_a_rematch_follows_who_is_there_and_leads_in_after_its_deal(new_player, http):
    seats = [HUMAN | {"name": "Zoé"}, HUMAN | {"name": "Ida"}, BOT, BOT]
    game, player, ida = http.create(seats, late_join=True), new_player(frozen=True), new_player()
    player.expected_failure, ida.expected_failure = "status of 409", "status of 401"
    game.resign()
    player.sit(game)
    ida.sit(game, 1)

    def offer_becomes(text):
        eventually(lambda: player.page.clock.run_for(1000) or player.page.text_content(".offer") == text)

    ida.press("Rematch")
    ida.sees(".lobby-teams .open", "Kept for Zoé")
    expect(ida.page.get_by_label("Invite link")).to_have_count(0)
    offer_becomes("Waiting for a rematch: Ida")
    ida.page.go_back()
    offer_becomes("")
    # As a tab that was killed: it has a seat, and no connection.
    ok(game.post("/rematch", seat=1), 201)
    with player.page.expect_response("**/presence"):
        player.page.clock.run_for(3000)
    offer_becomes("")

    ida.press("Rematch")
    ida.sees(".lobby-teams .open", "Kept for Zoé")
    ida.page.reload()
    ida.press("Start with bots")
    offer_becomes("The rematch is under way. You can take a bot’s seat, and play from the next deal.")
    player.press("Join the rematch")
    player.sees(".south .name", "Zoé")
    player.sees(".west .name", "Ida")

    player.expected_failure = "status of 40[19]"
    player.press("Game menu", "Leave the table")
    player.confirm("Leave the table")
    expect(player.button("Play now")).to_be_visible()
    player.page.go_back()
    player.sees(".offer", re.compile("^The rematch is under way"))


def test_a_reload_costs_no_seat_that_was_dealt_unseen(new_player, http):
    player = new_player()
    player.expected_failure, is_deaf = "status of 409", False

    def relay(socket):
        socket.connect_to_server().on_message(lambda message: is_deaf or socket.send(message))

    player.page.route_web_socket("**/socket?*", relay)
    search(player, "Una", 303)
    player.sees(".lobby-teams bdi", ["Una"])
    game, is_deaf = player.game(http), True
    for _ in range(3):
        ok(http.post("/v1/quick-match", TERMS | {"rules": {"target_score": 303}}), 201)
    eventually(lambda: game.table()["status"] == "bidding")
    player.sees(".lobby-teams bdi", ["Una"])
    with player.page.expect_response("**/leave?*"):
        player.page.reload()
        is_deaf = False
    game.step()
    player.sees(".south .name", "Una")
    assert (player.game(http).id, len(humans(game))) == (game.id, 4)


def test_a_join_whose_answer_is_lost_in_a_reload_seats_once_and_a_finished_game_says_so(new_player, http):
    game, player, lost = http.create([HUMAN, OPEN, OPEN, OPEN]), new_player(), []
    link = f"{player.url}/#invite={game.invite_code}"
    player.page.route("**/join", lambda route: lost.append(route.fetch()), times=1)
    player.arrive("Gus\u202e", link)
    player.press("Take a seat")
    player.sees("#slow", "Waiting for the server…")
    eventually(lambda: player.page.evaluate("0") or lost)
    player.page.reload()
    player.press("Take a seat")
    player.sees(".us bdi", "Gus")
    assert humans(game) == ["Player 1", "Gus"]

    ok(game.post("/abort", seat=game.host))
    late = new_player()
    late.expected_failure = "status of 409"
    late.arrive("Ida", link)
    late.press("Take a seat")
    late.sees(".faults", re.compile("^This game is over"))


def test_a_player_drops_in_on_a_game_and_never_gets_a_second_seat_in_it(player, http):
    terms = TERMS | {"rules": {"target_score": 305}, "drop_in": True, "bots_after_seconds": 0}
    player.search_with(bots_after_seconds=0)
    game = Game(http, ok(http.post("/v1/quick-match", terms | {"name": "Ida"}), 201))
    game.own_turn()
    player.arrive("Zoé")
    player.page.get_by_label("Target score").fill("305")
    player.page.get_by_text("House rules").click()
    player.page.get_by_label("Quick match").select_option("Drop in on a game")
    for _ in range(2):
        player.press("Quick match")
        player.sees(".south .name", "Zoé")
        assert (player.game(http).id, humans(game)) == (game.id, ["Ida", "Zoé"])
        player.sees(".status", re.compile("^You play from the next deal"))
        player.page.go_back()
    assert "player_left" not in game.happenings()
