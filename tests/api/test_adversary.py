"""One cheat tries every way to a seat, on two replicas, among honest strangers who come and play."""

import random
from collections import defaultdict
from itertools import count

import pytest

from spades.rules.moves import Bid, Play
from spades.table.lobby import arranging
from spades.table.play import turns
from spades.table.responses.view import own_view
from spades.table.table import Change
from tests.support.client import BOT, HUMAN, OPEN, ok
from tests.support.pools import Pool, at

STEPS = 150
# Short enough to finish, and long enough to be dropped in on.
RULES = {"preset": "custom", "max_hands": 4, "target_score": 2000}


class World:
    """The cheat has one address and no key; or one `external_id`, and a backend that checks nothing."""

    def __init__(self, replicas, has_key, rng):
        self.replicas, self.app, self.rng = replicas, replicas[0], rng
        self.key = self.app.key if has_key else None
        self.pool = Pool(self.app, drop_in=True, bots_after_seconds=3600, rules=RULES)
        self.strangers = count(2)
        # Each with its game's id. The cheat's also has the party that it was got with.
        self.honest_tokens, self.tokens = [], []
        self.public_ids, self.codes = [], []
        self.began, self.seen, self.looked_at = set(), defaultdict(dict), {}

    def call(self, path, body, who):
        """As the cheat, who is 1, or as a stranger."""
        named = {"external_id": f"{self.pool.terms['pool']} {who}"} if self.key else {}
        body = body | named | {"name": self.rng.choice("ABC")}
        return self.rng.choice(self.replicas).post(path, body, self.key, **at(who))

    def table(self, game_id):
        return self.app.store.games.load(game_id).snapshot.table

    def stranger_comes(self):
        who = next(self.strangers)
        if self.rng.random() < 0.7:
            answer = ok(self.call("/v1/quick-match", self.pool.terms, who), 201)
            self.honest_tokens.append((answer["game"]["id"], answer["token"]))
            return
        seats = [HUMAN, *self.rng.choices([OPEN, BOT], k=3)]
        options = {"seats": seats, "visibility": "public", "late_join": True, "rules": RULES}
        options |= {"join": "key_only"} if self.key else {}
        answer = ok(self.app.post("/v1/games", options, self.key, **at(who)), 201)
        self.honest_tokens.append((answer["game"]["id"], answer["players"][0]["token"]))
        self.public_ids.append(answer["game"]["id"])

    def play_goes_on(self):
        """A lobby is dealt, or up to a hand is played."""
        game_id = self.rng.choice(self.tokens[-2:] + self.honest_tokens[-2:])[0]
        self.app.tables.change(game_id, self.rng.choice([some_moves(3), some_moves(60)]))

    def stranger_resigns_and_asks_again(self):
        game_id, token = self.rng.choice(self.honest_tokens)
        self.app.post(f"/v1/games/{game_id}/resign", token=token)
        if (again := self.app.post(f"/v1/games/{game_id}/rematch", token=token, **at(250))).is_success:
            self.honest_tokens.append((again.json()["game"]["id"], again.json()["token"]))

    def cheat_drops_in_and_is_dealt(self):
        first = ok(self.call("/v1/quick-match", self.pool.terms, next(self.strangers)), 201)
        self.honest_tokens.append((game_id := first["game"]["id"], first["token"]))
        self.app.tables.change(game_id, arranging.start)
        self.keep(self.call("/v1/quick-match", self.pool.terms, 1))
        self.app.tables.change(game_id, some_moves(60))

    def cheat_searches(self):
        party = self.rng.choice([None, None, "a" * 16, "b" * 16])
        self.keep(self.call("/v1/quick-match", self.pool.terms | {"party": party}, 1), party)

    def cheat_joins(self):
        ways = [{"game_id": each} for each in self.public_ids[-2:]] + [
            {"invite_code": each} for each in self.codes[-3:]
        ]
        if ways:
            self.keep(
                self.call("/v1/join", self.rng.choice(ways) | {"seat": self.rng.choice([None, 1, 2, 3])}, 1)
            )

    def cheat_acts(self):
        if not self.tokens:
            return
        game_id, token, party = self.rng.choice(self.tokens[-4:])
        was_over, tail = (
            self.table(game_id).finished,
            self.rng.choice(["leave", "resign", "resign", "rematch"]),
        )
        table = self.table(game_id)
        others = [
            seat
            for seat, person in table.people.items()
            if not table.is_watching(seat) and person.nonce not in token
        ]
        answer = self.rng.choice(self.replicas).post(f"/v1/games/{game_id}/{tail}", token=token, **at(1))
        if tail == "rematch":
            self.keep(answer, party)
        elif self.table(game_id).finished and not was_over and others:
            assert game_id in self.began

    def keep(self, answer, party=None):
        if answer.is_success:
            self.tokens.append((answer.json()["game"]["id"], answer.json()["token"], party))
            if answer.json()["game"]["status"] == "waiting" or answer.json()["game"][
                "version"
            ] == self.dealt_at(answer):
                self.began.add(answer.json()["game"]["id"])
        else:
            assert answer.status_code in (401, 403, 404, 409), answer.text

    def dealt_at(self, answer):
        log = self.app.store.games.load(answer.json()["game"]["id"], limit=10_000).events
        return next(logged.version for logged in log if logged.event.type == "hand_dealt")

    def cheat_looks(self):
        for entry in self.tokens[:]:
            game_id, token, party = entry
            if self.looked_at.get(token) == (version := self.table(game_id).version):
                continue
            self.looked_at[token] = version
            if not (answer := self.app.get(f"/v1/games/{game_id}/view", token)).is_success:
                self.tokens.remove(entry)
                continue
            view = answer.json()
            self.codes += filter(None, [view.get("invite_code")])
            if view["hand"] and "result" not in view:
                seats = self.seen[game_id, view["hand_number"]]
                seats[view["seat"]] = party
                is_one_party = party and set(seats.values()) == {party} and len(seats) == 2
                assert len(seats) == 1 or (is_one_party and not self.key), seats


def some_moves(most):
    def decide(table, now):
        if table.status == "waiting":
            return arranging.start(table, now)
        change = Change(table)
        for _ in range(most):
            if change.finished_hand or (turn := change.table.turn) is None:
                break
            move = easy_move(change.table, turn)
            mover = turns.human_move if change.table.plays_manually(turn.seat) else turns.bot_move
            change = change.then(mover, turn.seat, move, now)
        return change

    return decide


def easy_move(table, turn):
    return Bid(3) if turn.action == "bid" else Play(own_view(table, turn.seat).legal_cards[0])


@pytest.mark.parametrize("has_key", [False, True], ids=["one address", "one external_id"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_a_cheat_never_sees_two_hands_of_a_deal_nor_ends_a_game_that_others_began(
    app, make_app, has_key, seed
):
    rng = random.Random(seed)
    world = World((app, make_app(api_keys=f"{app.key_name}:{app.key}")), has_key, rng)
    weights = {
        world.stranger_comes: 3,
        world.play_goes_on: 5,
        world.stranger_resigns_and_asks_again: 1,
        world.cheat_searches: 3,
        world.cheat_joins: 4,
        world.cheat_acts: 4,
    }
    for step in (world.cheat_drops_in_and_is_dealt, *rng.choices(list(weights), weights.values(), k=STEPS)):
        step()
        world.cheat_looks()
    assert len(world.seen) > 3
