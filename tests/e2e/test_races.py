"""Many requests at the same moment, through two replicas."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from tests.support.app import unique
from tests.support.client import BOT, HUMAN, OPEN, ok
from tests.support.processes import eventually


def at_once(fleet, count, request):
    """`request(client, number)`, that many times, on the two replicas in turn."""
    gate = threading.Barrier(count)

    def send(number):
        gate.wait()
        return request((fleet.one, fleet.other)[number % 2], number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(send, range(count)))


def test_two_replicas_serve_one_game_in_turns(fleet):
    game = fleet.one.create(rules={"max_hands": 1})
    for move in range(56):
        game.client = (fleet.other, fleet.one)[move % 2]
        view = game.step()
    assert view["status"] == "finished"
    assert len(game.events()) == view["version"] == 2 + 56 + 13 + 2


def test_racing_moves_give_one_winner(fleet):
    game = fleet.one.create()
    answers = at_once(fleet, 12, lambda http, n: http.post(game.path + "/bids", {"bid": n}, game.tokens[0]))
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 11}
    assert [event["bid"] for event in game.events()[2:]] == [
        n for n, answer in enumerate(answers) if answer.is_success
    ]


def test_racing_repeats_are_applied_once_and_all_succeed(fleet):
    game = fleet.one.create()
    answers = at_once(
        fleet, 12, lambda http, _: http.post(game.path + "/bids", {"bid": 3}, game.tokens[0], key="k")
    )
    assert {ok(answer)["version"] for answer in answers} == {3}
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 11


def test_eight_joins_for_three_seats_seat_exactly_three(fleet):
    game = fleet.one.create([HUMAN, OPEN, OPEN, OPEN])
    answers = at_once(
        fleet, 8, lambda http, _: http.post("/v1/join", {"invite_code": game.invite_code}, key=unique())
    )
    assert Counter(answer.json().get("seat") or answer.json()["code"] for answer in answers) == {
        1: 1,
        2: 1,
        3: 1,
        "table_full": 5,
    }


def test_forty_quick_matches_each_sent_twice_seat_everyone_once(fleet):
    keys = [unique() for _ in range(40)]

    def match(http, number):
        joined = ok(http.post("/v1/quick-match", {"name": str(number // 2)}, key=keys[number // 2]), 201)
        return joined["game"]["id"], joined["seat"], joined["token"]

    seats = at_once(fleet, 80, match)
    assert seats[::2] == seats[1::2]
    assert match(fleet.one, 0) == seats[0]
    assert list(Counter(game_id for game_id, _, _ in set(seats)).values()) == [4] * 10
    for number, (game_id, seat, token) in enumerate(seats[::2]):
        assert ok(fleet.one.get(f"/v1/games/{game_id}", token))["seats"][seat]["name"] == str(number)


def test_four_asking_for_a_rematch_at_once_make_one_game(fleet):
    game = fleet.one.create()
    game.resign()
    answers = at_once(
        fleet, 4, lambda http, seat: ok(http.post(game.path + "/rematch", None, game.tokens[seat]), 201)
    )
    assert {answer["game"]["id"] for answer in answers} == {game.table()["rematch_id"]}
    assert Counter(answer["game"]["status"] for answer in answers) == {"waiting": 3, "bidding": 1}


def test_a_move_racing_its_deadline_is_applied_once(fleet):
    def race(http, seconds_late):
        game = http.create([BOT, HUMAN, HUMAN, HUMAN], turn_seconds=1, rules={"max_hands": 1})
        began = datetime.fromisoformat(eventually(lambda: game.events()[2:])[0]["at"])
        waited = datetime.fromisoformat(game.table()["server_time"]) - began
        time.sleep(max(1 - waited.total_seconds() + seconds_late, 0))
        status = game.post("/bids", {"bid": 13}, 1).status_code
        mine = [(each["type"], each.get("bid") == 13) for each in game.events() if each.get("seat") == 1]
        ok(http.call("DELETE", game.path, token=game.host), 204)
        return status, mine[: [kind for kind, _ in mine].index("bid_made") + 1]

    events = {200: [("bid_made", True)], 409: [("turn_timed_out", False), ("bid_made", False)]}
    seen, steps = set(), itertools.count(0.04, 0.04)

    def has_seen_both_outcomes():
        """A time-out is up to half a second late. Each round spreads its moves more widely around that."""
        step = next(steps)
        for status, mine in at_once(fleet, 20, lambda http, number: race(http, (number - 4) * step)):
            assert mine == events[status]
            seen.add(status)
        return seen == set(events)

    eventually(has_seen_both_outcomes)
