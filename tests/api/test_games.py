from datetime import datetime

import pytest

from spades.rules.cards import PLAIN_CARDS
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields

SUIT_EACH = {"hands": [{"cards": PLAIN_CARDS[start : start + 13]} for start in range(0, 52, 13)]}


def test_an_empty_request_seats_you_with_three_bots_and_deals(app):
    response = app.post("/v1/games")
    game = Game(app, ok(response, 201))
    view = game.view()
    assert response.headers["Location"] == game.path
    assert [(seat["kind"], seat.get("level")) for seat in view["seats"]] == [
        ("human", None),
        *[("bot", "normal")] * 3,
    ]
    assert (view["status"], view["turn"], view["action"], len(view["hand"])) == ("bidding", 0, "bid", 13)
    assert view["seats"][0]["issued_to_creator"]


def test_a_moves_answer_shows_no_later_bot_move(app):
    game = app.create([HUMAN, BOT, BOT, BOT])
    assert game.step()["turn"] == 1
    assert app.attend(game)
    assert game.view()["turn"] == 0


def test_a_whole_game_leaves_its_sheet_its_hands_and_its_result(app):
    game = app.create(rules={"max_hands": 2}, deals=[SUIT_EACH])
    refused(game.get("/hands/1"), 404, "not_found")
    view = game.play_out()
    sheet, first = ok(game.get("/hands"))["hands"], ok(game.get("/hands/1", game.spectator))
    assert [line["number"] for line in sheet] == [1, 2]
    assert view["last_hand"] == sheet[1]
    # Seat 0 holds every spade: 6 bid, 13 taken.
    assert [line["points"] for line in sheet[0]["teams"]] == [67, -60]
    assert [held["cards"] for held in first["deal"]["hands"]] == [
        list(held["cards"]) for held in SUIT_EACH["hands"]
    ]
    assert [trick["winner"] for trick in first["tricks"]] == [0] * 13
    assert (view["result"]["reason"], "turn" in view, "finished_at" in view) == ("max_hands", False, True)
    for number in (0, 3, 10**30):
        refused(game.get(f"/hands/{number}"), 404, "not_found")
    refused(game.post("/bids", {"bid": 1, "expected_version": 1}), 409, "game_finished")


def test_events_come_in_pages_with_no_gap(app):
    game = app.create()
    for _ in range(8):
        game.step()
    first = ok(game.get("/events?limit=7"))
    rest = ok(game.get(f"/events?after={first['version']}"))
    assert (first["version"], first["has_more"], rest["version"], rest["has_more"]) == (7, True, 11, False)
    assert [event["version"] for event in first["events"] + rest["events"]] == list(range(1, 12))
    assert [event["type"] for event in first["events"]] == [
        "game_created",
        "hand_dealt",
        *["bid_made"] * 4,
        "card_played",
    ]


def test_the_refusals_of_a_move_come_in_their_order(app):
    game = app.create(rules={"nil_allowed": False})
    card = game.view(1)["hand"][0]
    refused(game.post("/plays", {"card": card, "expected_version": 1}, 1), 409, "stale_version")
    refused(game.post("/plays", {"card": card}, 1), 409, "wrong_phase")
    refused(game.post("/bids", {"bid": 0}, 1), 409, "not_your_turn")
    assert refused(game.post("/bids", {"bid": 0}), 409, "illegal_bid")["legal_bids"] == list(range(1, 14))
    assert game.view()["version"] == 2


def test_a_view_has_an_etag_that_the_servers_time_does_not_change(app):
    game = app.create(turn_seconds=3600)
    response = game.get("/view")
    assert ok(response)["server_time"] < response.json()["turn_deadline"]
    assert response.headers["Cache-Control"] == "no-store"
    known = {"If-None-Match": response.headers["ETag"]}
    ok(game.get("/view", headers=known), 304)
    ok(game.get("/view", 1, headers=known))
    game.step()
    ok(game.get("/view", headers=known))


def test_preset_deals_are_declared_never_public_and_must_be_whole(app):
    assert app.create(deals=[SUIT_EACH]).table()["preset_deals"] is True
    public = app.post("/v1/games", {"deals": [SUIT_EACH], "visibility": "public"})
    assert wrong_fields(public) == {"deals", "visibility"}
    assert wrong_fields(app.post("/v1/games", {"deals": [SUIT_EACH], "rules": {"deck": "jokers"}})) == {
        "deals.0"
    }


def test_a_hundred_preset_deals_fit_in_a_request_and_a_hundred_and_one_do_not(app):
    assert app.create(deals=[SUIT_EACH] * 100).view()["hand"] == list(PLAIN_CARDS[:13])
    assert wrong_fields(app.post("/v1/games", {"deals": [SUIT_EACH] * 101})) == {"deals"}


def test_names_in_any_script_and_metadata_come_back_as_they_were_sent(app):
    names = ["Zoé 👩‍👩‍👧", "李" * 40, '<b>"x"</b>{}', "مريم"]
    metadata = {"room": "a1", "empty": [], "big": 2**62, "text": "line\nbreak"}
    table = app.create([{"kind": "human", "name": name} for name in names], metadata=metadata).table()
    assert [seat["name"] for seat in table["seats"]] == names
    assert table["metadata"] == metadata


def test_a_lobby_is_kept_for_a_day_a_game_for_thirty_and_either_for_ever_if_asked(app, make_app):
    def days(game):
        table = game.table()
        return (
            datetime.fromisoformat(table["expires_at"]) - datetime.fromisoformat(table["created_at"])
        ).days

    assert (days(app.create([HUMAN, OPEN, BOT, BOT])), days(app.create())) == (1, 30)
    assert "expires_at" not in make_app(keep_game_seconds=0).create().table()


def test_a_hand_is_scored_from_its_figures_under_any_rules(app):
    standard = ok(app.post("/v1/score", {"bids": [3, 4, 2, 0], "tricks": [4, 5, 4, 0], "bags": [8, 0]}))
    assert [(line["points"], line["bag_penalty"], line["bags"]) for line in standard["teams"]] == [
        (-47, -100, 1),
        (141, 0, 1),
    ]
    blind = {
        "bids": [3, 4, 2, 0],
        "tricks": [4, 3, 4, 2],
        "rules": {"preset": "traditional"},
        "blind_seats": [3],
    }
    assert ok(app.post("/v1/score", blind))["teams"][1]["points"] == -40 - 200 + 2


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"tricks": [4, 4, 4, 0]}, "tricks"),
        ({"bags": [10, 0]}, "bags"),
        ({"blind_seats": [3]}, "blind_seats"),
        ({"blind_seats": [0], "rules": {"blind_nil": "always"}}, "blind_seats"),
        ({"rules": {"preset": "jokers"}}, "bids"),
        ({"rules": {"preset": "suicide"}}, "bids"),
    ],
)
def test_figures_that_no_hand_could_have_are_refused(app, change, field):
    assert wrong_fields(app.post("/v1/score", {"bids": [3, 4, 2, 0], "tricks": [4, 5, 4, 0]} | change)) == {
        field
    }


def test_each_preset_is_listed_with_the_rules_that_a_game_made_from_it_shows(app):
    presets = ok(app.get("/v1/presets"))["presets"]
    assert len(presets) == 7
    for preset in presets:
        assert app.create(rules={"preset": preset["name"]}).table()["rules"] == preset["rules"]
        assert app.create(rules=preset["rules"]).table()["rules"] == preset["rules"]
