"""Among strangers: one seat each, nobody steers another's table, and the right people meet."""

from collections import Counter

import pytest

from spades.table.lobby.absences import LONGEST_DELAY_MS
from spades.usecases.seating import matchmaking
from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, Game, ok, refused, wrong_fields
from tests.support.pools import Pool, at, leave, own_seat, play_until

PARTY = {"party": "our secret words"}
DROP_IN = {"drop_in": True, "bots_after_seconds": 0}


@pytest.mark.parametrize("terms", [DROP_IN, {"assistance": False}])
def test_an_address_gets_one_seat_at_a_table(app, terms):
    pool = Pool(app, **terms)
    game = pool.search(1)
    app.attend(game)
    tables = [pool.search(2, name=name).id for name in "wxyz"]
    assert (tables[0], len(set(tables))) == (game.id, 4)


def test_a_party_may_share_an_address_but_has_no_third_seat(app):
    pool = Pool(app)
    game = pool.search(1, **PARTY)
    assert pool.search(1, **PARTY).id == game.id
    assert game.id not in (pool.search(1).id, pool.search(1, party="other secret words").id)

    pool = Pool(app)
    assert pool.search(1).id == pool.search(2, **PARTY).id
    refused(pool.ask(1, **PARTY), 409, "table_full")


def test_four_tabs_on_one_laptop_meet_but_none_is_led_back_to_a_game_that_it_left(app):
    wish = DROP_IN | {"pool": unique()}

    def search(name):
        return Game(app, ok(app.post("/v1/quick-match", wish | {"name": name}), 201))

    games = [search(name) for name in "abcd"]
    assert len({game.id for game in games}) == 1
    leave(games[1])
    assert [search(name).id == games[0].id for name in "be"] == [False, True]


@pytest.mark.parametrize("is_dealt", [False, True])
def test_a_public_table_gives_an_address_no_second_seat_by_its_id_or_its_code(app, is_dealt):
    seats = [HUMAN, *[BOT if is_dealt else OPEN] * 3]
    game = Game(
        app,
        ok(app.post("/v1/games", {"seats": seats, "visibility": "public", "late_join": True}, **at(1)), 201),
    )
    by_id, by_code = {"game_id": game.id}, {"invite_code": game.invite_code}
    guest = Game(app, ok(app.post("/v1/join", by_id, **at(2)), 201))
    for host in (1, 2):
        for way in (by_id, by_code):
            refused(app.post("/v1/join", way | {"name": "Other"}, **at(host)), 409, "seat_taken")
    leave(guest)
    assert app.post("/v1/join", by_id, **at(2)).status_code == (409 if is_dealt else 201)


def test_friends_at_a_private_table_may_share_an_address(app):
    game = app.create([OPEN] * 4)
    assert [
        ok(app.post("/v1/join", {"invite_code": game.invite_code}, **at(1)), 201)["seat"] for _ in "ab"
    ] == [0, 1]


@pytest.mark.parametrize("others", [OPEN, OPEN | {"external_id": "reserved"}])
def test_an_external_id_gets_no_second_seat_in_a_lobby(app, others):
    game = app.create([OPEN, *[others] * 3], app.key)
    game.join(app.key, external_id="ana")
    refused(
        app.post("/v1/join", {"invite_code": game.invite_code, "external_id": "ana"}, app.key),
        409,
        "seat_taken",
    )


def test_only_the_key_seats_people_at_its_ranked_table_unless_it_says_otherwise(app):
    ranked = app.create([HUMAN, OPEN, OPEN, OPEN], app.key, assistance=False)
    refused(app.post("/v1/join", {"invite_code": ranked.invite_code}), 403, "forbidden")
    assert app.create(token=app.key, assistance=False, join="anyone").table()["join"] == "anyone"
    assert app.create(assistance=False).table()["join"] == "anyone"


@pytest.mark.parametrize(("who", "join"), [(1, "anyone"), ("ana", "key_only")])
def test_the_rematches_of_a_matched_game_have_no_invite_code(app, who, join):
    game = Pool(app, **DROP_IN).dealt_with_bots(who)
    for _ in range(3):
        assert (game.view()["join"], "invite_code" in game.view()) == (join, False)
        game.resign()
        game = Game(app, ok(game.post("/rematch"), 201))


def test_nobody_shortens_anothers_wait_for_bots(app):
    pool = Pool(app)
    patient = pool.search("a", bots_after_seconds=600)
    assert (
        pool.search("b", bots_after_seconds=0).id != patient.id == pool.search("c", bots_after_seconds=600).id
    )


