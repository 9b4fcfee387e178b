"""Parties, drop-in, and lobbies that stop waiting for those who have gone."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client import REGISTRY

from tests.support.client import BOT, HUMAN, OPEN, Game, ok, person, refused, wrong_fields
from tests.support.pools import Pool, leave


def was_connected_just_now(app, game, seat):
    nonce = app.store.games.load(game.id).snapshot.table.seats[seat].nonce
    app.store.channels.mark_present(game.id, nonce, "test", 1000)


@pytest.mark.parametrize(
    ("order", "seated"),
    [
        ("a1 x y a2", "a1 x a2 y"),
        ("x y a1 a2", "x a1 y a2"),
        ("x a1 y a2", "x a1 y a2"),
        ("a1 b1 b2 a2", "a1 b1 a2 b2"),
    ],
)
def test_a_party_sits_as_partners_among_single_players(app, order, seated):
    pool = Pool(app)
    games = [pool.search(who, **({"party": who[0] * 16} if who[1:] else {})) for who in order.split()]
    people = pool.people(games[0])
    assert {frozenset(people[team::2]) for team in (0, 1)} == {
        frozenset(seated.split()[team::2]) for team in (0, 1)
    }
    assert (pool.table(games[0])["status"], pool.table(games[0])["pool"]) == ("bidding", pool.terms["pool"])


def test_a_third_is_refused_until_the_partys_game_is_over(app):
    pool, party = Pool(app, bots_after_seconds=0), {"party": "our secret words"}
    game, _ = (pool.search(who, **party) for who in "ab")
    assert pool.search("a", **party).tokens == game.tokens
    refused(pool.ask("c", **party), 409, "table_full")
    ok(game.post("/abort", seat=app.key))
    assert pool.search("a", **party).id == pool.search("b", **party).id != game.id


def test_a_partners_seat_is_held_against_strangers_and_bots_for_a_minute(app):
    pool = Pool(app, bots_after_seconds=0)
    game = pool.search("a", party="a" * 16)
    assert [pool.search(who).id == game.id for who in "xyz"] == [True, True, False]
    app.attend(game)
    assert game.table()["status"] == "waiting"
    assert app.run_out(game)["seats"][2]["kind"] == "bot"


def test_a_table_with_no_room_for_a_party_is_still_filled_first(app):
    pool = Pool(app)
    three, *_ = (pool.search(who) for who in "xyz")
    party = pool.search("a", party="a" * 16)
    assert [pool.search(who).id for who in "xvw"] == [three.id, three.id, party.id]


@pytest.mark.parametrize("how", ["lapses", "is left"])
def test_a_hold_that_ends_is_offered_to_the_pool_again(app, how):
    pool = Pool(app)
    held = pool.search("a", party="a" * 16)
    for who in "xyz":
        pool.search(who)
    leave(held) if how == "is left" else app.run_out(held)
    assert pool.search("w").id == held.id


@pytest.mark.parametrize(
    ("wish", "fields"),
    [
        ({"party": "short"}, {"party"}),
        ({"party": "a" * 16, "rules": {"variant": "solo"}}, {"party"}),
        ({"drop_in": True, "assistance": False}, {"drop_in", "assistance"}),
        (
            {"away_seconds": 14, "game_seconds": 59, "bank_seconds": 3601},
            {"away_seconds", "game_seconds", "bank_seconds"},
        ),
    ],
)
def test_terms_that_cannot_be_met_are_refused_by_name(app, wish, fields):
    assert wrong_fields(Pool(app).ask("a", **wish)) == fields


def test_one_who_drops_in_gets_a_bots_seat_and_the_one_a_person_left_first(app):
    pool = Pool(app, drop_in=True, bots_after_seconds=0, bot_delay_ms=60_000)
    game = pool.dealt_with_bots("a")
    b, c = (pool.search(who) for who in "bc")
    assert (b.id, c.id, pool.people(game)) == (game.id, game.id, ["a", "b", "c", None])
    leave(c)
    leave(b)
    assert pool.search("a").id != game.id != pool.search("c").id
    d = pool.search("d")
    assert (d.id, list(d.tokens), game.table()["late_join"]) == (game.id, [1], True)
    assert not set(d.view(1)["hand"]) & set(game.view()["hand"])


@pytest.mark.slow
def test_nobody_drops_in_on_a_paused_game_or_one_past_half_way(app):
    pool = Pool(app, drop_in=True, bots_after_seconds=0)
    paused = pool.dealt_with_bots("a")
    ok(paused.post("/seats/0/cover", seat=app.key))
    assert pool.search("b").id != paused.id

    pool = Pool(
        app,
        drop_in=True,
        bots_after_seconds=0,
        rules={"preset": "custom", "target_score": 50, "nil_points": 0, "min_team_bid": 0},
    )
    for who in "cdefghij":
        game = pool.dealt_with_bots(who)
        ok(game.autopilot(0, True))
        while (table := game.table())["hand_number"] == 1 and "result" not in table:
            app.attend(game)
        if "result" not in table:
            is_early = max(team["score"] for team in table["teams"]) <= 25
            newcomer = pool.search(who * 2)
            assert (newcomer.id == game.id) == is_early
            for each in {game.id: game, newcomer.id: newcomer}.values():
                ok(each.post("/abort", seat=app.key))


def test_a_searcher_who_has_gone_gives_up_the_seat_before_bots_are_dealt_in(app):
    pool = Pool(app, bots_after_seconds=100)
    game, there = pool.search("gone", away_seconds=15), pool.search("there", away_seconds=15)
    app.let_pass(16)
    was_connected_just_now(app, game, 1)
    app.attend(game)
    assert pool.people(game) == [None, "there", None, None]
    refused(game.get("/view"), 401, "unauthorized")
    app.let_pass(200)
    app.attend(there)
    assert (pool.people(game), pool.table(game)["status"]) == ([None] * 4, "waiting")


def test_an_outage_does_not_count_as_being_away(make_app, redis):
    app = make_app(redis.url)
    pool = Pool(app)
    app.beat()
    game = pool.search("a", away_seconds=15)
    app.let_pass(60)
    app.beat(silence_ms=30_000)
    app.attend(game)
    assert pool.people(game)[0] == "a"


def test_the_players_may_start_once_a_host_who_was_connected_has_been_away_a_minute(app):
    game, never = (app.create([HUMAN, OPEN, OPEN, OPEN]) for _ in range(2))
    was_connected_just_now(app, game, 0)
    for each in (game, never):
        each.join()
        each.join()
    app.attend(game)
    refused(game.post("/start", seat=1), 403, "forbidden")
    app.let_pass(62)
    for each in (game, never):
        app.attend(each)
    assert [seat.get("may_start") for seat in game.table()["seats"]] == [True, True, True, None]
    assert (game.happenings()[-1], ok(game.post("/start", seat=2))["status"]) == ("host_away", "bidding")
    refused(never.post("/start", seat=1), 403, "forbidden")


def test_anyone_in_a_rematch_may_start_it_and_its_spectators_follow(app):
    game = app.create()
    game.resign()
    refused(game.get("/rematch/spectator-token", game.spectator), 404, "not_found")
    _, second = (Game(app, ok(game.post("/rematch", seat=seat), 201)) for seat in (0, 1))
    assert ok(game.get("/rematch", game.spectator))["id"] == second.id
    ok(second.post("/start", seat=1))
    token = ok(game.get("/rematch/spectator-token", game.spectator))["token"]
    assert ok(second.get("", token))["status"] == "bidding"
    refused(second.get("/view", token), 403, "forbidden")


def test_of_two_replacements_of_a_bot_only_the_first_is_made(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key)
    first, second = (game.post("/seats/1/replace", person(who) | {"if_kind": "bot"}, app.key) for who in "ab")
    refused(second, 409, "seat_taken")
    assert ok(game.get("/view", ok(first)["token"]))["seat"] == 1


def test_a_removal_is_refused_once_the_seat_has_changed_hands(app):
    game = app.create([HUMAN, OPEN, OPEN, OPEN])
    game.join(name="Cy")
    seen = game.table()["version"]
    game.join(name="Elsewhere")
    ok(game.post("/leave", seat=1), 204)
    game.join(name="Di")
    refused(app.call("DELETE", f"{game.path}/seats/1?version={seen}", token=game.host), 409, "stale_version")
    seen = game.table()["version"]
    ok(game.post("/leave", seat=2), 204)
    assert (
        ok(app.call("DELETE", f"{game.path}/seats/1?version={seen}", token=game.host))["seats"][1]["kind"]
        == "open"
    )


def test_a_public_table_with_late_join_is_joined_by_its_id_but_not_by_one_who_was_replaced(app):
    game = app.create([HUMAN, BOT, BOT, BOT], app.key, visibility="public", late_join=True)
    assert ok(app.post("/v1/join", {"game_id": game.id, "name": "Cy"}), 201)["seat"] == 1
    ok(game.post("/seats/1/replace", BOT, app.key))
    refused(app.post("/v1/join", {"game_id": game.id, "name": "Cy"}), 403, "forbidden")


def test_nameless_players_never_share_a_name(app):
    game = app.create([HUMAN, OPEN, OPEN, {"kind": "human", "name": "Player 2"}])
    ok(game.post("/swap", {"seats": [0, 2]}, game.host))
    game.join()
    game.join()
    assert len({seat["name"] for seat in game.table()["seats"]}) == 4


def test_the_result_says_from_which_hand_each_person_played(app):
    game = app.create(token=app.key, rules={"max_hands": 2})
    while game.step()["hand_number"] == 1:
        pass
    ok(game.post("/seats/1/replace", person("late"), app.key))
    players = ok(game.post("/abort", seat=app.key))["result"]["players"]
    assert [(player["seat"], player["from_hand"]) for player in players] == [
        (0, 1),
        (1, 1),
        (1, 2),
        (2, 1),
        (3, 1),
    ]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))]
)
def test_racing_searches_departures_and_retries_on_two_replicas_seat_everyone_once(app, make_app, seed):
    rng, replicas = random.Random(seed), (app, make_app(api_keys=f"{app.key_name}:{app.key}"))
    pool = Pool(app, drop_in=seed % 2 == 1, bots_after_seconds=3600, bot_delay_ms=60_000)
    parties = {f"p{number}{half}": f"party {number:>16}" for number in range(4) for half in "ab"}
    singles = [f"s{number}" for number in range(13)]
    if seed % 2:
        running = pool.search("first")
        ok(running.post("/start", seat=app.key))

    def search(step):
        who, key, replica = step
        wish = {"party": parties[who]} if who in parties else {}
        answer = pool.ask(who, replica, f"{pool.terms['pool']} {who} {key}", **wish)
        if answer.status_code == 401:  # its twin has left already
            return who, None
        game = Game(replica, ok(answer, 201))
        if who in singles[:3]:
            game.post("/leave", seat=next(iter(game.tokens)))
        return who, game

    steps = [(who, 0, replica) for who in (*parties, *singles) for replica in replicas]
    with ThreadPoolExecutor(6) as threads:
        found = [(who, game) for who, game in threads.map(search, rng.sample(steps, len(steps))) if game]

    assert all(
        len({(*game.tokens.values(),) for name, game in found if name == who}) <= 1
        for who in (*parties, *singles)
    )
    games = {game.id: game for _, game in found}
    seats = [
        (each, seat)
        for each, game in games.items()
        for seat in pool.table(game)["seats"]
        if seat["kind"] == "human"
    ]
    places = {seat["external_id"]: (each, seat["team"]) for each, seat in seats}
    assert set(Counter(seat["external_id"] for _, seat in seats).values()) == {1}
    assert places.keys() - {"first"} == {*parties, *singles[3:]}
    assert all(places[f"p{number}a"] == places[f"p{number}b"] for number in range(4))

    hands = Counter()
    for who, game in dict(found).items():
        if who in places:
            hands.update((game.id, card) for card in game.view(next(iter(game.tokens)))["hand"])
    assert set(hands.values()) == {1}

    # No lobby is passed over: as many newcomers as there are free seats fill them all, and open no other.
    lobbies = [
        game for game in games.values() if pool.table(game)["status"] == "waiting" and any(pool.people(game))
    ]
    for game in games.values():
        if pool.table(game)["status"] == "bidding":
            ok(game.post("/abort", seat=app.key))
    for number in range(sum(pool.people(game).count(None) for game in lobbies)):
        pool.search(f"late {number}")
    assert all(pool.table(game)["status"] == "bidding" for game in lobbies)


def test_each_players_wait_for_the_deal_is_measured_once(app):
    def measured():
        return [REGISTRY.get_sample_value(f"spades_quick_match_wait_seconds_{x}") for x in ("count", "sum")]

    pool, before = Pool(app), measured()
    pool.search("ana")
    app.let_pass(3000)
    *_, game = map(pool.search, ("ben", "cy", "di"))
    leave(game)
    ok(app.call("DELETE", game.path, token=app.key), 204)
    count, seconds = (now - then for now, then in zip(measured(), before, strict=True))
    assert (count, round(seconds / 1000)) == (4, 3)
