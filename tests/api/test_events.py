"""What a backend needs for an event: one seed at many tables, one clock, and a director in charge."""

import json
import subprocess

import msgspec
import pytest
from click.testing import CliRunner

from spades.cli.story import story_of
from spades.cli.verify import verify
from spades.coach.positions import moves_in
from spades.table.records.record import Record
from spades.table.responses.times import rfc3339
from spades.usecases.games.support import SupportDesk
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, ok, person, refused, seconds_between, wrong_fields
from tests.support.pools import Pool, play_until
from tests.support.processes import ROOT

SEED = "5eed" * 16
ONE_HAND = {"preset": "custom", "max_hands": 1}
SOLO = {"variant": "solo", "max_hands": 1}
DEAL = {"hands": [{"cards": [rank + suit for rank in "AKQJT98765432"]} for suit in "SHCD"]}


def in_seconds(app, seconds):
    return rfc3339(app.store.games.now(app.create().id) + 1000 * seconds)


def verdict(game, **changes):
    record = ok(game.get("/record", game.client.key)) | changes
    return CliRunner().invoke(verify, ["-"], input=json.dumps(record)).exit_code


def outcome(table):
    return table["result"]["winners"], table["result"]["reason"]


def test_tables_with_one_seed_get_the_same_deals_and_first_seat_whatever_their_entropy(app, tmp_path):
    rules = {"preset": "street", "max_hands": 1}
    seeds = (SEED, SEED.upper(), SEED)
    games = [
        app.create([HUMAN | {"entropy": unique()}] * 4, app.key, seed=seed, rules=rules) for seed in seeds
    ]
    games[0].spectator = None
    views = [[game.view(seat) for seat in range(4)] for game in games]
    assert (
        len({str([(view["hand"], view["first_seat"], view["seed_hash"]) for view in each]) for each in views})
        == 1
    )
    assert (games[0].play_out()["result"]["preset_seed"], views[0][0]["preset_seed"], verdict(games[0])) == (
        True,
        True,
        0,
    )
    (tmp_path / "record.json").write_bytes(games[0].get("/record", app.key).content)
    said = subprocess.check_output(
        ["node", ROOT / "examples/verify-deals.mjs", tmp_path / "record.json"], text=True
    )
    assert "hand 1: ok" in said and "chose the seed" in said


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({"seed": "5eed"}, {"seed"}),
        ({"seed": SEED, "deals": [DEAL]}, {"seed", "deals"}),
        ({"seed": SEED, "visibility": "public"}, {"seed", "visibility"}),
        ({"sealed": True, "visibility": "public"}, {"sealed", "visibility"}),
        ({"starts_at": "2099-01-01T00:00:00Z"}, {"starts_at"}),
        ({"starts_at": "1970-01-01T00:00:00Z"}, {"starts_at"}),
        ({"starts_at": 5}, {"starts_at"}),
        ({"ends_at": "2020-01-01T00:00:00Z"}, {"ends_at"}),
        ({"ends_at": "2020-01-01T00:00:00Z", "game_seconds": 60}, {"ends_at", "game_seconds"}),
        ({"group": "g" * 65, "absence": "wait"}, {"group", "absence"}),
    ],
)
def test_options_that_cannot_be_met_are_refused_by_name(app, options, fields):
    assert wrong_fields(app.post("/v1/games", options, app.key)) == fields


def test_the_options_and_the_calls_are_for_the_key(app):
    for option in ({"seed": SEED}, {"sealed": True}, {"absence": "forfeit"}, {"group": "a"}):
        refused(app.post("/v1/games", option), 403, "forbidden")
    game = app.create(token=app.key, game_seconds=600)
    bodies = {
        "add-time": {"seconds": 1},
        "adjustments": {"team": "A", "points": 1},
        "forfeit": {"teams": ["A"]},
    }
    for tail, body in (bodies | {"unseal": None}).items():
        for who in (0, game.host, game.spectator):
            refused(game.post(f"/{tail}", body, who), 403, "forbidden")
        refused(game.post(f"/{tail}", body, app.other_key), 404, "not_found")


