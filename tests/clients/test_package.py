"""The package spades-client: its types, and its own tests in javascript/."""

import json
import shutil

import pytest

from tests.clients.running import JAVASCRIPT_TESTS, PACKAGE, TSC, run, run_in_node
from tests.support.app import unique
from tests.support.processes import Spades


@pytest.mark.slow
def test_the_types_are_those_of_the_spec():
    is_current = run(PACKAGE, "node generate-types.js") == (PACKAGE / "types" / "schemas.d.ts").read_text()
    assert is_current, "Run: npm --prefix clients/javascript run types"


@pytest.mark.slow
@pytest.mark.parametrize("modules", ["--module nodenext", "--module esnext --moduleResolution bundler"])
def test_an_app_that_has_installed_it_type_checks_strictly(project, modules):
    shutil.copy(JAVASCRIPT_TESTS / "app.ts", project)
    options = f"--strict --exactOptionalPropertyTypes --noEmit --target es2022 {modules}"
    assert run(project, "node", TSC, *options.split(), "app.ts") == ""


@pytest.mark.slow
def test_it_brings_no_other_package(project):
    lock = json.loads((project / "package-lock.json").read_text())
    assert list(lock["packages"]) == ["", "node_modules/spades-client"]


@pytest.mark.parametrize("topic", ["failures", "strangers", "sharing"])
def test_it_meets_each_failure_in_the_stated_time(topic):
    run_in_node(f"{topic}.test.mjs")


def test_it_plays_a_quick_match_on_a_real_service(server):
    run_in_node("--test-name-pattern=quick.match.is.played playing.test.mjs", SERVICE_URL=server.url)


@pytest.mark.slow
def test_it_plays_on_a_real_service(server):
    run_in_node("playing.test.mjs", SERVICE_URL=server.url)


def test_it_follows_a_game_that_is_paused_and_directed(tmp_path):
    key = unique()
    with Spades("serve", tmp_path, api_keys=f"director:{key}") as server:
        run_in_node("directed.test.mjs", SERVICE_URL=server.ready().url, API_KEY=key)
