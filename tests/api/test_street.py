"""Street Spades through the API, and keeping old clients from tables that they can't play."""

import pytest

from tests.support.client import BOT, HUMAN, OPEN, ok, refused, wrong_fields

TABLES = {
    "standard": {"boston": "taken", "deck": "joker_joker_deuce"},
    "solo": {"variant": "solo"},
    "passing": {"nil_pass": 2},
    "blind": {"blind_bid": "always"},
    "street": {"preset": "street"},
    "solo street": {"preset": "street", "variant": "solo"},
}


def test_an_unbid_hand_is_played_at_once_and_scored_with_no_bids(app):
    game = app.create(rules={"preset": "street", "max_hands": 1})
    table = game.table()
    assert (table["status"], table["turn"], table["needs"]) == (
        "playing",
        table["first_seat"],
        ["blind_bid", "unbid_hand"],
    )
    assert [(team["sets"], team["tricks_needed"]) for team in table["teams"]] == [(0, 4)] * 2
    view = game.play_out()
    assert not any("bid" in seat for seat in view["seats"])
    assert [team["sets"] for team in view["teams"]] == [team["tricks"] < 4 for team in view["teams"]]
    assert ok(game.get("/hands"))["hands"][0]["bids"] == []
    assert ok(game.get("/record"))["format_version"] == 3


def test_a_blind_bid_is_made_once_and_shown_on_its_seat(app):
    game = app.create(rules={"blind_bid": "always"})
    assert (game.view()["action"], game.view()["hand"], game.view()["legal_bids"]) == (
        "blind_bid",
        [],
        [*range(6, 14)],
    )
    assert "/blind-bids" in refused(game.post("/bids", {"bid": 6}), 409, "wrong_phase")["detail"]
    assert refused(game.post("/blind-bids", {"bid": 5}), 409, "illegal_bid")["legal_bids"][0] == 6
    assert wrong_fields(game.post("/blind-bids", {"bid": 14})) == {"bid"}
    for _ in range(2):
        seats = ok(game.post("/blind-bids", {"bid": 6}, key="the same key twice"))["seats"]
    assert [(seat.get("bid"), seat.get("blind_bid"), seat.get("blind_nil")) for seat in seats[::2]] == [
        (6, True, None),
        (0, None, None),
    ]
    assert len(ok(game.post("/blind-bids", {}, 1))["hand"]) == 13
    decided = [
        (each["seat"], each["accept"]) for each in game.events() if each["type"] == "blind_bid_decided"
    ]
    assert decided == [(0, True), (1, False)]


def test_a_blind_bid_can_be_taken_back(app):
    game = app.create([HUMAN, BOT, BOT, BOT], rules={"blind_bid": "always"}, undo=True)
    ok(game.post("/blind-bids", {"bid": 8}))
    view = ok(game.post("/undo", {}))
    assert (view["action"], view["hand"], [seat.get("bid") for seat in view["seats"]]) == (
        "blind_bid",
        [],
        [None] * 4,
    )


def test_the_standard_game_needs_nothing_and_counts_no_sets(app):
    table = app.create().table()
    assert "needs" not in table
    assert "sets" not in table["teams"][0]


@pytest.mark.parametrize(
    ("query", "listed"),
    [
        ("", {"standard"}),
        ("variant=partnership", {"standard", "passing"}),
        ("variant=solo", {"solo"}),
        ("supports=blind_bid,telepathy", {"standard", "blind"}),
        ("supports=unbid_hand, blind_bid", {"standard", "blind", "street"}),
        ("supports=unbid_hand,blind_bid&variant=solo", {"solo", "solo street"}),
        ("supports=solo,three_player,nil_pass,blind_bid,unbid_hand", set(TABLES)),
    ],
)
def test_the_public_list_has_only_tables_that_the_client_can_play(app, query, listed):
    names = {
        app.create([HUMAN, OPEN, OPEN, OPEN], visibility="public", rules=rules).id: name
        for name, rules in TABLES.items()
    }
    assert {names.get(table["id"]) for table in ok(app.get(f"/v1/games?{query}"))["games"]} - {None} == listed


def test_street_is_among_the_presets_only_for_a_client_that_can_play_it(app):
    def needs(query):
        return {
            preset["name"]: preset.get("needs") for preset in ok(app.get(f"/v1/presets{query}"))["presets"]
        }

    assert needs("") == needs("?supports=blind_bid") == dict.fromkeys(needs(""))
    assert needs("?supports=blind_bid,unbid_hand") == needs("") | {"street": ["blind_bid", "unbid_hand"]}


def test_the_presets_of_a_variant_are_the_rules_that_its_games_get(app):
    presets = ok(app.get("/v1/presets?variant=solo&supports=blind_bid,unbid_hand"))["presets"]
    rules = {preset["name"]: preset["rules"] for preset in presets}
    assert ("suicide" in rules, rules["street"]["sets_to_lose"]) == (False, 0)
    for name in rules:
        assert app.create(rules={"preset": name, "variant": "solo"}).table()["rules"] == rules[name]


def test_a_join_that_says_what_it_supports_is_refused_a_table_that_needs_more(app):
    game = app.create([HUMAN, OPEN, OPEN, OPEN], rules={"preset": "street"})
    answer = app.post("/v1/join", {"invite_code": game.invite_code, "supports": ["blind_bid"]})
    assert refused(answer, 409, "unsupported_table")["needs"] == ["blind_bid", "unbid_hand"]
    assert game.join(supports=["unbid_hand", "blind_bid", "telepathy"])["seat"] == 1
    assert game.join()["seat"] == 2


def test_a_quick_match_for_street_spades_has_a_pool_of_its_own(app):
    street, usual = (
        ok(app.post("/v1/quick-match", body), 201)["game"] for body in ({"rules": {"preset": "street"}}, {})
    )
    assert street["id"] != usual["id"]
