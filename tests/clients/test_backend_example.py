"""examples/backend, beside a real service. The test carries the webhooks, so that it can shuffle them."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import psutil
import pytest

from tests.clients.example_backend import (
    KEY,
    Backend,
    copy_of_the_example,
    people,
    start_backend,
    with_generated_client,
)
from tests.clients.running import run
from tests.support.client import BOT, Client, Game, ok, person
from tests.support.processes import (
    PATIENCE_SECONDS,
    ROOT,
    SPADES,
    Spades,
    eventually,
    free_port,
)
from tests.support.receiver import SECRET, Receiver

pytestmark = pytest.mark.slow

ONE_HAND = {"max_hands": 1}
SUITS = {"hands": [{"cards": [rank + suit for rank in "AKQJT98765432"]} for suit in "SHCD"]}
NO_GAMES = {"games": 0, "wins": 0, "nils_bid": 0, "nils_made": 0, "rating": None}


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    settings = {"api_keys": f"studio:{KEY}", "webhook_url": receiver.url, "webhook_secret": SECRET}
    with Spades("serve", tmp_path_factory.mktemp("serve"), **settings) as spades:
        yield spades


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_generated_client(tmp_path_factory.mktemp("backend"))


@pytest.fixture(scope="module")
def backend(folder, server):
    with start_backend(folder, server.url) as backend:
        server.ready()
        yield backend.ready()


@pytest.fixture
def ending_of(receiver):
    def wait_for(game):
        return eventually(lambda: [each for each in receiver.of(game.id) if each["type"] == "game_finished"])[
            0
        ]

    return wait_for


@pytest.fixture
def report(backend, receiver, ending_of):
    """Waits for a game's end, and delivers its webhooks twice: the newest first, and then in order."""

    def deliver_all(game):
        ending_of(game)
        messages = receiver.of(game.id)
        for message in messages[::-1] + messages:
            ok(backend.deliver(message), 204)

    return deliver_all


def seated(http, *answers):
    """The game that the backend has put these people in."""
    (game_id,) = {answer["game_id"] for answer in answers}
    views = [ok(http.get(f"/v1/games/{game_id}/view", answer["token"])) for answer in answers]
    players = [answer | {"seat": view["seat"]} for answer, view in zip(answers, views, strict=True)]
    return Game(http, {"game": {"id": game_id}, "players": players})


def matched(backend, http, players):
    """Partners are drawn by lot, so this sorts the `players` by seat."""
    game = seated(http, *(ok(backend.post("/ranked", player)) for player in players))
    players[:] = [seat["external_id"] for seat in game.table()["seats"] if seat["kind"] == "human"]
    return game


def play_alone(game):
    while game.own_turn()["status"] != "finished":
        game.step()


def skills(backend):
    with closing(sqlite3.connect(backend.folder / "test.sqlite")) as database:
        return {
            player: (mu, games)
            for player, mu, games in database.execute("SELECT player, mu, games FROM ratings")
        }


def test_it_type_checks_against_the_generated_client(folder):
    run(folder, "mypy --strict app.py")


def test_a_ranked_game_is_rated_once_and_pushes_nothing_after_its_end(backend, http, report):
    players = people()
    game = matched(backend, http, players)
    for _ in range(8):
        game.step()
    game.resign()
    report(game)

    board = [row for row in ok(backend.get("/leaderboard")) if row["player"] in players]
    assert [(row["player"], row["games"]) for row in board] == [
        (player, 1) for player in sorted(players[1::2]) + sorted(players[::2])
    ]
    assert board[1]["rating"] > 0 > board[2]["rating"]
    assert backend.statistics(players[1]) == NO_GAMES | {"games": 1, "wins": 1, "rating": board[0]["rating"]}
    assert backend.pushes(game) == []


def test_a_game_is_rated_once_when_its_webhook_comes_many_times_at_once(backend, http, ending_of):
    players = people()
    game = matched(backend, http, players)
    game.resign()
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(backend.deliver, [ending_of(game)] * 6))
    assert {answer.status_code for answer in answers} == {204}
    assert [skills(backend)[player][1] for player in players] == [1] * 4


def test_winners_and_losers_end_up_in_different_bands(backend, http, report):
    players = people()
    for _ in range(2):
        game = http.create([person(player) for player in players], KEY)
        game.resign()
        report(game)
    a, b, c, d = (ok(backend.post("/ranked", player))["game_id"] for player in players)
    assert a == c != b == d


def test_a_retry_gets_the_same_seat_and_two_players_may_use_one_key(backend, http):
    players = people()
    first = [ok(backend.post("/ranked", player, key="one key")) for player in players]
    assert seated(http, *first).table()["status"] == "bidding"
    assert [ok(backend.post("/ranked", player, key="one key")) for player in players] == first


