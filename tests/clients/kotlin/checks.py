"""The Kotlin example. script/example-kotlin compiles it, and then runs these."""

import os
import subprocess

import pytest

from tests.clients.lossy_proxy import WITH_SILENCE, LossyProxy
from tests.clients.socket_proxy import BROKEN, SILENT, SocketProxy
from tests.support.client import Client, ok
from tests.support.processes import PATIENCE_SECONDS, Process, Spades, eventually

KEY = "a-key-for-the-kotlin-example"


def java(program, *arguments, **variables):
    return subprocess.run(
        ["java", program, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    with Spades("serve", folder, api_keys=f"kotlin:{KEY}", allow_anonymous="true") as spades:
        yield spades.ready()


def test_it_plays_one_whole_game_although_answers_get_lost(server):
    with LossyProxy(server.url, WITH_SILENCE) as proxy, Client(server.url) as http:
        done = java("spades.example.PlayKt", proxy.url, API_KEY=KEY)
        (game,) = ok(http.get("/v1/games", KEY))["games"]

    assert done.returncode == 0, done.stderr
    # One fault falls on the wrong card, and a refusal is decided again, not replayed.
    assert proxy.seen == {"faults": len(WITH_SILENCE), "replays": len(WITH_SILENCE) - 1}
    assert game["result"]["players"][0]["bot_moves"] == 0
    refusal, ending = done.stdout.splitlines()
    assert refusal.startswith("card_not_in_hand: ")
    winners, (a, b) = " and ".join(game["result"]["winners"]), game["teams"]
    assert ending == f"Game {game['id']} won by {winners}: A {a['score']}, B {b['score']}"


def test_it_stops_with_the_reason_when_it_is_refused(server, http):
    game = http.create()
    for done in (
        java("spades.example.PlayKt", server.url, API_KEY="not-a-key"),
        java("spades.example.FollowKt", game.id, server.url, TOKEN="not-a-token"),
    ):
        assert (done.returncode, done.stderr.partition(": ")[0]) == (1, "unauthorized")


@pytest.mark.parametrize("follower", ["a player", "a spectator", "anyone"])
def test_it_follows_a_table_and_misses_no_event_when_cut_off(server, http, tmp_path, follower):
    game = http.create(rules={"max_hands": 1}, visibility="public")
    token = {"a player": game.tokens[1], "a spectator": game.spectator, "anyone": ""}[follower]
    cuts = {2: BROKEN, 5: 1012, 7: SILENT, 9: 4503, 10: BROKEN}
    with (
        SocketProxy(server.url, {}, handshakes={1: 502}, cuts=cuts) as proxy,
        Process(
            ["java", "spades.example.FollowKt", game.id, proxy.url], tmp_path, os.environ | {"TOKEN": token}
        ) as java_process,
    ):
        # Move by move, so that there are more updates than the last cut needs.
        for _ in range(max(cuts) + 1):
            version = game.step()["version"]
            eventually(lambda version=version: f"\n{version} " in java_process.output)
        game.play_out()
        assert java_process.popen.wait(PATIENCE_SECONDS) == 0

    assert proxy.connections >= 2 + len(cuts)  # More if a pong was late.
    fields = ("version", "type", "seat", "bid", "card")
    log = [" ".join(str(event[field]) for field in fields if field in event) for event in game.events()]
    assert java_process.output.splitlines() == log


def test_the_generated_client_has_the_quirks_that_the_manual_lists(server, http):
    game = http.create(metadata={"level": 7})
    game.resign()
    done = java("spades.checks.QuirksKt", server.url, game.id, TOKEN=game.tokens[0])
    assert done.stdout.splitlines() == [
        "stream: UnsupportedOperationException",
        "unchanged: ServerException",
        "unchanged, with HTTP info: 304",
        "error body: String",
        "metadata: {level=7.0}",
    ], done.stderr
