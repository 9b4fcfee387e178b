"""What must hold through any history of joins, leaves, time-outs, covers, replacements and pauses."""

import random
import re
from collections import Counter

import pytest

from spades.cli.verify import read_record
from spades.table.records.audit import audit
from tests.support.app import App
from tests.support.client import BOT, CALLS, HUMAN, OPEN, ok, simple_move

pytestmark = pytest.mark.slow

SEEDS = range(25)
STEPS = 45
CARD = re.compile(r'"([2-9TJQKA][SHCD])"')


class History:
    """A game, and its own idea of who sits where. Every answer is searched for cards as it comes."""

    def __init__(self, app, seed):
        self.app, self.rng, self.seen = app, random.Random(seed), Counter()
        self.options = {
            "grace_seconds": self.rng.choice((0, 3600, 3600)),
            "late_join": self.rng.random() < 0.5,
            "cover_after_seconds": 3600,
        }
        variant = ("partnership", "solo", "three_player")[seed % 3]
        seats = [HUMAN, *self.rng.choices((HUMAN, OPEN, BOT, BOT), k=2 if variant == "three_player" else 3)]
        rules = {"max_hands": 1, "variant": variant}
        self.game = app.create(seats, app.key, turn_seconds=7200, rules=rules, **self.options)
        self.ended_tokens = []

    @property
    def table(self):
        return self.app.store.games.load(self.game.id).snapshot.table

    def call(self, method, tail, token, body=None):
        answer = self.app.call(method, self.game.path + tail, body, token)
        assert answer.status_code < 500
        if self.table.turn and token != self.app.key:
            seat = next(
                (
                    seat
                    for seat, own in self.game.tokens.items()
                    if own == token and not self.table.is_watching(seat)
                ),
                None,
            )
            hidden = {
                card for n, cards in enumerate(self.table.game.hand.held) if n != seat for card in cards
            }
            assert not hidden & set(CARD.findall(answer.text))
        return answer

    def step(self):
        seat = self.rng.choice([*self.game.tokens, self.rng.choice(self.table.variant.seats)])
        deeds = [
            self.join,
            self.leave,
            self.replace,
            self.cover,
            self.come_back,
            self.move,
            self.wait,
            self.all_go,
        ]
        self.rng.choices(deeds, (2, 1, 1, 3, 4, 6, 6, 2))[0](seat)
        lookers = [*self.game.tokens.values(), *self.ended_tokens, self.game.host, self.game.spectator]
        tail = self.rng.choice(
            ("", "/record", "/events", "/hint", "/view", f"/view?seat={seat}", f"/seats/{seat}/token")
        )
        answer = self.call("GET", tail, looker := self.rng.choice(lookers))
        assert "token" not in answer.json()
        assert looker not in self.ended_tokens or answer.status_code == 401

    def join(self, _):
        table = self.table
        answer = self.app.post("/v1/join", {"invite_code": table.invite_code})
        is_late = table.turn and self.options["late_join"] and any(seat.kind == "bot" for seat in table.seats)
        assert answer.is_success == bool(table.open_seats or is_late)
        if answer.is_success:
            assert "hand" not in answer.json()["game"]
            self.game.tokens[answer.json()["seat"]] = answer.json()["token"]
            self.seen["late join"] += bool(is_late)

    def leave(self, seat):
        if seat in self.game.tokens:
            ok(self.call("POST", "/leave", self.game.tokens[seat]), 204)
            self.ended_tokens.append(self.game.tokens.pop(seat))

    def replace(self, seat):
        replaced = ok(
            self.call("POST", f"/seats/{seat}/replace", self.app.key, self.rng.choice((HUMAN, BOT)))
        )
        self.ended_tokens += filter(None, [self.game.tokens.pop(seat, None)])
        if "token" in replaced:
            self.game.tokens[seat] = replaced["token"]

    def cover(self, seat):
        self.app.let_pass(0 if self.table.pause else self.rng.choice((0, 3601)))
        self.app.beat()
        self.call("POST", f"/seats/{seat}/cover", self.rng.choice([self.app.key, *self.game.tokens.values()]))

    def all_go(self, _):
        for seat in self.game.tokens:
            self.call("POST", f"/seats/{seat}/cover", self.app.key)

    def come_back(self, seat):
        """Within the grace, they find the hand as it was, although a worker has looked in meanwhile."""
        table = self.table
        if seat in self.game.tokens and table.game:
            if table.pause:
                self.app.let_pass(600)
                self.app.attend(self.game)
                self.seen["return to a pause"] += 1
            view = ok(self.call("PUT", "/autopilot", self.game.tokens[seat], {"enabled": False}))
            hand = [] if table.is_watching(seat) else list(table.game.hand.held[seat])
            assert (self.table.game, view["hand"]) == (table.game, hand)
            assert "paused_until" not in view or table.is_watching(seat)

    def move(self, _):
        """The release took any legal move on its turn, by hand or on autopilot, at the current version."""
        if (
            (turn := self.table.turn)
            and turn.seat in self.game.tokens
            and not self.table.is_watching(turn.seat)
        ):
            view = ok(self.call("GET", "/view", token := self.game.tokens[turn.seat]))
            body = simple_move(view) | {"expected_version": view["version"]}
            ok(self.call("POST", CALLS[view["action"]], token, body))

    def wait(self, _):
        if self.table.turn:
            self.app.run_out(self.game)


@pytest.fixture(scope="module")
def app(shared_redis, shared_clock, patient_store):
    """All the histories' time adds up, so no game may expire."""
    with App(shared_redis.url, clock=shared_clock, keep_game_seconds=0, keep_lobby_seconds=0) as app:
        yield app


@pytest.fixture(scope="module")
def histories(app):
    played = [History(app, seed) for seed in SEEDS]
    for history in played:
        for _ in range(STEPS):
            if history.table.finished is None:
                history.step()
    return played


def test_the_histories_reach_each_situation(histories):
    seen = sum((history.seen + Counter(history.game.happenings()) for history in histories), Counter())
    for situation in ("late join", "return to a pause", "turn_timed_out", "player_left", "player_removed"):
        assert seen[situation] >= 3, situation


def test_every_dealt_game_with_a_clock_ends_with_nobody_there_and_its_record_verifies(app, histories):
    dealt = [history for history in histories if history.table.game]
    assert len(dealt) > len(SEEDS) // 2
    for history in dealt:
        # A hand has 56 moves, and the end of a pause is one more step.
        for _ in range(57):
            history.wait(None)
        assert history.table.status == "finished"
        assert audit(read_record(history.game.get("/record", app.key).content)) == []
