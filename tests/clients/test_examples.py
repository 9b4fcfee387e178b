"""The examples, built from the committed spec with the commands of docs/clients.md, and run."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.api.test_released_spec import RELEASED
from tests.clients.lossy_proxy import FAULTS, LossyProxy
from tests.clients.socket_proxy import LOST_ANSWER, LOST_MOVE, SocketProxy
from tests.support.client import Client, ok
from tests.support.processes import ROOT, Spades

KEYS = {"python": "a-key-for-the-python-example", "typescript": "a-key-for-the-typescript-example"}
SOCKET_KEY = "a-key-for-the-socket-example"
# The Python generator formats its output with the ruff that is on PATH.
PATH = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))


def run(folder, command, **variables):
    env = os.environ | {"PATH": PATH, "API_KEY": ""} | variables
    done = subprocess.run(command.split(), cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def build_python(folder):
    options = "--config generator.yaml --meta none --output-path spades_client --fail-on-warning"
    run(folder, f"openapi-python-client generate --path ../../openapi/openapi.json {options}")
    run(folder, "mypy --strict play.py spades_client")
    return "python -W error play.py"


def build_typescript(folder):
    run(folder, "npm ci --prefer-offline --no-audit --ignore-scripts")
    said = run(folder, "npm run --silent generate")
    # It has no flag to fail on a warning. With none, it says its name and what it wrote.
    assert len(said.splitlines()) == 2, said
    run(folder, "npm run --silent build")
    return "npm start --silent --"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    keys = ",".join(f"{name}:{key}" for name, key in (KEYS | {"socket": SOCKET_KEY}).items())
    with Spades("serve", tmp_path_factory.mktemp("serve"), api_keys=keys, allow_anonymous="true") as spades:
        yield spades


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Gives a language's folder and command. It is built once, in a copy, so the checkout stays clean."""

    @cache
    def build(language, spec=ROOT / "openapi" / "openapi.json"):
        root = tmp_path_factory.mktemp(language)
        folder = root / "examples" / language
        generated = shutil.ignore_patterns("spades_client", "spades.d.ts", "node_modules", "dist", ".*_cache")
        shutil.copytree(ROOT / "examples" / language, folder, ignore=generated)
        (root / "openapi").mkdir()
        shutil.copy(spec, root / "openapi" / "openapi.json")
        return folder, {"python": build_python, "typescript": build_typescript}[language](folder)

    return build


@pytest.fixture(scope="module", params=KEYS)
def example(request, service, built):
    """Its API key, and a function that runs it."""
    folder, command = built(request.param)
    service.ready()
    return KEYS[request.param], lambda url, key="": run(folder, f"{command} {url}", API_KEY=key)


@pytest.fixture(scope="module")
def play_by_socket(service, built):
    folder, _ = built("typescript")
    service.ready()
    return lambda url, key="": run(folder, f"npm run --silent socket -- {url}", API_KEY=key)


def whole_log(http, game_id, key):
    events = []
    while page := ok(http.get(f"/v1/games/{game_id}/events?after={len(events)}", key))["events"]:
        events += page
    return events


def test_an_example_plays_one_whole_game_although_answers_get_lost(example, service):
    key, play = example
    with LossyProxy(service.url) as proxy, Client(service.url) as http:
        said = play(proxy.url, key)
        (game,) = ok(http.get("/v1/games", key))["games"]

    assert proxy.seen == {"faults": len(FAULTS), "replays": len(FAULTS)}
    assert game["result"]["players"][0]["bot_moves"] == 0
    winners, (a, b) = " and ".join(game["result"]["winners"]), game["teams"]
    assert said == f"Game {game['id']} won by {winners}: A {a['score']}, B {b['score']}\n"


def test_an_example_needs_no_api_key_where_anyone_may_create_a_game(example, service):
    _, play = example
    assert " won by " in play(service.url)


def test_an_example_stops_with_the_reason_when_it_is_refused(example, service):
    _, play = example
    with pytest.raises(AssertionError, match="unauthorized: "):
        play(service.url, "not-a-key")


@pytest.mark.slow
@pytest.mark.parametrize("spec", RELEASED, ids=lambda file: file.stem)
def test_a_client_that_was_generated_from_a_release_still_plays_a_whole_game(built, service, spec):
    folder, command = built("python", spec)
    service.ready()
    assert " won by " in run(folder, f"{command} {service.url}")


def test_the_socket_example_plays_one_whole_game_directly(play_by_socket, service):
    assert " won by " in play_by_socket(service.url)


def test_the_socket_example_makes_each_move_once_and_misses_no_event_when_cut_off(play_by_socket, service):
    # All in the first hand, which every game has.
    faults = [LOST_ANSWER, LOST_MOVE, 503, LOST_ANSWER, LOST_ANSWER, 1012, 429, 4503, 4429, LOST_MOVE]
    with SocketProxy(service.url, dict(enumerate(faults)), {2: 502}) as proxy, Client(service.url) as http:
        said = play_by_socket(proxy.url, SOCKET_KEY)
        (game,) = ok(http.get("/v1/games", SOCKET_KEY))["games"]
        log = whole_log(http, game["id"], SOCKET_KEY)

    assert said.startswith(f"Game {game['id']} won by {' and '.join(game['result']['winners'])}: ")
    # The first, the refused handshake, and one for each fault but the two problems.
    assert proxy.connections == 2 + len(faults) - 2
    made = [event for event in log if event["type"] in ("bid_made", "card_played") and event["seat"] == 0]
    assert [(event.get("bid"), event.get("card"), event["by"]) for event in made] == [
        (move.get("bid"), move.get("card"), "player") for move in proxy.moves.values()
    ]
    assert sum("replayed" in message for message in proxy.delivered) == faults.count(LOST_ANSWER)
    first, *updates = (message for message in proxy.delivered if message.get("type") == "update")
    versions = [event["version"] for update in updates for event in update["events"]]
    assert versions == list(range(first["view"]["version"] + 1, game["version"] + 1))


@pytest.mark.parametrize(
    ("faults", "handshakes", "reason"),
    [
        ({1: 4401}, {}, "closed with 4401"),
        ({1: 4404}, {}, "closed with 4404"),
        ({1: 1000}, {}, "closed with 1000"),
        ({1: 409}, {}, "status_409: From the proxy"),
        ({}, {0: 404}, "answered 404"),
    ],
)
def test_the_socket_example_stops_at_what_is_final(play_by_socket, service, faults, handshakes, reason):
    with SocketProxy(service.url, faults, handshakes) as proxy, pytest.raises(AssertionError, match=reason):
        play_by_socket(proxy.url)
    assert proxy.connections == 1


def test_the_lock_file_ties_nobody_to_one_registry():
    lock = json.loads((ROOT / "examples" / "typescript" / "package-lock.json").read_text())
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []
