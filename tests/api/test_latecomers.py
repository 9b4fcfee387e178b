"""Someone who takes a bot's seat after the deal: what they see, and what they can do to the game."""

import pytest

from spades.cli.verify import read_record
from spades.table.records.audit import audit
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, Game, ok, person, refused
from tests.support.pools import Pool, leave, own_seat, play_until

STRONG = BOT | {"strength": 12, "name": "Ace"}


def in_hand(number):
    return lambda table: table["hand_number"] == number


def remove(game, seat, by):
    return game.client.call("DELETE", f"{game.path}/seats/{seat}", token=game.tokens.get(by, by))


def test_a_latecomer_watches_the_bot_finish_the_hand_and_is_never_asked_to_move(app):
    rules = {"preset": "custom", "nil_pass": 2, "max_hands": 2}
    game = app.create([HUMAN, HUMAN, BOT, HUMAN], late_join=True, rules=rules)
    ok(game.post("/bids", {"bid": 0}))
    assert game.join()["game"]["seats"][2]["plays_from_hand"] == 2

    def is_next_hand(table):
        if table["hand_number"] == 1:
            view = game.view(2)
            assert [view[name] for name in ("hand", "legal_bids", "legal_cards")] == [[], [], []]
            assert not {"passed_cards", "received_cards", "can_claim"} & view.keys()
            assert (
                view.get("turn")
                == ok(game.get("", 2)).get("turn")
                == (None if table["turn"] == 2 else table["turn"])
            )
        return table["hand_number"] == 2

    assert "plays_from_hand" not in play_until(app, game, is_next_hand)["seats"][2]
    assert {event["by"] for event in game.events() if event.get("seat") == 2 and "by" in event} == {"bot"}
    assert len(game.view(2)["hand"]) == 13
    players = game.play_out()["result"]["players"]
    assert [(each["kind"], each["from_hand"], each["bot_moves"]) for each in players[2:4]] == [
        ("bot", 1, 15),
        ("human", 2, 0),
    ]
    assert audit(read_record(game.get("/record").content)) == []


def test_no_call_of_a_latecomers_tells_of_the_bots_cards(app):
    game = app.create([BOT, HUMAN, HUMAN, HUMAN], late_join=True, bot_delay_ms=60_000)
    assert "turn" not in game.join()["game"]
    calls = [
        game.post("/bids", {"bid": 3}),
        game.post("/plays", {"card": "AS"}),
        game.post("/claim"),
        game.get("/hint"),
    ]
    for answer in calls:
        assert "hand 2" in refused(answer, 409, "wrong_phase")["detail"]


@pytest.mark.parametrize("how", ["join", "replace"])
def test_someone_whom_the_key_seats_plays_at_once(app, how):
    game = app.create([HUMAN, BOT, HUMAN, BOT], app.key, late_join=True)
    token = (game.join(app.key) if how == "join" else ok(game.post("/seats/1/replace", HUMAN, app.key)))[
        "token"
    ]
    assert len(game.view(token)["hand"]) == 13
    # But only one who was put in with `replace` may concede.
    view = ok(game.post("/resign", seat=token))
    assert (view["status"], view["seats"][1]["kind"]) == (
        ("bidding", "bot") if how == "join" else ("finished", "human")
    )


def test_a_latecomer_who_is_still_watching_has_no_part_in_the_result_or_in_a_resignation(app):
    game = app.create([HUMAN, HUMAN, BOT, BOT], late_join=True)
    game.join()
    players = ok(game.post("/resign"))["result"]["players"]
    assert [(each["kind"], each["left"]) for each in players] == [("human", False)] * 2 + [("bot", False)] * 2


def test_any_player_may_turn_away_one_who_came_by_the_code_until_they_are_dealt_in(app):
    game = app.create([HUMAN, STRONG, HUMAN, BOT], late_join=True)
    seen = game.table()["version"]
    game.join()
    game.join()
    for by in (3, game.spectator):
        refused(remove(game, 1, by), 403, "forbidden")
    refused(remove(game, 0, 2), 403, "forbidden")
    refused(remove(game, f"1?version={seen}", 2), 409, "stale_version")
    table = ok(remove(game, 1, 2))
    assert (table["seats"][1]["name"], table["seats"][1]["strength"]) == ("Ace", 12)
    refused(game.get("/view", game.tokens.pop(1)), 401, "unauthorized")
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 404, "not_found")
    play_until(app, game, in_hand(2))
    refused(remove(game, 3, 2), 403, "forbidden")


def test_a_stranger_who_drops_in_cannot_be_turned_away(app):
    pool = Pool(app, drop_in=True, bots_after_seconds=0)
    game = pool.dealt_with_bots(1)
    refused(remove(game, own_seat(pool.search(2)), 0), 403, "forbidden")


@pytest.mark.parametrize("who", [2, "late"])
@pytest.mark.parametrize("hand_number", [1, 2])
def test_one_who_drops_in_and_resigns_only_leaves_and_the_same_bot_is_back(app, who, hand_number):
    rules = {"preset": "custom", "target_score": 2000}
    pool = Pool(app, drop_in=True, bots_after_seconds=0, bot_strength=12, rules=rules)
    game = pool.dealt_with_bots(1 if who == 2 else "first")
    before = game.table()["seats"][1]
    game.tokens |= pool.search(who).tokens
    play_until(app, game, in_hand(hand_number))
    key = unique()
    first, again = (ok(game.post("/resign", seat=1, key=key)) for _ in range(2))
    assert (first["seat"], first["hand"], again["seat"], again["hand"], "result" in again) == (
        1,
        [],
        1,
        [],
        False,
    )
    assert [game.table()["seats"][1][name] for name in ("kind", "name", "strength")] == [
        "bot",
        before["name"],
        12,
    ]
    refused(game.get("/view", 1), 401, "unauthorized")
    assert pool.search(who).id != game.id


def test_a_latecomer_who_is_the_only_person_left_may_concede(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, late_join=True)
    game.join(app.key)
    leave(game)
    assert ok(game.post("/resign", seat=1))["result"]["winners"] == ["A"]


def test_friends_who_come_back_get_their_own_seats_by_name_or_by_asking(app):
    game = app.create([HUMAN, *[HUMAN | {"name": name} for name in ("Ben", "Cy")], HUMAN], late_join=True)
    for seat in (1, 3, 2):
        ok(game.post("/leave", seat=seat), 204)
    assert [game.join(**who)["seat"] for who in ({"name": "Ben"}, {"seat": 3}, {"name": "Cy"})] == [1, 3, 2]


def test_coming_and_going_never_closes_a_game_to_others(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, late_join=True)
    for _ in range(60):
        ok(game.post("/leave", seat=game.join()["seat"]), 204)
    restless = {"invite_code": game.invite_code, "external_id": "restless"}
    for _ in range(6):
        leave(Game(app, ok(app.post("/v1/join", restless, app.key), 201)))
    assert "5 times" in refused(app.post("/v1/join", restless, app.key), 409, "table_full")["detail"]
    game.join()


def test_one_who_began_the_game_and_comes_back_through_the_key_may_concede(app):
    game = app.create([HUMAN, person("ben"), HUMAN, BOT], app.key, late_join=True)
    ok(game.post("/leave", seat=1), 204)
    game.join(app.key, external_id="ben")
    assert ok(game.post("/resign", seat=1))["result"]["winners"] == ["A"]
