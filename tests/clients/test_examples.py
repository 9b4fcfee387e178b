"""The examples, built with the commands of docs/clients.md, and run."""

import json
import shutil
from functools import cache

import pytest

from tests.api.test_released_spec import RELEASED
from tests.clients.lossy_proxy import FAULTS, LossyProxy
from tests.clients.running import PACKAGE, run
from tests.support.client import HUMAN, OPEN, Client, ok
from tests.support.processes import ROOT, Spades

pytestmark = pytest.mark.slow

KEYS = {"python": "a-key-for-the-python-example", "typescript": "a-key-for-the-typescript-example"}


def build_python(folder):
    options = "--config generator.yaml --meta none --output-path spades_client --fail-on-warning"
    run(folder, f"openapi-python-client generate --path ../../openapi/openapi.json {options}")
    run(folder, "mypy --strict play.py spades_client")
    return "python -W error play.py"


def build_typescript(folder):
    run(folder, "npm ci --prefer-offline --no-audit --ignore-scripts")
    run(folder, "npm run --silent build")
    return "npm start --silent --"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    keys = ",".join(f"{name}:{key}" for name, key in KEYS.items())
    with Spades("serve", tmp_path_factory.mktemp("serve"), api_keys=keys, allow_anonymous="true") as spades:
        yield spades


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Gives a language's folder and command. It is built once, in a copy, so the checkout stays clean."""

    @cache
    def build(language, spec=ROOT / "openapi" / "openapi.json"):
        root = tmp_path_factory.mktemp(language)
        folder = root / "examples" / language
        generated = shutil.ignore_patterns("spades_client", "node_modules", "dist", ".*_cache")
        shutil.copytree(ROOT / "examples" / language, folder, ignore=generated)
        shutil.copytree(PACKAGE, root / "clients" / "javascript")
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


@pytest.mark.parametrize("spec", RELEASED, ids=lambda file: file.stem)
def test_a_client_that_was_generated_from_a_release_still_plays_a_whole_game(built, service, spec):
    folder, command = built("python", spec)
    service.ready()
    assert " won by " in run(folder, f"{command} {service.url}")


BROWSING = """
import sys
from spades_client import Client
from spades_client.api.games import list_games
from spades_client.api.lobby import quick_match
from spades_client.api.rules import list_presets
from spades_client.models import QuickMatchRequest

client = Client(sys.argv[1])
matched = quick_match.sync(client=client, body=QuickMatchRequest()).game
print(*(table.rules.preset for table in (matched, *list_games.sync(client=client).games)), "|")
print(*(each.name for each in list_presets.sync(client=client).presets))
"""


@pytest.mark.parametrize("spec", RELEASED, ids=lambda file: file.stem)
def test_a_client_of_a_release_meets_no_table_that_it_cannot_play(built, service, spec):
    folder, _ = built("python", spec)
    (folder / "browse.py").write_text(BROWSING)
    service.ready()
    with Client(service.url) as http:
        for preset in ("street", "jokers"):
            http.create([HUMAN, OPEN, OPEN, OPEN], visibility="public", rules={"preset": preset})
            ok(http.post("/v1/quick-match", {"rules": {"preset": preset}}), 201)
    tables, presets = (
        set(names.split()) for names in run(folder, f"python browse.py {service.url}").split("|")
    )
    assert tables == {"jokers", "standard"}
    assert {"street", "jokers"} & presets == {"jokers"}


def test_the_lock_file_ties_nobody_to_one_registry():
    lock = json.loads((ROOT / "examples" / "typescript" / "package-lock.json").read_text())
    sources = [package["resolved"] for package in lock["packages"].values() if "resolved" in package]
    assert sources == ["../../clients/javascript"]
