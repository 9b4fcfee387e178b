"""The example backend's duplicate event, from sign-up to standings, on two replicas."""

import os
import signal
from contextlib import ExitStack
from uuid import uuid4

import httpx
import pytest

from spades.cli.verify import read_record
from spades.table.records.audit import audit
from tests.clients.example_backend import KEY, PASSWORD, start_backend, with_generated_client
from tests.support.client import CALLS, Client, Game, ok, refused, simple_move
from tests.support.processes import RedisServer, Spades, eventually, free_port
from tests.support.receiver import SECRET

pytestmark = pytest.mark.slow

PAIRS = [(f"{name}1", f"{name}2") for name in "abcdefgh"]
NO_SHOW = "b2"


class Event:
    def __init__(self, backend, worker, replicas):
        self.backend, self.worker, self.replicas = backend, worker, replicas

    def direct(self, path, method="POST", status=303, **form):
        form, auth = form | {"click": form.get("click", uuid4().hex)}, ("director", PASSWORD)
        answer = self.backend.http.request(method, f"/events/cup{path}", data=form, auth=auth)
        assert answer.status_code == status, answer.text
        return answer

    def shown(self):
        return ok(self.backend.get("/events/cup"))

    def start_round(self, board, absent=None):
        """The worker is stopped meanwhile, so that no slow machine makes a no-show of anyone else."""
        os.killpg(self.worker.popen.pid, signal.SIGSTOP)
        for _ in range(2):
            self.direct(f"/director/rounds/{board}")
        games, http = {}, self.replicas[0]
        for player in (player for pair in PAIRS for player in pair if player != absent):
            seated = ok(self.backend.post("/events/cup/seat", player))
            game = games.setdefault(
                seated["game_id"], Game(http, {"game": {"id": seated["game_id"]}, "players": []})
            )
            game.tokens[game.view(seated["token"])["seat"]] = seated["token"]
        os.killpg(self.worker.popen.pid, signal.SIGCONT)
        return list(games.values())

    def play(self, game, most_moves=56):
        """As an app does, it tries the other replica with the same key if one gives no answer."""
        for _ in range(most_moves):
            if (seat := ok(game.get("", KEY)).get("turn")) is None:
                return
            view, key = game.view(seat), uuid4().hex
            # Each pair bids in its own way, so that the tables' scores differ.
            move = (
                {"bid": 1 + ord(view["seats"][seat]["name"][0]) % 4}
                if view["action"] == "bid"
                else simple_move(view)
            )
            for replica in reversed(self.replicas):
                try:
                    ok(replica.post(game.path + CALLS[view["action"]], move, game.tokens[seat], key=key))
                    break
                except httpx.TransportError:
                    self.replicas.remove(replica)


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        redis, port = stack.enter_context(RedisServer(tmp_path / "redis")), free_port()
        settings = {"redis_url": redis.url, "api_keys": f"studio:{KEY}", "webhook_types": "game_finished"}
        settings |= {"webhook_url": f"http://127.0.0.1:{port}/webhooks", "webhook_secret": SECRET}
        *apis, worker = (
            stack.enter_context(Spades(command, tmp_path / str(number), **settings))
            for number, command in enumerate(("api", "api", "worker"))
        )
        folder, options = with_generated_client(tmp_path), {"SECONDS_TO_SIT": "0", "TURN_SECONDS": "3600"}
        backend = stack.enter_context(start_backend(folder, apis[0].url, port, **options))
        replicas = [stack.enter_context(Client(api.ready().url)) for api in apis]
        yield Event(backend.ready(), worker, replicas), apis[1]


def match_points(tables, team):
    """Worked out apart from the backend, from one board's final tables."""
    lost = [
        table["result"]["reason"] == "forfeit" and "AB"[team] not in table["result"]["winners"]
        for table in tables
    ]
    scores = [table["teams"][team]["score"] if "last_hand" in table else None for table in tables]
    for ours, table in enumerate(tables):
        others = [each for each in range(len(tables)) if each != ours and not lost[ours]]
        known = [each for each in others if not lost[each] and None not in (scores[each], scores[ours])]
        wins = sum(lost[each] for each in others) + sum(scores[ours] > scores[each] for each in known)
        losses = sum(scores[ours] < scores[each] for each in known)
        yield table["seats"][team]["external_id"], wins + (len(others) - wins - losses) / 2


def test_eight_pairs_play_eight_boards_through_a_kill_a_pause_an_adjustment_and_a_no_show(site):
    event, second_replica = site
    assert event.backend.http.put("/events/cup").status_code == 401
    event.direct("", "PUT", 200)
    for pair in PAIRS:
        answers = [
            event.backend.post(f"/events/cup/pairs?partner={other}", one) for one, other in (pair, pair[::-1])
        ]
        assert [ok(answer)["is_in"] for answer in answers] == [False, True]
    promised, expected, opponents = [board["seed_hash"] for board in event.shown()["boards"]], {}, []

    for board in range(1, 9):
        first, *others = games = event.start_round(board, NO_SHOW if board == 5 else None)
        event.direct(f"/director/rounds/{board + 1}", status=409)
        if board == 2:
            event.play(first, 10)
            second_replica.kill()
        if board == 3:
            event.direct("/director/pause")
            refused(first.post("/bids", {"bid": 3}), 409, "paused")
            assert event.direct("/director", "GET", 200).text.count("<td>paused") == 4
            event.direct("/director/add-time")
            event.direct("/director/resume")
        if board == 4:
            for _ in range(2):
                event.direct(f"/director/tables/{first.id}/adjust", team="A", points=-500, click="one click")
        event.play(first)
        if board == 1:
            refused(first.get("/hands/1"), 403, "forbidden")
            assert (first.table().get("seed"), event.shown()["boards"][0]["seed"]) == (None, None)
        for game in others:
            event.play(game)

        eventually(lambda board=board: event.shown()["boards"][board - 1]["seed"])
        for game in games:
            record = read_record(game.get("/record", next(iter(game.tokens))).content)
            assert (audit(record), record.seed_hash) == ([], promised[board - 1])
            assert len(record.adjustments or ()) == (board == 4 and game is first)
        tables = [ok(game.get("", KEY)) for game in games]
        assert sum(table["result"]["reason"] == "forfeit" for table in tables) == (board == 5)
        opponents.append(tables[0]["seats"][1]["external_id"])
        for player, points in (*match_points(tables, 0), *match_points(tables, 1)):
            expected[player] = expected.get(player, 0) + points

    assert (len(event.replicas), opponents) == (1, ["b1", "h1", "f1", "d1"] * 2)
    standings = event.shown()["standings"]
    assert {row["pair"][0]: row["match_points"] for rows in standings.values() for row in rows} == expected
    assert [sum(row["match_points"] for row in rows) for rows in standings.values()] == [48, 48]
