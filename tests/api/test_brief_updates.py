"""What a brief socket is sent. tests/clients/ holds the views that a client makes of it to the service's."""

import json

import pytest

from spades.api.sockets.brief import BriefUpdates
from spades.live.subscription import Update
from spades.table.access import Caller
from tests.support import contract
from tests.support.client import ok


class Follower:
    def __init__(self, app, game, seat):
        self.app, self.game, self.seat = app, game, seat
        self.brief, self.cursor = BriefUpdates(), game.table()["version"]
        assert self.next() is None, "the first update is whole"

    def read(self, most=1000):
        snapshot, _, events = self.app.store.games.load(self.game.id, None, self.cursor, most)
        self.cursor += len(events)
        return Update(snapshot, events, self.seat, self.cursor, None)

    def next(self, update=None):
        caller = Caller("spectator" if self.seat is None else "seat")
        if (text := self.brief.message(update or self.read(), caller)) is None:
            return None
        contract.validator("#/components/schemas/SocketMoves").validate(message := json.loads(text))
        return message


def test_only_the_seat_that_is_to_move_is_told_what_is_legal(app):
    game = app.create()
    followers = [Follower(app, game, seat) for seat in (0, 1, None)]
    game.step()
    mover, next_to_move, spectator = (follower.next() for follower in followers)
    assert mover == spectator
    assert mover.keys() - {"expires_at"} == {"type", "events", "turn", "action", "tricks_needed"}
    assert (mover["events"], mover["turn"], mover["action"]) == (game.events()[-1:], 1, "bid")
    assert next_to_move == mover | {"legal_bids": game.view(1)["legal_bids"]}


def test_every_move_of_a_hand_is_brief_but_its_last(app):
    game = app.create()
    follower = Follower(app, game, 2)
    assert [game.step() and follower.next() is not None for _ in range(56)] == [True] * 55 + [False]


def test_a_bank_that_was_spent_is_sent(app):
    game = app.create(turn_seconds=10, bank_seconds=600)
    follower = Follower(app, game, 1)
    app.beat()
    app.let_pass(60)
    app.beat()
    view = game.step()
    assert view["seats"][0]["bank_ms"] < 600_000
    assert follower.next()["banks"] == [{"seat": 0, "bank_ms": view["seats"][0]["bank_ms"]}]


def test_any_other_event_makes_an_update_whole(app):
    game = app.create()
    follower = Follower(app, game, 1)
    ok(game.autopilot(3, True))
    ok(game.autopilot(3, False))
    game.step()
    assert follower.next() is None


def test_updates_are_whole_until_their_events_have_caught_up_with_the_view(app):
    game = app.create()
    follower = Follower(app, game, 1)
    game.step(), game.step()
    assert [follower.next(follower.read(most=1)) for _ in range(2)] == [None, None]
    game.step()
    assert follower.next()


@pytest.mark.parametrize("moves_before", [0, 5])
def test_an_update_is_whole_if_the_client_has_a_move_that_was_lost(app, moves_before):
    game = app.create()
    for _ in range(moves_before):
        game.step()
    follower = Follower(app, game, 1)
    game.step()
    follower.read()  # as after a failover, the client's table is not the one that the next event follows
    game.step()
    assert follower.next() is None