def test_a_sealed_game_shows_its_deals_only_to_the_key_until_it_is_unsealed(app):
    game = app.create(token=app.key, seed=SEED, rules=ONE_HAND)
    watcher, game.spectator = game.spectator, None
    assert "seed" not in game.play_out()
    secrets = [
        ("GET", "/hands/1"),
        ("GET", "/record"),
        ("POST", "/hands/1/review"),
        ("GET", "/spectator-token"),
    ]
    for method, tail in secrets:
        refused(app.call(method, game.path + tail, token=game.tokens[0]), 403, "forbidden")
    refused(game.get("", watcher), 403, "forbidden")
    assert len(ok(game.get("/hands"))["hands"]) == 1
    assert ("seed" in ok(game.get("", game.host)), ok(game.get("", app.key))["seed"]) == (False, SEED)

    assert ok(game.post("/unseal", seat=app.key))["sealed"] is False
    assert all(
        app.call(method, game.path + tail, token=game.tokens[0]).is_success for method, tail in secrets
    )
    assert ok(game.get("", watcher))["seed"] == SEED


def test_a_rematch_inherits_only_the_group_and_the_absence(app):
    options = {"seed": SEED, "group": "final", "absence": "forfeit", "ends_at": in_seconds(app, 600)}
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, starts_at=in_seconds(app, -1), **options)
    earlier = game.resign()
    again = ok(game.post("/rematch"), 201)["game"]
    assert (again["group"], again["absence"], again["seed_hash"] == earlier["seed_hash"]) == (
        "final",
        "forfeit",
        False,
    )
    assert not {"preset_seed", "sealed", "starts_at", "ends_at"} & again.keys()


def test_the_cards_are_dealt_at_the_start_and_not_before_and_the_lobby_is_kept_until_then(app):
    starts_at = in_seconds(app, 20 * 86_400)
    full, short = (
        app.create(seats, app.key, starts_at=starts_at) for seats in ([HUMAN] * 4, [HUMAN] * 3 + [OPEN])
    )
    app.attend(full)
    assert (full.table()["status"], full.table()["starts_at"]) == ("waiting", starts_at)
    assert short.table()["expires_at"] > starts_at
    refused(full.post("/start", seat=app.key), 409, "too_early")
    assert app.run_out(full)["status"] == "bidding"
    assert short.join()["game"]["status"] == "bidding"


@pytest.mark.parametrize(
    ("seats", "winners"),
    [([HUMAN, OPEN, HUMAN, HUMAN], ["A"]), ([OPEN, HUMAN, HUMAN, person("x", "open")], [])],
)
def test_a_team_with_a_no_show_forfeits(app, seats, winners):
    game = app.create(seats, app.key, starts_at=in_seconds(app, 3600), absence="forfeit")
    table = app.run_out(game)
    assert (outcome(table), verdict(game)) == ((winners, "forfeit"), 0)
    places = {each["team"]: each.get("place") for each in table["result"]["players"]}
    assert places == ({"A": 1, "B": 2} if winners else {"A": None, "B": None})


def test_nobody_is_a_no_show_while_the_service_is_away(redis, make_app):
    app = make_app(redis.url)
    app.beat()
    game = app.create(
        [HUMAN, HUMAN, HUMAN, OPEN], app.key, starts_at=in_seconds(app, 3600), absence="forfeit"
    )
    app.let_pass(7200)
    app.beat(silence_ms=60_000)
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr("spades.table.lobby.absences.RECOVERY_MS", 3_600_000)
        app.attend(game)
    assert game.join()["game"]["status"] == "bidding"


def test_playing_alone_the_others_go_on_without_a_no_show(app):
    game = app.create(
        [HUMAN, OPEN, HUMAN, HUMAN], app.key, rules=SOLO, starts_at=in_seconds(app, 3600), absence="forfeit"
    )
    table = app.run_out(game)
    assert (table["status"], table["seats"][1]["kind"], table["seats"][1]["resigned"]) == (
        "bidding",
        "bot",
        True,
    )
    result = play_until(app, game, lambda table: "result" in table)["result"]
    assert (result["players"][1]["place"], verdict(game)) == (4, 0)


@pytest.mark.parametrize("how", ["misses two turns", "leaves"])
def test_an_absent_player_forfeits_for_their_team(app, how):
    game = app.create(token=app.key, absence="forfeit", turn_seconds=600)
    if how == "leaves":
        ok(game.post("/leave"), 204)
    else:
        app.run_out(game)
        for _ in range(3):
            game.step()
        app.run_out(game)
        assert game.happenings()[-2:] == ["turn_timed_out", "game_finished"]
    assert (outcome(game.table()), verdict(game)) == ((["B"], "forfeit"), 0)


