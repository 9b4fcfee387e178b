"""The Kotlin example. script/example-kotlin compiles it, and then runs these."""

import pytest

from tests.clients.generated.scenario import check_scenario
from tests.clients.playing_and_following import PlaysAndFollows, finished
from tests.clients.running import run


class TestTheExample(PlaysAndFollows):
    @pytest.fixture
    def play(self):
        return ["java", "spades.example.PlayKt"]

    @pytest.fixture
    def follow(self):
        return ["java", "spades.example.FollowKt"]


def test_the_scenario(server, tmp_path):
    check_scenario(server.url, lambda url: run(tmp_path, "java spades.checks.ScenarioKt", url))


def test_the_generated_client_has_the_quirks_that_the_manual_lists(server, http):
    game = http.create(metadata={"level": 7})
    game.resign()
    done = finished(["java", "spades.checks.QuirksKt", server.url, game.id], TOKEN=game.tokens[0])
    assert done.stdout.splitlines() == [
        "stream: UnsupportedOperationException",
        "unchanged: ServerException",
        "unchanged, with HTTP info: 304",
        "error body: String",
        "metadata: {level=7.0}",
    ], done.stderr