@pytest.mark.parametrize("kind", ["aborted", "preset deals", "preset start", "one person in two seats"])
def test_an_unfair_game_is_archived_but_not_rated(backend, http, report, kind):
    players = people()
    if kind == "one person in two seats":
        players[2] = players[0]
    options = {"preset deals": {"deals": [SUITS]}, "preset start": {"start": {"scores": [0, 400]}}}
    game = http.create([person(player) for player in players], KEY, **options.get(kind, {}))
    ok(game.post("/abort", seat=KEY)) if kind == "aborted" else game.resign()
    report(game)
    assert not skills(backend).keys() & players
    assert backend.statistics(players[1])["games"] == (kind != "aborted")


def test_a_game_that_bots_filled_is_not_rated(backend, folder, server, http, report):
    (player,) = people(1)
    with start_backend(folder, server.url, BOTS_AFTER_SECONDS="0") as impatient:
        game = matched(impatient.ready(), http, [player])
    game.own_turn()
    game.resign()
    report(game)
    assert backend.statistics(player) == NO_GAMES | {"games": 1}


def test_walking_away_earns_no_win_and_spares_no_loss(backend, http, report):
    players = people()
    game = matched(backend, http, players)
    for seat in (1, 2):
        assert game.post("/leave", seat=seat).is_success
        del game.tokens[seat]
    game.resign()
    report(game)
    loser, winner_who_left, loser_who_left, winner = (skills(backend)[player][0] for player in players)
    assert loser == loser_who_left < winner_who_left == 25 < winner
    assert backend.statistics(players[1])["wins"] == 0


def test_someone_who_left_the_lobby_is_not_rated_and_the_rest_are(backend, http, report):
    gone, *players = people(5)
    assert matched(backend, http, [gone]).post("/leave").is_success
    game = matched(backend, http, players)
    game.resign()
    report(game)
    assert skills(backend).keys() & {gone, *players} == set(players)


def test_the_inbox_and_one_push_say_whose_turn_it_is(backend, http, receiver):
    players = people()
    game = matched(backend, http, players)
    game.step()
    older, newer = eventually(lambda: len(receiver.of(game.id)) >= 2 and receiver.of(game.id)[:2])
    for message in (newer | {"type": "autopilot_changed"}, newer, older, newer, older):
        ok(backend.deliver(message), 204)
    assert backend.pushes(game) == [players[1]]

    slow = http.create([BOT, person(players[0]), person(players[1]), BOT], KEY)
    slow.own_turn(1)
    ok(game.post("/abort", seat=KEY))
    assert ok(backend.get("/inbox", players[0]))["games"] == [{"game_id": slow.id, "action": "bid"}]
    assert ok(backend.get("/inbox", players[1]))["games"] == []
    assert ok(backend.get(f"/games/{slow.id}/token", players[1]))["token"] == slow.tokens[2]
    ok(backend.get(f"/games/{slow.id}/token", players[2]), 404)


def test_the_daily_challenge_has_shared_deals_and_one_try(backend, http, report):
    eventually(lambda: f"{datetime.now(UTC):%H:%M}" < "23:58", 180)  # so that all play on one day
    players = keen, copycat, quitter, leaver = people()
    games = {player: seated(http, ok(backend.post("/daily", player))) for player in players}
    day = games[keen].table()["metadata"]["daily"]
    assert len({tuple(game.view()["hand"]) for game in games.values()}) == 1
    play_alone(games[keen])
    play_alone(games[copycat])
    while games[quitter].own_turn()["hand_number"] == 1:
        games[quitter].step()
    games[quitter].resign()
    assert games[leaver].post("/leave").is_success
    for game in games.values():
        report(game)

    ours, theirs = games[keen].table()["teams"]
    assert ok(backend.get(f"/daily/{day}")) == [
        {"player": player, "margin": ours["score"] - theirs["score"]} for player in sorted([keen, copycat])
    ]
    for player, game in games.items():
        assert ok(backend.post("/daily", player))["game_id"] == game.id
        ok(backend.get(f"/games/{game.id}/record", player), 403)
    ok(games[quitter].get("/record"), 403)
    assert not skills(backend).keys() & players


