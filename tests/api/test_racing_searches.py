"""Quick match with its trips to Redis interleaved: at every point for a few searches, at random for many."""

import random
from collections import defaultdict
from itertools import count

import pytest
from greenlet import getcurrent, greenlet

from spades.store.redis.client import Client
from tests.support.app import unique
from tests.support.pools import Pool

PARTY = {"party": "a" * 16}


@pytest.fixture(autouse=True)
def pause_before_each_trip(monkeypatch):
    def after_a_pause(trip):
        def paused(*arguments, **options):
            if scheduler := getcurrent().parent:
                scheduler.switch()
            return trip(*arguments, **options)

        return paused

    for name in ("call", "gather"):
        monkeypatch.setattr(Client, name, after_a_pause(getattr(Client, name)))
    monkeypatch.setattr("spades.usecases.changes.tables.back_off", lambda _: None)


def advance(search, trips=10_000):
    for _ in range(trips):
        if not search.dead:
            search.switch()


def overtaken_at_every_point(app, earlier, slow, fast):
    """The `slow` search stops before each of its trips in turn, while the `fast` ones run."""
    for trips in count(1):
        pool, games = Pool(app), []

        def start(who, wish, key=None, pool=pool, games=games):
            key = key and f"{pool.terms['pool']} {key}"
            return greenlet(lambda: games.append(pool.search(who, key=key, **wish)))

        for search in earlier:
            advance(start(*search))
        games.clear()
        advance(first := start(*slow), trips)
        if first.dead:
            assert trips > 4
            return
        for search in fast:
            advance(start(*search))
        advance(first)
        yield pool, games


def singles(names):
    return [(who, {}) for who in names]


@pytest.mark.parametrize("waiting", ["", "x", "xyz"])
@pytest.mark.parametrize("meanwhile", ["", "uvw"])
def test_a_search_and_its_repeat_get_one_seat(app, waiting, meanwhile):
    search = ("a", {}, "key")
    for _, games in overtaken_at_every_point(app, singles(waiting), search, [search, *singles(meanwhile)]):
        assert games[0].tokens == games[-1].tokens


@pytest.mark.parametrize("earlier", [[], singles("xy"), [("x", {"avoid": ["b"]})]])
def test_two_searches_by_one_person_get_one_seat_wherever_each_would_lead(app, earlier):
    fast = [("b", {}), ("a", {"avoid": ["x"]})]
    for pool, games in overtaken_at_every_point(app, earlier, ("a", {}), fast):
        lobbies = {game.id: game for game in games if pool.table(game)["status"] == "waiting"}
        assert sum(pool.people(game).count("a") for game in lobbies.values()) == 1


@pytest.mark.parametrize("waiting", ["", "x", "xy", "xyz", "a"])
@pytest.mark.parametrize("meanwhile", ["", "w"])
def test_the_two_of_a_party_sit_as_partners(app, waiting, meanwhile):
    fast = [*singles(meanwhile), ("b", PARTY)]
    for pool, games in overtaken_at_every_point(app, singles(waiting), ("a", PARTY), fast):
        people = pool.people(games[-1])
        assert (people.index("a") - people.index("b")) % 4 == 2


def test_searches_that_find_no_table_open_one_between_them(app):
    for _, games in overtaken_at_every_point(app, [], ("a", {}), singles("bc")):
        assert len({game.id for game in games}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_in_a_crowd_everyone_gets_one_seat_and_each_party_one_table(app, seed):
    pool, rng, tokens, tables = Pool(app), random.Random(seed), defaultdict(set), defaultdict(set)
    keys = defaultdict(unique)

    def search(who):
        game = pool.search(who, key=keys[who], **({"party": who[0] * 16} if who[1:] else {}))
        tokens[who].update(game.tokens.values())
        tables[who[0]].add(game.id)

    people = ["a1", "a2", "b1", "b2", "w", "x", "y", "z"]
    running = [greenlet(lambda who=who: search(who)) for who in people * 2]
    while running := [each for each in running if not each.dead]:
        # A few trips at a time, so that one search can stall while others go far.
        advance(rng.choice(running), rng.choice((1, 1, 2, 3, 8)))
    assert {who: len(each) for who, each in tokens.items()} == dict.fromkeys(people, 1)
    assert {len(each) for each in tables.values()} == {1}