def play_round_to_seat_0(game):
    while game.table()["turn"] != 0:
        game.step()


@pytest.mark.parametrize("switches", [[False], [True, False]])
def test_switching_autopilot_makes_up_for_no_missed_turn(app, switches):
    game = app.create(token=app.key, absence="forfeit", turn_seconds=600)
    app.run_out(game)
    for enabled in switches:
        ok(app.call("PUT", game.path + "/autopilot", {"enabled": enabled}, game.tokens[0]))
    play_round_to_seat_0(game)
    assert outcome(app.run_out(game)) == (["B"], "forfeit")


def test_a_move_makes_up_for_a_missed_turn(app):
    game = app.create(token=app.key, absence="forfeit", turn_seconds=600)
    app.run_out(game)
    play_round_to_seat_0(game)
    game.step()
    play_round_to_seat_0(game)
    assert "result" not in app.run_out(game)


@pytest.mark.parametrize("clock", [{}, {"turn_seconds": 3600}, {"turn_seconds": 60, "bank_seconds": 60}])
def test_a_turn_that_a_partner_covers_counts_as_missed(app, clock):
    game = app.create(token=app.key, absence="forfeit", cover_after_seconds=600, **clock)
    for _ in range(2):
        play_round_to_seat_0(game)
        app.let_pass(601)
        app.beat()
        for _ in range(2):  # one turn is missed once, however often it is covered
            assert not ok(game.post("/seats/0/cover", seat=2))["seats"][0]["autopilot"]
        app.let_pass(1)
        app.attend(game)
    assert game.happenings().count("turn_timed_out") == 2
    assert (outcome(game.table()), verdict(game)) == ((["B"], "forfeit"), 0)


def test_the_key_excuses_an_absent_player_by_covering(app):
    game = app.create(token=app.key, absence="forfeit", turn_seconds=600)
    app.run_out(game)
    ok(game.post("/seats/0/cover", seat=app.key))
    play_round_to_seat_0(game)
    table = app.run_out(game)
    assert (table["turn"], table["seats"][0]["autopilot"]) == (1, True)


@pytest.mark.parametrize("seats", [[HUMAN] * 4, [OPEN] * 4], ids=["dealt", "lobby"])
@pytest.mark.parametrize(("teams", "winners"), [(["B"], ["A"]), (["A", "B", "A"], [])])
def test_the_key_forfeits_teams(app, seats, teams, winners):
    game = app.create(seats, app.key)
    assert wrong_fields(game.post("/forfeit", {"teams": ["C"]}, app.key)) == {"teams"}
    first, again = (ok(game.post("/forfeit", {"teams": teams}, app.key, key="k")) for _ in range(2))
    assert outcome(first) == outcome(again) == (winners, "forfeit")
    assert (verdict(game), verdict(game, result={"winners": ["A", "B"], "reason": "forfeit"})) == (0, 1)
    refused(game.post("/forfeit", {"teams": teams}, app.key), 409, "game_finished")


def test_playing_alone_one_who_forfeits_watches_a_bot_play_their_cards(app):
    game = app.create(token=app.key, rules=SOLO)
    seat = ok(game.post("/forfeit", {"teams": ["A"]}, app.key))["seats"][0]
    assert (seat["resigned"], seat["autopilot"]) == (True, True)
    assert outcome(ok(game.post("/forfeit", {"teams": ["B", "D"]}, app.key))) == (["C"], "forfeit")
    assert verdict(game) == 0


