"""A game with a `start`, undo, and claims."""

import json

import pytest
from click.testing import CliRunner

from spades.cli.verify import verify
from spades.rules.cards import RANKS
from tests.support.client import BOT, HUMAN, OPEN, ok, refused, wrong_fields

ALONE = [HUMAN, BOT, BOT, BOT]
BIDS = [3, 3, 3, 3]


def deal_of(*hands):
    return {"hands": [{"cards": cards.split()} for cards in hands]}


def whole(suit):
    return " ".join(rank + suit for rank in RANKS)


# Seat 0 has every spade.
SUITED = deal_of(*map(whole, "SHCD"))
MIXED = deal_of(
    "AS KS QS AH KH 2H AC 3C 2C AD 4D 3D 2D",
    "JS TS 9S QH JH 3H KC 5C 4C KD 7D 6D 5D",
    "8S 7S 6S TH 9H 4H QC 7C 6C QD TD 9D 8D",
    "5S 4S 3S 2S 8H 7H 6H 5H JC TC 9C 8C JD",
)


def verdict(record):
    result = CliRunner().invoke(verify, ["-"], input=json.dumps(record))
    return result.exit_code


def until_own_turn(app, game):
    while (view := game.view()).get("turn", 0) != 0:
        app.attend(game)
    return view


def position(view):
    return {key: value for key, value in view.items() if key not in ("version", "updated_at", "expires_at")}


def test_a_game_begins_at_its_start_and_its_record_is_checked_from_there(app):
    start = {"scores": [480, -20], "bags": [9, 2], "bids": BIDS, "plays": ["AH", "3H", "4H", "5H", "kh"]}
    game = app.create(deals=[MIXED], start=start, rules={"max_hands": 1})
    view = game.view(1)
    assert (view["preset_start"], view["turn"], view["legal_cards"]) == (True, 1, ["QH", "JH"])
    assert [(team["score"], team["bags"], team["tricks"]) for team in view["teams"]] == [
        (480, 9, 1),
        (-20, 2, 0),
    ]
    assert [event["by"] for event in game.events() if "by" in event] == ["setup"] * 9
    assert verdict(ok(game.get("/record"))) == 0

    finished = game.play_out()
    line = finished["last_hand"]["teams"][0]
    assert (line["score"] - line["points"], finished["result"]["preset_start"]) == (480, True)
    record = ok(game.get("/record"))
    assert verdict(record) == 0
    for forged in ({"scores": [470, -20]}, {"bids": [4]}, {"plays": ["KH"]}, {"bags": [9]}):
        assert verdict(record | {"start": record["start"] | forged}) == 1
    rematch = ok(game.post("/rematch"), 201)["game"]
    assert (rematch["preset_start"], rematch["teams"][0]["score"]) == (False, 0)


def test_a_start_waits_for_its_lobby_and_decides_who_may_bid_blind(app):
    start = {"scores": [0, 100, 0], "bids": [5]}
    rules = {"variant": "three_player", "blind_nil": "behind_100"}
    dealt = app.create([HUMAN] * 3, rules={"variant": "three_player"})
    deal = {"hands": [{"cards": dealt.view(seat)["hand"]} for seat in range(3)]}
    game = app.create([HUMAN, HUMAN, OPEN], deals=[deal], start=start, rules=rules)
    assert game.table()["teams"][1]["score"] == 100
    game.join()
    assert (game.table()["seats"][0]["bid"], game.step()["action"]) == (5, "blind_nil")


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({"start": {"scores": [500, 0]}}, {"start.scores"}),
        ({"start": {"scores": [0, -200]}, "rules": {"preset": "traditional"}}, {"start.scores"}),
        ({"start": {"scores": [0, 0, 0]}}, {"start.scores"}),
        ({"start": {"bags": [10, 0]}}, {"start.bags"}),
        ({"start": {"bids": [3, 14]}}, {"start.bids.1"}),
        ({"start": {"bids": [1, 3, 1]}, "rules": {"min_team_bid": 4}}, {"start.bids.2"}),
        ({"start": {"bids": [3], "plays": ["AH"]}}, {"start.plays.0"}),
        ({"start": {"bids": BIDS, "plays": ["AS"]}}, {"start.plays.0"}),
        ({"start": {"bids": BIDS, "plays": ["AH", "KC"]}}, {"start.plays.1"}),
        ({"start": {"bids": BIDS, "plays": ["AH", "KH"]}, "seats": [OPEN] * 4}, {"start.plays.1"}),
        ({"start": {"bids": [0, 3, 3, 3], "plays": ["AH"]}, "rules": {"nil_pass": 1}}, {"start.plays.0"}),
        ({"start": {"bids": BIDS}, "deals": []}, {"start", "deals"}),
        ({"start": {}, "deals": [], "visibility": "public"}, {"start", "visibility"}),
        ({"undo": True, "seats": [HUMAN, HUMAN, BOT, BOT]}, {"undo"}),
        ({"undo": True, "seats": [HUMAN, OPEN, BOT, BOT]}, {"undo"}),
        ({"undo": True, "seats": [BOT] * 4}, {"undo"}),
        ({"undo": True, "late_join": True}, {"undo"}),
        ({"undo": True, "assistance": False}, {"undo"}),
    ],
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_what_cannot_be_is_named(app, body, fields, language):
    assert (
        wrong_fields(app.post("/v1/games", {"deals": [MIXED]} | body, headers={"Accept-Language": language}))
        == fields
    )


