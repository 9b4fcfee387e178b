"""`spades games`."""

import json
import subprocess

import pytest
from click.testing import CliRunner

from spades.cli import story
from spades.cli.games import games
from spades.store.formats.event_log import EVENT_TYPES
from tests.support.cards import cards_in
from tests.support.client import BOT, HUMAN, OPEN, Client, ok, refused
from tests.support.processes import SPADES, Spades, environment


@pytest.fixture
def app(redis, make_app):
    return make_app(redis.url)


@pytest.fixture
def run(redis, monkeypatch):
    monkeypatch.setattr("spades.monitoring.logs.configure", lambda *_, **__: None)
    return lambda *words: CliRunner().invoke(games, words, env={"SPADES_REDIS_URL": redis.url})


def test_list_finds_any_game_by_status_invite_code_and_idle_time(app, run):
    def found(*words):
        return [table["id"] for table in json.loads(run("list", "--json", *words).stdout)["games"]]

    assert run("list").stdout == "No game matches.\n"
    app.let_pass(-3 * 3600)
    idle = app.create()
    app.let_pass(3 * 3600 - 60)
    lobby = app.create([OPEN] * 4, app.key)
    app.let_pass(60)
    finished = app.create()
    finished.resign()
    assert found() == [finished.id, lobby.id, idle.id]
    assert (
        found("--status", "active")
        == found("--status", "Waiting", "--status", "bidding")
        == [lobby.id, idle.id]
    )
    assert found("--idle", "2h") == found("--invite-code", idle.invite_code.lower()) == [idle.id]
    short = run("list", "--limit", "1")
    assert (finished.id in short.stdout, lobby.id in short.stdout, "--limit" in short.stderr) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("ending", ["none", "resigned"])
def test_show_tells_the_story_and_no_hidden_card(app, run, ending):
    rules = {"blind_nil": "always", "blind_nil_pass": 2}
    game = app.create(
        [HUMAN | {"name": "Zoé", "external_id": "user-17"}, HUMAN, HUMAN, HUMAN], app.key, rules=rules
    )
    while len(played := game.step()["played_cards"]) < 5:
        pass
    seed = game.resign()["seed"] if ending == "resigned" else "seed"
    told, dumped = run("show", game.id.upper()).stdout, run("show", game.id, "--json").stdout
    assert ", partnership, standard rules, " in told
    for line in ("Seat 0: Zoé (human, user-17)", "Seat 0 accepts a blind nil", f"Seat 0 plays {played[0]}"):
        assert line in told
    assert json.loads(dumped)["events"] == game.events()
    for text in (told, dumped):
        assert cards_in(text) == set(played)
        assert f'"{seed}"' not in text


def test_every_event_has_a_sentence():
    assert set(story._SENTENCES) == set(EVENT_TYPES)


def test_abort_and_delete_work_on_an_anonymous_game_and_say_when_they_cannot(app, run):
    game = app.create()
    assert run("abort", game.id).exit_code == 0
    assert game.table()["result"]["reason"] == "aborted"
    assert "over already" in run("abort", game.id).stderr
    assert run("delete", game.id).exit_code == 0
    refused(game.get(""), 404, "not_found")
    for command in ("show", "abort", "delete"):
        assert ((done := run(command, game.id)).exit_code, "no such game" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    "words", ["show nonsense", "list --idle soon", "list --invite-code 12", "list --status asleep"]
)
def test_bad_input_is_named(run, words):
    assert ((done := run(*words.split())).exit_code, "Invalid value for" in done.stderr) == (2, True)


@pytest.mark.slow
def test_it_reaches_the_private_redis_whether_or_not_serve_is_running(tmp_path):
    data_dir = tmp_path / ("so long that the socket is elsewhere " * 3).strip()

    def listing():
        command, env = [*SPADES, "games", "list"], environment(data_dir=data_dir)
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    assert "SPADES_DATA_DIR" in listing().stderr
    with Spades("serve", tmp_path, data_dir=data_dir) as spades, Client(spades.ready().url) as http:
        game = http.create([HUMAN, OPEN, BOT, BOT])
        assert game.id in listing().stdout
        ok(game.get(""))
        spades.stop()
    assert game.id in listing().stdout
