"""The package spades-client: its types, and its own tests in javascript/."""

import json
import shutil
from pathlib import Path

import pytest

from tests.clients.running import NODE, PACKAGE, run
from tests.support.processes import ROOT

HERE = Path(__file__).parent / "javascript"
TSC = ROOT / "node_modules" / "typescript" / "bin" / "tsc"


def test_the_types_are_those_of_the_spec():
    is_current = run(PACKAGE, "node generate-types.js") == (PACKAGE / "types" / "schemas.d.ts").read_text()
    assert is_current, "Run: npm --prefix clients/javascript run types"


@pytest.mark.parametrize("modules", ["--module nodenext", "--module esnext --moduleResolution bundler"])
def test_an_app_that_has_installed_it_type_checks_strictly(project, modules):
    shutil.copy(HERE / "app.ts", project)
    options = f"--strict --exactOptionalPropertyTypes --noEmit --target es2022 {modules}"
    assert run(project, "node", TSC, *options.split(), "app.ts") == ""


def test_it_brings_no_other_package(project):
    lock = json.loads((project / "package-lock.json").read_text())
    assert list(lock["packages"]) == ["", "node_modules/spades-client"]


def test_it_meets_each_failure_in_the_stated_time():
    assert "# fail 0" in run(HERE, f"{NODE} --test-reporter=tap failures.test.mjs")


def test_it_plays_on_a_real_service(server):
    assert "# fail 0" in run(HERE, f"{NODE} --test-reporter=tap playing.test.mjs", SERVICE_URL=server.url)