def test_a_move_an_undo_and_the_same_move_give_the_same_game(app):
    game = app.create(ALONE, undo=True, deals=[MIXED], start={"bids": BIDS})
    before = game.view()
    refused(game.post("/undo"), 409, "nothing_to_undo")
    ok(game.post("/plays", {"card": "2H"}))
    after = until_own_turn(app, game)
    assert after["can_undo"]

    undone = ok(game.post("/undo", key="one tap"))
    assert (position(undone), undone["version"]) == (position(before), after["version"] + 1)
    assert ok(game.post("/undo", key="one tap")) == undone
    last = game.events()[-1]
    assert (last["type"], last["seat"], last["undone_version"]) == ("move_undone", 0, before["version"] + 1)
    refused(game.post("/plays", {"card": "2H", "expected_version": after["version"]}), 409, "stale_version")
    with app.stream(game.path + "/stream", game.tokens[0], before["version"] + 1) as updates:
        assert next(updates)["view"] == undone

    ok(game.post("/plays", {"card": "2H"}))
    assert position(until_own_turn(app, game)) == position(after)
    assert ok(game.post("/resign"))["result"]["undos"] == 1
    refused(game.post("/undo"), 409, "game_finished")
    assert verdict(ok(game.get("/record"))) == 0
    assert ok(game.post("/rematch"), 201)["game"]["undo"]


def test_undo_takes_back_what_the_clock_played_and_needs_the_option(app):
    game = app.create(ALONE, undo=True, turn_seconds=3600)
    assert "bid" in app.run_out(game)["seats"][0]
    assert "bid" not in ok(game.post("/undo"))["seats"][0]
    refused(app.create(ALONE).post("/undo"), 403, "forbidden")


def test_a_claim_plays_out_the_hand_in_one_change(app):
    game = app.create(deals=[SUITED], start={"bids": [13, 1, 0, 1]})
    assert [game.view(seat).get("can_claim") for seat in range(4)] == [True, None, None, None]
    refused(game.post("/claim", seat=1), 409, "cannot_claim")
    view = ok(game.post("/claim", key="one tap"))
    assert (view["hand_number"], view["last_hand"]["tricks"], view["teams"][0]["score"]) == (
        2,
        [13, 0, 0, 0],
        230,
    )
    assert ok(game.post("/claim", key="one tap")) == view
    assert [event["by"] for event in game.events() if event["type"] == "card_played"] == ["claim"] * 52
    assert verdict(ok(game.get("/record"))) == 0


def test_a_claim_needs_sure_tricks_and_assistance(app):
    game = app.create(deals=[MIXED], start={"bids": BIDS})
    assert "can_claim" not in game.view()
    refused(game.post("/claim"), 409, "cannot_claim")
    ranked = app.create(deals=[SUITED], start={"bids": BIDS}, assistance=False)
    assert "can_claim" not in ranked.view()
    refused(ranked.post("/claim"), 403, "forbidden")
