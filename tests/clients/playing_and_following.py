"""What the Kotlin and C# examples must both do. Each has a `play` and a `follow` command."""

import os
import subprocess

import pytest

from tests.clients.lossy_proxy import WITH_SILENCE, LossyProxy
from tests.clients.socket_proxy import BROKEN, SILENT, SocketProxy
from tests.support.app import unique
from tests.support.client import Client, ok
from tests.support.processes import PATIENCE_SECONDS, Process, Spades, eventually


def finished(command, **variables):
    env = os.environ | variables
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


class PlaysAndFollows:
    """A subclass gives the fixtures `play` and `follow`, each the words of a command."""

    def test_it_plays_one_whole_game_although_answers_get_lost(self, play, tmp_path):
        key = unique()
        with (
            Spades("serve", tmp_path, api_keys=f"example:{key}") as server,
            LossyProxy(server.ready().url, WITH_SILENCE) as proxy,
            Client(server.url) as http,
        ):
            done = finished([*play, proxy.url], API_KEY=key)
            (game,) = ok(http.get("/v1/games", key))["games"]

        assert done.returncode == 0, done.stderr
        # One fault falls on the wrong card, and a refusal is decided again, not replayed.
        assert proxy.seen == {"faults": len(WITH_SILENCE), "replays": len(WITH_SILENCE) - 1}
        assert game["result"]["players"][0]["bot_moves"] == 0
        refusal, ending = done.stdout.splitlines()
        assert refusal.startswith("card_not_in_hand: ")
        winners, (a, b) = " and ".join(game["result"]["winners"]), game["teams"]
        assert ending == f"Game {game['id']} won by {winners}: A {a['score']}, B {b['score']}"

    def test_it_stops_with_the_reason_when_it_is_refused(self, play, follow, server, http):
        for done in (
            finished([*play, server.url], API_KEY="not-a-key"),
            finished([*follow, http.create().id, server.url], TOKEN="not-a-token"),
        ):
            assert (done.returncode, done.stderr.partition(": ")[0]) == (1, "unauthorized")

    @pytest.mark.parametrize("follower", ["a player", "a spectator", "anyone"])
    def test_it_follows_a_table_and_misses_no_event_when_cut_off(
        self, follow, server, http, tmp_path, follower
    ):
        game = http.create(rules={"max_hands": 1}, visibility="public")
        token = {"a player": game.tokens[1], "a spectator": game.spectator, "anyone": ""}[follower]
        cuts = {2: BROKEN, 5: 1012, 7: SILENT, 9: 4503, 10: BROKEN}
        with (
            SocketProxy(server.url, {}, handshakes={1: 502, 3: 404}, cuts=cuts) as proxy,
            Process([*follow, game.id, proxy.url], tmp_path, os.environ | {"TOKEN": token}) as program,
        ):
            # Move by move, so that there are more updates than the last cut needs.
            for _ in range(max(cuts) + 1):
                version = game.step()["version"]
                eventually(lambda version=version: f"\n{version} " in program.output)
            game.play_out()
            assert program.popen.wait(PATIENCE_SECONDS) == 0

        assert proxy.connections >= 3 + len(cuts)  # More if a pong was late.
        fields = ("version", "type", "seat", "bid", "card")
        log = [" ".join(str(event[field]) for field in fields if field in event) for event in game.events()]
        assert program.output.splitlines() == log