def test_signals_are_among_the_terms(app):
    pool = Pool(app)
    quiet = pool.search("a", signals=False)
    refused(quiet.post("/signals", {"code": "hello"}), 403, "forbidden")
    assert pool.search("b").id != quiet.id


def partner_of(who, people):
    return people[people.index(who) - 2]


def test_ranked_partners_are_drawn_by_lot_but_a_party_stays_together(app):
    partners = Counter()
    for _ in range(40):
        pool = Pool(app, assistance=False)
        games = {who: pool.search(who) for who in "abcd"}
        people = pool.people(games["a"])
        assert people[games["d"].view(own_seat(games["d"]))["seat"]] == "d"
        partners[partner_of("a", people)] += 1
    assert partners.keys() == set("bcd")  # by chance, this fails once in three million

    for _ in range(5):
        pool = Pool(app, assistance=False)
        game, *_ = (pool.search(who, **(PARTY if who in "bd" else {})) for who in "abcd")
        assert partner_of("b", pool.people(game)) == "d"


@pytest.mark.parametrize("terms", [{}, DROP_IN])
@pytest.mark.parametrize("blocker", ["a", "b"])
def test_two_people_never_meet_whichever_of_them_said_so(app, terms, blocker):
    pool, avoid = Pool(app, **terms), {blocker: ["someone", "a" if blocker == "b" else "b"]}
    first = pool.search("a", avoid=avoid.get("a", []))
    app.attend(first)
    assert pool.search("b", avoid=avoid.get("b", [])).id != first.id == pool.search("c").id


def test_avoid_needs_a_key_is_stored_as_hashes_and_goes_with_an_erasure(redis, make_app):
    app = make_app(redis.url)
    pool = Pool(app)
    refused(pool.ask(1, avoid=["ben"]), 403, "forbidden")
    assert wrong_fields(pool.ask("ana", avoid=["ben"] * 101)) == {"avoid"}
    game = pool.search("ana", avoid=["the blocked one"])
    (stored,) = map(redis.client.get, redis.client.keys("*:game:*"))
    assert b"the blocked one" not in stored
    ok(app.post("/v1/erasures", {"external_id": "ana"}, app.key))
    assert pool.search("the blocked one").id == game.id


def test_someone_who_blocks_a_player_at_their_lobby_is_moved(app):
    pool = Pool(app)
    game, _ = pool.search("a"), pool.search("b")
    assert pool.search("a", avoid=["c"]).tokens == game.tokens
    assert pool.search("a", avoid=["b"]).id != game.id
    assert pool.people(game) == [None, "b", None, None]


def test_lobbies_that_reject_a_searcher_hide_none_that_would_take_them(app):
    pool = Pool(app)
    for _ in range(50):
        newest = pool.search(1)
    for _ in range(50):
        guest = pool.search(2)
    leave(newest)
    assert pool.search(1).id == newest.id == guest.id


def test_one_whom_too_many_tables_reject_may_not_open_another(app, monkeypatch):
    monkeypatch.setattr(matchmaking, "MOST_REJECTIONS", 3)
    pool = Pool(app)
    first, *_ = (pool.search(1) for _ in range(3))
    refused(pool.ask(1), 429, "rate_limited")
    assert pool.search(2).id == first.id


@pytest.mark.parametrize("order", ["a A B", "a x y A B", "B a A", "a x y z B A", "p a x A B", "p q a B A"])
def test_someone_who_waits_alone_and_then_names_a_party_sits_with_their_friend(app, order):
    """A capital searches with the party's code; `p` and `q` each lead another party."""
    pool, games = Pool(app), {}
    for who in order.split():
        party = PARTY if who.isupper() else {"party": who * 16} if who in "pq" else {}
        games[who] = pool.search(who.lower(), **party)
    assert partner_of("a", pool.people(games["B"])) == "b"
    waiting = {game.id: game for game in games.values() if "hand_dealt" not in happenings(pool, game)}
    assert sum(pool.people(game).count("a") for game in waiting.values()) <= 1


def happenings(pool, game):
    return [event["type"] for event in ok(game.get("/events", pool.app.key))["events"]]


def test_a_friend_who_comes_after_the_deal_is_told_and_keeps_any_seat_that_they_have(app):
    pool = Pool(app, bots_after_seconds=0)
    assert app.run_out(pool.search("a", **PARTY))["status"] == "bidding"
    alone = pool.search("b")
    assert "friend" in refused(pool.ask("b", **PARTY), 409, "table_full")["detail"]
    assert pool.people(alone)[0] == "b"


