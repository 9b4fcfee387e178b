import json
import uuid

import pytest
from click.testing import CliRunner

from spades.cli.verify import verify
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields

SOLO, THREE = {"variant": "solo"}, {"variant": "three_player"}


def verified(game):
    result = CliRunner().invoke(verify, ["-"], input=game.get("/record").content)
    assert result.exit_code == 0, result.output
    return ok(game.get("/record"))


def places(table):
    return [player["place"] for player in table["result"]["players"]]


def test_three_players_go_from_a_lobby_to_a_result_a_record_and_a_rematch(app):
    game = app.create([HUMAN, OPEN, OPEN], rules=THREE | {"max_hands": 1})
    assert [team["team"] for team in game.table()["teams"]] == ["A", "B", "C"]
    game.join()
    assert [seat["cards_left"] for seat in game.join()["game"]["seats"]] == [17] * 3
    ok(game.post("/bids", {"bid": 17}))
    finished = game.play_out()
    scores = [team["score"] for team in finished["teams"]]
    assert (scores[0], places(finished)) == (
        -170,
        [1 + sum(other > own for other in scores) for own in scores],
    )
    record = verified(game)
    assert (record["format_version"], len(record["hands"][0]["tricks"])) == (2, 17)
    assert len(ok(game.post("/rematch"), 201)["game"]["seats"]) == 3


def test_a_partnership_has_places_and_keeps_its_record_format_and_its_highest_bid(app):
    game = app.create()
    assert wrong_fields(game.post("/bids", {"bid": 14}, 1)) == {"bid"}
    assert places(game.resign()) == [2, 1, 2, 1]
    assert verified(game)["format_version"] == 1


@pytest.mark.parametrize("wrong", [18, -1, "3"])
def test_a_number_of_tricks_that_no_table_allows_is_told_the_range_of_each(app, wrong):
    answers = (
        app.create().post("/bids", {"bid": wrong}),
        app.post("/v1/games", {"start": {"bids": [wrong]}}),
        app.post("/v1/score", {"bids": [wrong, 3, 3, 3], "tricks": [wrong, 3, 3, 3]}),
    )
    errors = [error for answer in answers for error in refused(answer, 422, "validation_failed")["errors"]]
    assert [error["message"] for error in errors] == [
        "Send a whole number from 0 to 13, or to 17 with three players."
    ] * 4


def test_sizes_must_be_the_variants(app):
    assert len(ok(app.post("/v1/games", {"rules": THREE}), 201)["game"]["seats"]) == 3
    for rules, count in ((THREE, 4), (SOLO, 3), ({}, 3)):
        assert wrong_fields(app.post("/v1/games", {"rules": rules, "seats": [HUMAN] * count})) == {"seats"}
    four = app.create()
    deal = {"hands": [{"cards": four.view(seat)["hand"]} for seat in range(4)]}
    assert "deals.0.hands" in wrong_fields(app.post("/v1/games", {"rules": THREE, "deals": [deal]}))
    hand = {"rules": THREE, "bids": [6, 0, 9], "tricks": [9, 0, 8]}
    assert [team["points"] for team in ok(app.post("/v1/score", hand))["teams"]] == [63, 100, -90]
    for wrong in ({"bids": [3] * 4}, {"tricks": [5, 4, 4]}, {"bags": [0, 0]}):
        assert wrong_fields(app.post("/v1/score", hand | wrong)) == set(wrong)
    assert wrong_fields(app.post("/v1/score", hand | {"blind_seats": [3]})) == {"blind_seats.0"}


def test_three_players_have_no_fourth_seat(app):
    game = app.create([HUMAN, HUMAN, OPEN], app.key, rules=THREE, cover_after_seconds=1)
    for method, tail, body in (
        ("DELETE", "", None),
        ("POST", "/replace", BOT),
        ("POST", "/cover", None),
        ("GET", "/token", None),
        ("POST", "/token", None),
    ):
        refused(app.call(method, f"{game.path}/seats/3{tail}", body, app.key), 404, "not_found")
    assert wrong_fields(game.get("/view?seat=3", app.key)) == {"seat"}
    assert wrong_fields(game.post("/swap", {"seats": [0, 3]}, app.key)) == {"seats"}
    assert wrong_fields(app.post("/v1/join", {"invite_code": game.invite_code, "seat": 3})) == {"seat"}


def test_whoever_resigns_alone_is_last_and_a_bot_plays_their_cards(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT], rules=SOLO | {"max_hands": 1}, late_join=True)
    seat = ok(game.post("/resign"))["seats"][0]
    assert (seat["resigned"], seat["autopilot"]) == (True, True)
    refused(game.post("/bids", {"bid": 3}), 403, "forbidden")
    refused(game.autopilot(0, False), 403, "forbidden")
    refused(game.get("/hint"), 403, "forbidden")
    while (table := game.view())["status"] != "finished":
        assert table["legal_bids"] == table["legal_cards"] == []
        game.step() if table["turn"] == 1 else app.attend(game)
    assert (places(table)[0], table["result"]["reason"]) == (4, "max_hands")
    assert verified(game)["resignations"] == [{"team": "A", "hand_number": 1}]