def test_an_adjustment_counts_at_once_and_the_end_is_judged_with_the_hand(app):
    # A team that is far behind may bid blind, and that is settled at the deal.
    game = app.create(token=app.key, rules={"preset": "traditional", "target_score": 300})
    game.step()
    for points in (1000, -100):
        table = ok(game.post("/adjustments", {"team": "B", "points": points}, app.key))
    assert ([team["score"] for team in table["teams"]], table["status"]) == ([0, 900], "bidding")
    assert game.events()[-1].items() >= {"type": "score_adjusted", "team": "B", "points": -100}.items()
    view = game.play_out()
    line = view["last_hand"]["teams"][1]
    assert (outcome(view), view["teams"][1]["score"], line["score"]) == (
        (["B"], "target"),
        *[900 + line["points"]] * 2,
    )
    assert [each["points"] for each in view["adjustments"]] == [1000, -100]
    assert (verdict(game), verdict(game, adjustments=view["adjustments"][:1])) == (0, 1)
    record = msgspec.json.decode(game.get("/record").content, type=Record)
    assert (record.format_version, len(list(moves_in(record, 1)))) == (4, 56)


def test_an_undo_keeps_an_adjustment(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, undo=True, rules={"preset": "traditional"})
    game.step()
    ok(game.post("/adjustments", {"team": "A", "points": -200}, app.key))
    view = ok(game.post("/undo"))
    assert (view["action"], view["teams"][0]["score"]) == ("bid", -200)


def test_added_time_moves_the_end_even_once_the_last_hand_was_called(app):
    rules = {"preset": "custom", "target_score": 2000, "tie_break": "shared"}
    game = app.create(token=app.key, ends_at=(ends_at := in_seconds(app, 600)), rules=rules)
    app.let_pass(700)
    game.step()
    assert seconds_between(ends_at, ok(game.post("/add-time", {"seconds": 3600}, app.key))["ends_at"]) == 3600
    play_until(app, game, lambda table: table["hand_number"] == 2)
    app.let_pass(3600)
    assert (game.play_out()["result"]["reason"], verdict(game)) == ("time_up", 0)
    refused(app.create(token=app.key).post("/add-time", {"seconds": 1}, app.key), 409, "wrong_phase")


def test_games_are_listed_by_group_and_by_pool(app):
    group, pool = unique(), Pool(app)
    running, over = (app.create([person(group), BOT, BOT, BOT], app.key, group=group) for _ in range(2))
    app.create([person(group), BOT, BOT, BOT], app.key)
    over.resign()
    matched = pool.search("a")

    def listed(query):
        return {game["id"] for game in ok(app.get(f"/v1/games?{query}", app.key))["games"]}

    assert listed(f"group={group}") == listed(f"group={group}&external_id={group}") == {running.id, over.id}
    assert listed(f"group={group}&status=finished") == {over.id}
    assert listed(f"pool={pool.terms['pool']}") == {matched.id}
    refused(app.get(f"/v1/games?group={group}"), 401, "unauthorized")


def test_the_support_desk_tells_what_the_director_did(app):
    game = app.create(token=app.key, group="round 1", game_seconds=600)
    ok(game.post("/adjustments", {"team": "A", "points": -20}, app.key))
    ok(game.post("/add-time", {"seconds": 60}, app.key))
    ok(game.post("/pause", seat=app.key))
    story = "\n".join(story_of(*SupportDesk(app.tables).story(game.id)))
    assert all(words in story for words in ("Group: round 1", "adjusted by -20", "60 s more", ", by key"))


def test_a_latecomer_who_misses_their_turns_forfeits_nobodys_game(app):
    game = app.create(
        [HUMAN, HUMAN, BOT, HUMAN], app.key, late_join=True, absence="forfeit", turn_seconds=600
    )
    game.join(app.key)
    while not (table := game.table())["seats"][2]["autopilot"]:
        app.run_out(game) if table["turn"] == 2 else game.step()
    assert "result" not in table


def test_a_forfeit_outlasts_the_player_in_the_lobby_and_in_play(app):
    lobby = app.create([HUMAN, HUMAN, HUMAN, OPEN], app.key, rules=SOLO)
    ok(lobby.post("/forfeit", {"teams": ["A"]}, app.key))
    ok(lobby.post("/leave"), 204)
    joined = lobby.join()
    assert (joined["seat"], joined["game"]["status"], joined["game"]["seats"][0]["resigned"]) == (
        3,
        "bidding",
        True,
    )

    game = app.create([HUMAN, HUMAN, HUMAN, BOT], app.key, rules=SOLO, late_join=True)
    game.join()
    ok(game.post("/forfeit", {"teams": ["D"]}, app.key))
    ok(game.post("/leave", seat=3), 204)
    refused(app.post("/v1/join", {"invite_code": game.invite_code}), 409, "table_full")