class Connection:
    def __init__(self, app, game):
        nonce = game.tokens[own_seat(game)].split(".")[2]
        self.count = lambda step: app.flask.extensions["spades"].live.presences.count(game.id, nonce, step)
        self.count(1)


def test_a_closed_tab_is_not_dealt_in_with_the_browsers_settings(app):
    pool = Pool(app, away_seconds=15, bots_after_seconds=20)
    gone, there = pool.search("gone"), pool.search("there")
    connections = [Connection(app, game) for game in (gone, there)]
    app.let_pass(12)
    connections[0].count(-1)
    app.let_pass(9)
    app.attend(there)
    assert (pool.table(there)["status"], ok(there.get("/presence", 1))["seats"][1]["connected"]) == (
        "waiting",
        True,
    )
    app.let_pass(7)
    app.attend(there)
    assert (pool.table(there)["status"], pool.people(there)) == ("bidding", [None, "there", None, None])


@pytest.mark.parametrize("is_back", [True, False])
def test_a_full_table_waits_for_one_who_has_dropped_but_for_a_minute_at_most(app, is_back):
    pool = Pool(app)
    game = pool.search("a", away_seconds=3600)
    connection = Connection(app, game)
    connection.count(-1)
    for who in "bcd":
        pool.search(who)
    app.attend(game)
    assert pool.table(game)["status"] == "waiting"
    connection.count(1) if is_back else app.let_pass(LONGEST_DELAY_MS / 1000 + 1)
    app.attend(game)
    assert (pool.table(game)["status"], pool.people(game)[0]) == (
        ("bidding", "a") if is_back else ("waiting", None)
    )


def test_the_last_search_deals_at_once_if_nobody_has_dropped(app):
    pool = Pool(app, away_seconds=3600)
    Connection(app, pool.search("a"))
    assert [ok(pool.ask(who), 201)["game"]["status"] for who in "bcd"] == ["waiting", "waiting", "bidding"]


@pytest.mark.parametrize(
    "terms",
    [
        {"rules": {"preset": "custom", "max_hands": 3}},
        {"rules": {"preset": "custom", "losing_score": -200}},
        {"rules": {"preset": "custom", "sets_to_lose": 2}},
    ],
)
def test_nobody_drops_in_on_a_game_that_is_near_its_end(app, terms):
    pool = Pool(app, drop_in=True, **terms | {"rules": terms["rules"] | {"target_score": 2000}})
    game, *others = (pool.search(who) for who in "abcd")
    for other in others:
        game.tokens |= other.tokens
    ok(game.post("/leave", seat=game.tokens.pop(3)), 204)
    early = pool.search("early")
    assert early.id == game.id
    leave(early)
    for seat, bid in enumerate((7, 1, 6)):
        ok(game.post("/bids", {"bid": bid}, seat))
    assert "result" not in play_until(app, game, lambda table: table["hand_number"] == 2 or "result" in table)
    assert pool.search("late").id != game.id


def test_nobody_drops_in_once_half_the_time_is_up(app):
    pool = Pool(app, **DROP_IN, game_seconds=3600)
    game = pool.dealt_with_bots("a")
    assert pool.search("b").id == game.id
    app.let_pass(1801)
    assert pool.search("c").id != game.id


def test_a_game_whose_pause_ran_out_is_offered_again_once_its_player_is_back(app):
    pool = Pool(app, **DROP_IN)
    game = pool.dealt_with_bots("a")
    ok(game.post("/seats/0/cover", seat=app.key))
    assert "paused_until" not in app.run_out(game)
    ok(game.autopilot(0, False))
    assert pool.search("b").id == game.id


def test_cover_waits_for_the_bank(app):
    game = app.create(turn_seconds=600, bank_seconds=3000, cover_after_seconds=10)
    for seconds, status in ((3000, 409), (610, 200)):
        app.let_pass(seconds)
        app.beat()
        assert game.post("/seats/0/cover", seat=1).status_code == status


def test_someone_who_leads_a_party_and_blocks_a_player_at_their_lobby_is_moved(app):
    pool = Pool(app)
    game, _ = pool.search("a", **PARTY), pool.search("troll")
    moved = pool.search("a", avoid=["troll"], **PARTY)
    assert game.id != moved.id == pool.search("b", **PARTY).id
    assert pool.people(game) == [None, "troll", None, None]


def test_no_party_puts_off_bots_that_are_already_due(app):
    pool = Pool(app, bots_after_seconds=600)
    game = pool.search("a")
    leave(early := pool.search("b", **PARTY))
    app.let_pass(601)
    assert early.id == game.id != pool.search("b", party="other secret words").id