def test_verify_says_that_it_takes_a_resignation_on_trust_and_refuses_what_cannot_have_happened(app):
    game = app.create(rules=SOLO)
    ok(game.post("/bids", {"bid": 3}))
    for seat in range(3):
        going_on = ok(game.get("/record"))
        ok(game.post("/resign", seat=seat))
    over, hand = ok(game.get("/record")), going_on["unfinished_hand"]

    def verdict(record):
        return CliRunner().invoke(verify, ["-"], input=json.dumps(record))

    assert "Not checked: that team C resigned in hand 1." in verdict(over).output
    early = {
        "resignations": over["resignations"][:2],
        "result": {"winners": ["C", "D"], "reason": "resigned"},
    }
    forged_hands = (
        {"bids": [{"seat": 0, "bid": 99}]},
        {"blind_seats": [9]},
        {"plays": [{"seat": 0, "card": "2H"}]},
    )
    forged = [over | early, over | {"undos": -4}, over | {"start": {"bids": [3]}}]
    forged += [going_on | {"unfinished_hand": hand | each} for each in forged_hands]
    assert [verdict(record).exit_code for record in (going_on, *forged)] == [0] + [1] * 6


def test_an_aborted_games_record_says_that_it_needs_a_newer_reader(app):
    game = app.create()
    ok(game.post("/abort", seat=game.host))
    assert verified(game)["format_version"] == 2


def test_nobody_joins_late_in_a_seat_that_has_resigned(app):
    game = app.create([HUMAN, HUMAN, HUMAN], rules=THREE, late_join=True)
    ok(game.post("/resign"))
    ok(game.post("/leave"), 204)
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 409, "table_full")


@pytest.mark.parametrize(
    ("seats", "goes", "winners", "placed"),
    [
        ([HUMAN] * 4, ["/resign"] * 3, ["D"], [2, 2, 2, 1]),
        ([HUMAN, HUMAN, BOT, BOT], ["/resign"] * 2, ["C", "D"], [3, 3, 1, 1]),
        ([HUMAN, HUMAN, BOT, BOT], ["/resign", "/leave"], ["C", "D"], [3, 3, 3, 1, 1]),
    ],
)
def test_alone_the_game_ends_when_no_human_or_only_one_player_is_left(app, seats, goes, winners, placed):
    game = app.create(seats, rules=SOLO)
    for seat, call in enumerate(goes):
        assert game.table()["status"] == "bidding"
        assert game.post(call, seat=seat).is_success
    table = game.table()
    assert (table["result"]["winners"], table["result"]["reason"], places(table)) == (
        winners,
        "resigned",
        placed,
    )
    verified(game)


def test_a_nil_passes_as_many_cards_as_the_table_says(app):
    game = app.create(rules={"nil_pass": 3})
    ok(game.post("/bids", {"bid": 0}))
    assert [game.step().get("pass_count") for _ in range(5)] == [None, None, 3, 3, None]
    assert len(game.view()["received_cards"]) == 3
    assert "received_cards" not in game.view(1)


def test_a_client_that_names_no_variant_meets_only_tables_that_it_can_draw(redis, make_app):
    app = make_app(redis.url)
    kinds = {"plain": {}, "passing": {"nil_pass": 2}, "solo": SOLO, "three": THREE}
    names = {
        app.create([OPEN] * (3 if rules is THREE else 4), app.key, rules=rules, visibility="public").id: name
        for name, rules in kinds.items()
    }

    def listed(query="", token=None):
        return {names[game["id"]] for game in ok(app.get(f"/v1/games{query}", token))["games"]}

    assert listed() == {"plain"}
    assert listed("?variant=partnership") == {"plain", "passing"}
    assert listed("?variant=solo") == listed("?variant=solo&limit=1", app.key) == {"solo"}
    assert listed(token=app.key) == set(kinds)
    assert {preset["rules"]["variant"] for preset in ok(app.get("/v1/presets"))["presets"]} == {"partnership"}
    matched = [
        ok(app.post("/v1/quick-match", {"rules": rules}), 201)["game"] for rules in reversed(kinds.values())
    ]
    assert len({table["id"] for table in matched}) == 4
    assert ok(app.post("/v1/quick-match"), 201)["game"]["id"] == matched[-1]["id"]


def test_three_strangers_fill_a_quick_match(app):
    wish = {"rules": THREE, "pool": uuid.uuid4().hex}
    joined = [ok(app.post("/v1/quick-match", wish), 201) for _ in range(3)]
    assert [each["game"]["status"] for each in joined] == ["waiting", "waiting", "bidding"]
    assert len(Game(app, joined[0]).view()["hand"]) == 17
