from concurrent.futures import ThreadPoolExecutor

import pytest

from spades.live import feeds, subscription
from spades.store.channels import Channels
from tests.support.client import ok, wrong_fields
from tests.support.processes import eventually


@pytest.fixture
def waiting(app):
    """Starts a long poll, and gives its future once it is really held."""
    with ThreadPoolExecutor() as pool:

        def start(game, tail, seat=0):
            future = pool.submit(game.get, tail, seat)
            eventually(lambda: game.id in app.feeds.by_game)
            return future

        yield start


def test_a_wait_holds_until_it_is_your_turn(app, waiting):
    game = app.create()
    view = waiting(game, "/view?wait=30", 2)
    game.step()
    game.step()
    assert (ok(view.result())["turn"], view.result().json()["version"]) == (2, 4)


def test_a_wait_ends_with_the_game_and_with_after_goes_on_until_the_rematch(app, waiting):
    game = app.create()
    view = waiting(game, "/view?wait=30", 1)
    version = game.resign()["version"]
    assert ok(view.result())["status"] == "finished"
    view = waiting(game, f"/view?wait=30&after={version}", 1)
    rematch = ok(game.post("/rematch"), 201)
    assert ok(view.result())["rematch_id"] == rematch["game"]["id"]


def test_a_wait_for_events_is_woken_from_another_process(app, make_app, waiting):
    game = app.create()
    page = waiting(game, "/events?after=2&wait=30", game.spectator)
    ok(make_app().post(game.path + "/bids", {"bid": 3}, game.tokens[0]))
    assert [(event["version"], event["bid"]) for event in ok(page.result())["events"]] == [(3, 3)]


def test_a_wait_whose_time_is_up_answers_200_all_the_same(app):
    assert ok(app.create().get("/events?after=2&wait=1")) == {"events": [], "version": 2, "has_more": False}


def test_a_wait_ends_with_its_token_or_its_game(app, waiting):
    game = app.create()
    view = waiting(game, "/view?wait=30", 1)
    ok(game.post("/seats/1/token", seat=1))
    assert view.result().status_code == 401
    view = waiting(game, "/view?wait=30", 2)
    ok(app.call("DELETE", game.path, token=game.host), 204)
    assert view.result().status_code == 404


def test_a_cursor_ahead_of_the_game_gets_the_current_state_and_is_not_held(app, monkeypatch):
    game = app.create()
    with app.stream(game.path + "/stream", game.tokens[0], last_event_id=99) as updates:
        first = next(updates)
        game.step()
        assert (first["id"], first["events"], next(updates)["events"][0]["version"]) == (2, [], 3)
    monkeypatch.delattr(subscription.Subscription, "until")
    assert ok(game.get("/view?after=99&wait=30"))["version"] == 3
    assert ok(game.get("/events?after=99&wait=30")) == {"events": [], "version": 3, "has_more": False}


def test_a_stream_begins_with_the_state_ends_with_the_game_and_then_answers_204(app):
    game = app.create()
    with (
        app.stream(game.path + "/stream", game.tokens[1]) as mine,
        app.stream(game.path + "/stream", game.spectator) as public,
    ):
        assert next(mine) == {"id": 2, "events": [], "view": game.view(1)}
        assert next(public) == {"id": 2, "events": [], "table": game.table()}
        game.step()
        assert next(mine) == {"id": 3, "events": game.events()[2:], "view": game.view(1)}
        game.resign()
        assert [event for update in public for event in update["events"]] == game.events()[2:]
    ok(game.get("/stream", headers={"Last-Event-ID": "6"}), 204)
    assert wrong_fields(game.get("/stream", headers={"Last-Event-ID": "x"})) == {"Last-Event-ID"}
    assert game.id not in app.feeds.by_game


def test_a_long_way_behind_a_stream_catches_up_in_pieces(app, monkeypatch):
    monkeypatch.setattr(feeds, "EVENTS_PER_READ", 2)
    game = app.create()
    game.resign()
    with app.stream(game.path + "/stream?after=0", game.host) as updates:
        assert [(update["id"], len(update["events"])) for update in updates] == [(2, 2), (4, 2), (5, 1)]


def test_a_heartbeat_is_a_comment_and_finds_a_change_whose_wake_up_was_lost(make_app, monkeypatch):
    monkeypatch.setattr(subscription, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(feeds, "FRESH_SECONDS", 0.01)
    monkeypatch.setattr(Channels, "listen", lambda *_: lambda: None)
    app = make_app()
    game = app.create()
    with app.http.stream(
        "GET", game.path + "/stream", headers={"Authorization": f"Bearer {game.host}"}
    ) as response:
        lines = response.iter_lines()
        assert next(line for line in lines if line.startswith(":")) == ": keep-alive"
        ok(make_app().post(game.path + "/bids", {"bid": 3}, game.tokens[0]))
        assert next(line for line in lines if line.startswith("id")) == "id: 3"
