"""What the table says of the rules and of the other players, in real Chromium."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.positions import NAMED, PHONE, SUIT_EACH, after_bids, after_moves, mixed_deal, suit_each
from tests.support.client import BOT, HUMAN, ok, seconds_between
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def test_a_resignation_and_a_departure_are_shown_even_over_a_dialog_which_the_result_closes(new_player, http):
    game, player = http.create(NAMED), new_player(frozen=True, **PHONE)
    player.sit(game)
    player.press("Game menu")
    ok(game.post("/resign", seat=2))
    player.press("Play on")
    ok(game.post("/leave", seat=1), 204)
    player.sees("dialog #notice p", ["Jo resigns.", "Ida has left."])
    expect(player.page.locator("#notice")).to_be_in_viewport(ratio=1)
    player.sees(".north .warning", ["Resigned", "Offline"])
    ok(game.post("/resign"))
    player.sees(".result h1", "They win")
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_one_who_resigns_with_no_partner_is_not_offered_the_seat_back(player, http):
    game = http.create(NAMED, rules={"variant": "solo"})
    player.sit(game)
    ok(game.post("/resign"))
    player.sees(".south .warning", "Resigned")
    expect(player.page.locator(".aids button:visible")).to_have_count(0)


def test_time_outs_are_shown_and_end_in_a_pause_that_taking_over_ends(new_player, http):
    game, player = (
        http.create([NAMED[0], BOT, BOT, BOT], turn_seconds=1, auto_start=False),
        new_player(frozen=True),
    )
    player.sit(game)
    player.press("Deal the cards")
    player.is_told("A bot plays for Zoé.")
    player.is_told("Zoé ran out of time.")
    eventually(lambda: player.page.clock.run_for(500) or "paused" in player.page.text_content(".status"))
    player.sees(".status", re.compile(r"^The game is paused. Bots carry on in \d min$"))
    player.press("Take over")
    player.is_told("The game goes on.")


def test_a_friend_is_seen_to_come_to_speak_and_to_be_covered_for(new_player, http):
    game, player, friend = (
        after_moves(http.create(NAMED, cover_after_seconds=1), 1),
        new_player(),
        new_player(),
    )
    player.sit(game)
    player.sees(".west .who small", "Offline")
    # The page's clock is hurried, but the service's is not.
    eventually(lambda: seconds_between(game.events()[-1]["at"], datetime.now(UTC).isoformat()) > 1)
    player.press("Let a bot cover")
    player.sees(".west .who small", ["Autopilot", "Offline"])

    friend.sit(game, 1)
    friend.press("Take over")
    player.sees(".west .who small", "Online")
    ok(game.post("/signals", {"code": "constructor"}, 2), 204)
    friend.press("Say something", "Well played!")
    player.sees("#commentary p:has-text(': ')", ["Ida: Well played!"])
    player.sees(".west .emote", "Well played!")


def test_the_cover_button_goes_by_the_servers_clock(new_player, http):
    # This page's clock says 1970, so by that the turn has not yet begun.
    game, player = after_moves(http.create(NAMED, cover_after_seconds=2), 1), new_player(frozen=True)
    eventually(lambda: seconds_between(game.view()["updated_at"], game.view()["server_time"]) > 2)
    player.sit(game)
    player.sees(".west .who small", "Offline")
    player.page.clock.run_for(100)
    expect(player.button("Let a bot cover")).to_be_visible()


def test_a_bank_and_a_timed_game_count_down(new_player, http):
    game, player = http.create(turn_seconds=600, bank_seconds=90, game_seconds=600), new_player(frozen=True)
    player.sit(game)
    player.sees(".south .countdown", re.compile(r"^\d+ min \+90 s$"))
    player.page.clock.set_system_time(3600 + 610)
    player.page.clock.run_for(250)
    player.sees(".south .countdown", re.compile(r"^Bank \d+ s$"))
    player.sees(".facts .countdown", "Last hand")


def test_autopilot_slows_to_the_pages_pace_when_the_last_other_person_goes(new_player, http):
    game, player = http.create([HUMAN, HUMAN, BOT, BOT], bot_delay_ms=250), new_player(frozen=True)
    player.sit(game)
    player.press("Game menu", "Let a bot play for me")
    eventually(lambda: game.table()["turn"] == 1)
    ok(game.post("/leave", seat=1), 204)
    eventually(lambda: player.page.evaluate("0") or not game.table()["seats"][0]["autopilot"])
    assert game.own_turn()["hand_number"] == 1
    player.sees(".status", "A bot is playing for you.")


def test_alone_with_bots_autopilot_keeps_the_pages_pace_and_stops_at_once(new_player, http):
    game, player = http.create([HUMAN, BOT, BOT, BOT]), new_player(frozen=True)
    player.sit(game)
    player.press("Game menu", "Let a bot play for me")
    player.sees(".status", "A bot is playing for you.")
    eventually(lambda: player.page.clock.run_for(300) or game.table()["played_cards"])
    player.press("Take over")
    expect(player.button("Hint")).to_be_visible()
    eventually(lambda: player.page.clock.run_for(300) or player.page.locator(".playable").count())
    assert len(game.view()["hand"]) == 12


def test_taking_over_from_the_servers_autopilot_jumps_to_the_present(new_player, http):
    game, player = after_bids(http.create(deals=[SUIT_EACH]), 3, 3, 3, 3), new_player(frozen=True)
    player.sit(game)
    player.press("Game menu", "Let a bot play for me")
    eventually(lambda: game.table()["turn"] == 1)
    after_moves(game, 4)
    expect(player.button("Take over")).to_be_visible()
    expect(player.page.locator(".last-trick .card")).to_have_count(0)
    player.press("Take over")
    player.sees_cards(".trick", ["KS"])


def test_a_broken_nil_and_a_lost_contract_are_marked_and_the_nils_tricks_do_not_help(player, http):
    game = http.create(deals=[suit_each("SHCD")], rules={"preset": "traditional"})
    player.sit(after_moves(after_bids(game, 0, 3, 3, 3), 12))
    player.sees(".south .tricks dd", "3")
    player.sees(".team.us span", ["Tricks 0/3", "Need 3"])
    player.sees(".south .warning", "Nil broken")
    after_moves(game, 4 * 5)
    player.sees(".team.them .need", "Set")
    player.sees(".team.us .need", "Need 3")


def test_the_house_rules_are_explained_and_a_promoted_deuce_is_marked(player, http):
    rules = {"deck": "jokers_deuces", "bag_limit": 5}
    game = http.create(rules=rules, deals=[mixed_deal(**rules)])
    player.sit(game, next(seat for seat in range(4) if "2D" in game.view(seat)["hand"]))
    expect(
        player.button("2 of diamonds, which counts as a spade").locator(".promoted:visible").first
    ).to_be_visible()
    player.press("How to play")
    player.sees(".house li", [re.compile("the 2 of diamonds are spades"), re.compile("^The bag limit is 5")])


def test_solo_street_shows_the_tricks_needed_and_only_the_rules_and_rows_that_it_has(player, http):
    rules = {"preset": "street", "variant": "solo", "first_seat": "fixed"}
    game = after_moves(http.create(rules=rules, deals=[mixed_deal(**rules)]), 51)
    player.sit(game)
    player.sees(".needed dd", ["4"] * 4)
    player.press("Game menu")
    player.page.get_by_text("Rules: Street").click()
    player.is_asked("Each trick scores 10, but fewer than 4 is a missed contract of 4.")
    expect(player.page.locator(".house")).not_to_contain_text(re.compile("team|partner", re.IGNORECASE))
    player.sees(".rules dt:text-matches('nil|sets', 'i')", ["Blind nil"])
    player.press("Close")
    game.step()
    player.sees(
        "dialog tbody th", ["Tricks", "Contract", "Bag penalty", "This hand", "Bags carried", "Score"]
    )


def test_every_house_rule_has_a_sentence_in_both_languages(player, http):
    standard = ok(http.get("/v1/presets"))["presets"][0]["rules"] | {
        "blind_nil": "always",
        "blind_bid": "always",
    }
    player.page.goto(player.url)
    unexplained = player.page.evaluate(
        """async (standard) => {
        const catalogs = await Promise.all([import("./web/words/en.js"), import("./web/words/fr.js")]);
        return catalogs.flatMap(({ default: { guide, rules } }) => {
            const text = (changes) => guide.departures({ ...standard, ...changes }).filter(Boolean).join();
            const options = { ...rules.options, variant: { values: rules.variants } };
            return Object.entries(options).flatMap(([name, { values = { 3: "" } }]) => Object.keys(values)
                .map((value) => /^(true|false|3)$/.test(value) ? JSON.parse(value) : value)
                .filter((value) => value !== standard[name] && text({ [name]: value }) === text({}))
                .map((value) => `${name} ${value}`));
        });
    }""",
        standard,
    )
    assert unexplained == []


def test_the_replay_shows_what_the_table_showed_at_each_trick(player, http):
    rules = {
        "preset": "traditional",
        "deck": "jokers_deuces",
        "blind_nil": "off",
        "nil_pass": 3,
        "max_hands": 1,
    }
    game = after_bids(http.create(rules=rules, deals=[mixed_deal(**rules)]), 0, 5, 4, 5)
    for seat in (0, 2):
        ok(game.post("/passes", {"cards": game.view(seat)["hand"][1::4][:3]}, seat))
    hands = [game.view(seat)["hand"] for seat in range(4)]
    tables = [after_moves(game, 4).table() for _ in range(12)]
    game.play_out()
    player.sit(game)
    player.press("Replay the game")
    slider = player.page.get_by_role("slider")
    slider.fill("6")
    for place, hand in zip((".hand", ".west", ".north", ".east"), hands, strict=True):
        player.sees_cards(place, hand)
    for number, table in enumerate(tables, 1):
        slider.fill(str(6 + 5 * number))
        player.sees(".spades-played", f"{table['spades_played']} played")
        expect(player.page.locator(".broken")).to_have_count(int(table["spades_broken"]))
        needs = [team["tricks_needed"] for team in table["teams"]]
        texts = ["Set" if need > 13 - number else f"Need {need}" if need else "Made" for need in needs]
        player.sees(".need", texts)


def test_a_four_colour_deck_is_chosen_and_remembered(player, http):
    def colours():
        cards = player.page.locator(".hand .card")
        expect(cards).to_have_count(13)
        return len(set(cards.evaluate_all("cards => cards.map(card => getComputedStyle(card).color)")))

    player.sit(http.create(deals=[mixed_deal()]))
    assert colours() == 2
    player.press("Game menu")
    player.page.get_by_label("Card colours").select_option("Four colours")
    player.page.reload()
    assert colours() == 4


@pytest.mark.parametrize(("choice", "count"), [("Solo, 4 players", 4), ("Solo, 3 players", 3)])
def test_a_game_without_partners_is_set_up_and_ends_in_places(player, http, choice, count):
    player.arrive("Zoé")
    player.page.get_by_label("Partner", exact=True).select_option(choice)
    player.press("Play now")
    expect(player.page.locator(".hand .card")).to_have_count(52 // count)
    expect(player.page.locator(".player")).to_have_count(count)
    player.press("Game menu", "Resign")
    player.confirm("Resign")
    player.sees(".result h1", "You resigned")
    expect(player.page.locator(".confetti")).to_have_count(0)
    player.sees(".final-scores > :last-child bdi", "Zoé")
    player.sees(".final-scores > :last-child .place", {3: "3rd", 4: "4th"}[count])