def test_the_archive_outlives_the_game_and_gives_statistics(backend, http, report, tmp_path):
    players = people()
    game = http.create([person(player) for player in players], KEY, rules=ONE_HAND, deals=[SUITS])
    for seat, bid in enumerate((0, 0, 3, 3)):
        ok(game.post("/bids", {"bid": bid}, seat))
    game.play_out()  # seat 0 holds every spade
    report(game)
    ok(http.call("DELETE", game.path, token=KEY), 204)

    nils = [(each["nils_bid"], each["nils_made"]) for each in map(backend.statistics, players)]
    assert nils == [(1, 0), (1, 1), (0, 0), (0, 0)]
    ok(backend.get(f"/games/{game.id}/record", "a-stranger"), 404)
    (tmp_path / "record.json").write_bytes(backend.get(f"/games/{game.id}/record", players[0]).content)
    subprocess.run([*SPADES, "verify", tmp_path / "record.json"], check=True, capture_output=True)


def test_a_game_that_is_gone_before_its_webhook_comes_is_still_rated(backend, http, report):
    players = people()
    game = matched(backend, http, players)
    game.resign()
    ok(http.call("DELETE", game.path, token=KEY), 204)
    report(game)
    assert skills(backend).keys() >= set(players)
    ok(backend.get(f"/games/{game.id}/record", players[0]), 404)


def test_a_webhook_that_cannot_be_dealt_with_is_refused_and_counts_when_it_comes_again(
    backend, folder, server, http, ending_of
):
    players = people()
    game = matched(backend, http, players)
    game.resign()
    ending = ending_of(game)
    ok(backend.deliver(ending, secret="whsec_c29tZSBvdGhlciBzZWNyZXQ="), 401)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        nobody = f"http://127.0.0.1:{silent.getsockname()[1]}"
        for url, key in ((server.url, "not-the-key"), (nobody, KEY)):
            with start_backend(folder, url, API_KEY=key) as cut_off:
                ok(cut_off.ready().deliver(ending), 503)
                ok(cut_off.post("/ranked", players[0]), 503)
    assert backend.statistics(players[0]) == NO_GAMES
    ok(backend.deliver(ending), 204)
    assert skills(backend)[players[0]][1] == 1


def test_bad_requests_get_a_reason(backend):
    assert "X-Player" in ok(backend.post("/ranked", ""), 401)["detail"]
    assert ok(backend.get("/inbox?cursor=nonsense", "zoe"), 422)["errors"][0]["field"] == "cursor"
    ok(backend.get("/games/no-such-game/token", "zoe"), 404)
    ok(backend.http.post("/webhooks", content=b"{"), 401)


def test_the_walk_through_of_the_guide_works_as_written_and_ctrl_c_stops_everything(tmp_path):
    port, service_port = free_port(), free_port()
    guide = (ROOT / "docs" / "backends.md").read_text()
    commands = re.search(r"```sh\n(backend=.*?)```", guide, re.DOTALL)[1]
    commands = commands.replace(":8100", f":{port}").replace(":8101", f":{service_port}")
    with Backend(copy_of_the_example(tmp_path), ["./start", port, service_port], port) as backend:
        eventually(lambda: "Spades is ready" in backend.ready().output)
        said = subprocess.check_output(["bash", "-euo", "pipefail", "-c", commands], cwd=tmp_path, text=True)
        assert '"action":"bid"' in said
        board = eventually(lambda: ok(backend.get("/leaderboard")))
        assert {row["player"] for row in board} == {"ana", "ben", "cy", "di"}
        assert board[0]["rating"] == board[1]["rating"] > board[2]["rating"] == board[3]["rating"]
        guide = (ROOT / "docs" / "tournaments.md").read_text()
        commands = re.search(r"```sh\n(backend=.*?)```", guide, re.DOTALL)[1].replace(":8100", f":{port}")
        said = subprocess.check_output(["bash", "-euo", "pipefail", "-c", commands], cwd=tmp_path, text=True)
        assert len(json.loads(said.splitlines()[-1])["pairs"]) == 4
        ok(backend.post("/daily", "zoe"))
        eventually(lambda: "push to zoe" in backend.output)

        family = backend.family()
        os.killpg(backend.popen.pid, signal.SIGINT)
        backend.popen.wait(PATIENCE_SECONDS)
        assert psutil.wait_procs(family, PATIENCE_SECONDS)[1] == []


def test_two_friends_who_ask_for_each_other_sit_as_partners_and_strangers_fill_the_table(backend, server):
    ana, ben, cy, di = people()
    asking = ((ana, f"?friend={ben}"), (cy, ""), (di, ""), (ben, f"?friend={ana}"))
    (game_id,) = {ok(backend.post(f"/casual{query}", player))["game_id"] for player, query in asking}
    with Client(server.url) as http:
        table = ok(http.get(f"/v1/games/{game_id}", KEY))
    assert [seat["external_id"] for seat in table["seats"]] == [ana, cy, ben, di]
    assert table["late_join"]
