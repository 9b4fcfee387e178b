"""The examples, built from the committed spec with the commands of docs/clients.md, and run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.lossy_proxy import FAULTS, LossyProxy
from tests.support.client import Client, ok
from tests.support.processes import ROOT, Spades

KEYS = {"python": "a-key-for-the-python-example", "typescript": "a-key-for-the-typescript-example"}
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
    keys = ",".join(f"{name}:{key}" for name, key in KEYS.items())
    with Spades("serve", tmp_path_factory.mktemp("serve"), api_keys=keys, allow_anonymous="true") as spades:
        yield spades


@pytest.fixture(scope="module", params=KEYS)
def example(request, service, tmp_path_factory):
    """Its API key, and a function that runs it. It is built in a copy, so the checkout stays clean."""
    language, root = request.param, tmp_path_factory.mktemp(request.param)
    folder = root / "examples" / language
    generated = shutil.ignore_patterns("spades_client", "spades.d.ts", "node_modules", "dist", ".*_cache")
    shutil.copytree(ROOT / "examples" / language, folder, ignore=generated)
    shutil.copytree(ROOT / "openapi", root / "openapi")
    command = {"python": build_python, "typescript": build_typescript}[language](folder)
    service.ready()
    return KEYS[language], lambda url, key="": run(folder, f"{command} {url}", API_KEY=key)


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


def test_the_lock_file_ties_nobody_to_one_registry():
    lock = json.loads((ROOT / "examples" / "typescript" / "package-lock.json").read_text())
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []
