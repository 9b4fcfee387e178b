"""Ways in which a game could be lost, stuck or misused, on a whole `spades serve`."""

import pytest

from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Client, Game, ok, person, refused, seconds_between
from tests.support.processes import Spades, eventually
from tests.support.receiver import SECRET, Receiver

KEY = "the-key-of-the-backend"


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def http(tmp_path_factory, receiver):
    settings = {"api_keys": f"acme:{KEY}", "allow_anonymous": "on", "keep_game_seconds": 7200}
    settings |= {"webhook_url": f"acme:{receiver.url}", "webhook_secret": SECRET, "webhook_types": "acme:all"}
    with (
        Spades("serve", tmp_path_factory.mktemp("serve"), **settings) as spades,
        Client(spades.ready().url) as http,
    ):
        yield http


def hooks(receiver, game, kind, count=1):
    def arrived():
        found = [hook["data"] for hook in receiver.of(game.id) if hook["type"] == kind]
        return len(found) >= count and found

    return eventually(arrived)


def quick_match(http, token=KEY, **body):
    return ok(http.post("/v1/quick-match", body, token), 201)


@pytest.mark.slow
def test_missing_two_turns_in_quick_match_pauses_the_game_and_taking_over_finds_it(http, receiver):
    wish = {"pool": unique(), "bots_after_seconds": 0, "turn_seconds": 1, "external_id": "ana"}
    game = Game(http, quick_match(http, **wish))
    paused = eventually(lambda: "paused_until" in (view := game.view()) and view)
    assert ("turn_deadline" in paused, paused["hand_number"], len(paused["hand"])) == (False, 1, 12)
    assert seconds_between(paused["updated_at"], paused["paused_until"]) == 300

    back = ok(game.autopilot(0, False))
    assert (back["hand"], "paused_until" in back) == (paused["hand"], False)
    assert game.happenings()[paused["version"] - 1 : back["version"]] == [
        "game_paused",
        "autopilot_changed",
        "game_resumed",
    ]
    assert [each["external_id"] for each in hooks(receiver, game, "turn_timed_out", 2)[:2]] == ["ana"] * 2
    assert hooks(receiver, game, "game_paused")[0]["paused_until"] == paused["paused_until"]
    ok(game.post("/abort", seat=KEY))


def test_if_nobody_comes_back_the_bots_finish_the_game(http):
    game = http.create([BOT, HUMAN, BOT, BOT], turn_seconds=1, grace_seconds=1, rules={"max_hands": 1})
    assert eventually(lambda: game.table().get("result"))["reason"] == "max_hands"
    assert [kind for kind in game.happenings() if kind.startswith("game_")][1:] == [
        "game_paused",
        "game_resumed",
        "game_finished",
    ]
    movers = [event["by"] for event in game.events() if event.get("seat") == 1 and "by" in event]
    assert movers == ["clock"] * 2 + ["autopilot"] * 12


def test_a_closed_tab_need_not_freeze_a_table_with_no_clock(http):
    game = http.create([HUMAN, HUMAN, BOT, BOT], cover_after_seconds=1)
    eventually(lambda: game.post("/seats/0/cover", seat=1).is_success)
    assert game.own_turn(1)["seats"][0]["autopilot"]
    assert not ok(game.autopilot(0, False))["seats"][0]["autopilot"]


def test_a_friend_takes_over_a_bots_seat_and_the_backend_ends_a_stuck_game(http, receiver):
    game = http.create([HUMAN, BOT, BOT, BOT], KEY, late_join=True)
    assert game.join(name="Late", seat=2)["game"]["status"] == "bidding"
    assert (game.view(2)["hand"], game.view(2)["seats"][2]["plays_from_hand"]) == ([], 2)
    result = ok(game.post("/abort", seat=KEY))["result"]
    assert (result["winners"], result["reason"]) == ([], "aborted")
    assert hooks(receiver, game, "game_finished")[0]["result"] == result


@pytest.mark.parametrize("others", ["stay", "leave"])
def test_a_player_cannot_turn_a_ranked_rematch_into_a_game_against_bots(http, others):
    game = http.create(token=KEY, assistance=False, metadata={"ranked": True})
    for seat in (1, 2, 3) if others == "leave" else ():
        ok(game.post("/leave", seat=seat), 204)
        del game.tokens[seat]
    game.resign()
    rematch = Game(http, ok(game.post("/rematch"), 201))
    refused(rematch.post("/start", {"level": "easy"}), 403, "forbidden")
    table = rematch.table()
    assert (table["status"], "may_start" in table["seats"][0]) == ("waiting", False)
    assert ok(rematch.post("/start", seat=KEY))["status"] == "bidding"


def test_a_live_game_outlasts_its_deadline_however_short_the_keep(tmp_path, redis):
    settings = {"redis_url": redis.url, "keep_game_seconds": 1}
    with Spades("api", tmp_path, **settings) as api, Client(api.ready().url) as http:
        live, unclocked = http.create(turn_seconds=86_400), http.create()
        eventually(lambda: unclocked.get("").status_code == 404)
        table = live.table()
    assert seconds_between(table["turn_deadline"], table["expires_at"]) == 1


def test_one_person_gets_one_quick_match_seat_and_bots_come_only_to_those_who_asked(http):
    pool = unique()
    seats = [quick_match(http, pool=pool, external_id="ana") for _ in range(4)]
    assert len({(each["game"]["id"], each["seat"], each["token"]) for each in seats}) == 1
    hasty = Game(http, quick_match(http, pool=pool, bots_after_seconds=0))
    assert hasty.own_turn()["status"] == "bidding"
    assert [seat["kind"] for seat in Game(http, seats[0]).table()["seats"]] == [
        "human",
        "open",
        "open",
        "open",
    ]


def test_an_opponents_new_token_or_autopilot_leaves_a_bid_valid(http):
    game = http.create()
    seen = game.view()["version"]
    ok(game.post("/seats/1/token", seat=1))
    ok(game.autopilot(3, True))
    ok(game.post("/bids", {"bid": 3, "expected_version": seen}))


def test_taking_a_seat_back_on_ones_own_turn_sends_turn_started(http, receiver):
    game = http.create([person("ana"), HUMAN, BOT, BOT], KEY, bot_delay_ms=60_000, metadata={"room": 7})
    ok(game.post("/seats/1/cover", seat=KEY))
    ok(game.post("/seats/0/cover", seat=KEY))
    version = ok(game.autopilot(0, False))["version"]
    expected = {"game_id": game.id, "version": version, "key_name": "acme", "seat": 0, "external_id": "ana"}
    assert hooks(receiver, game, "turn_started", 2)[1] == expected | {"metadata": {"room": 7}}


def test_the_record_names_those_who_left_and_the_log_says_who_moved(http):
    game = http.create([person("ana") | {"name": "Ana"}, HUMAN, BOT, HUMAN], KEY, metadata={"room": 7})
    ok(game.post("/bids", {"bid": 3}))
    ok(game.post("/bids?seat=1", {"bid": 3}, KEY))
    game.own_turn(3)
    ok(game.post("/leave"), 204)
    assert [event["by"] for event in game.events() if "by" in event] == ["player", "key", "bot"]
    for_key, for_player = (ok(game.get("/record", who)) for who in (KEY, 1))
    ana = {"seat": 0, "kind": "human", "left": True, "left_in_hand": 1, "name": "Ana"}
    assert (for_key["players"][0], for_key["metadata"]) == (ana | {"external_id": "ana"}, {"room": 7})
    assert (for_player["players"][0], "metadata" in for_player) == (ana, False)


@pytest.mark.parametrize(("token", "field"), [(KEY, "external_id"), (None, "name")])
def test_someone_removed_from_a_public_table_cannot_join_it_again_by_its_id(http, token, field):
    game = http.create([HUMAN, OPEN, OPEN, OPEN], token, visibility="public")
    troll, other = ({"game_id": game.id, field: name} for name in ("troll", "other"))
    ok(http.post("/v1/join", troll, token), 201)
    game.invite_code = ok(http.call("DELETE", game.path + "/seats/1", token=game.host))["invite_code"]
    assert "removed" in refused(http.post("/v1/join", troll, token), 403, "forbidden")["detail"]
    ok(http.post("/v1/join", other, token), 201)
    assert game.join(token, **{field: "troll"})["seat"] == 2


@pytest.mark.parametrize("guest_comes", ["before", "after"])
def test_when_the_creator_leaves_a_lobby_a_seated_player_can_start_it(http, guest_comes):
    game = http.create([HUMAN, OPEN, OPEN, OPEN])
    if guest_comes == "before":
        game.join(seat=1)
        refused(game.post("/start", seat=1), 403, "forbidden")
    ok(game.post("/leave"), 204)
    if guest_comes == "after":
        game.join(seat=1)
    assert game.view(1)["seats"][1]["may_start"]
    assert ok(game.post("/start", seat=1))["status"] == "bidding"
