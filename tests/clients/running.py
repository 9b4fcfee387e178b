"""What the tests of the clients share."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.client import ok
from tests.support.processes import ROOT

PACKAGE = ROOT / "clients" / "javascript"
JAVASCRIPT_TESTS = Path(__file__).parent / "javascript"
TSC = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
# Node 22 needs no flag.
NODE = "node --experimental-websocket --no-warnings"
# The Python generator formats its output with the ruff that is on PATH.
PATH = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))


def run(folder, command, *paths, **variables):
    env = os.environ | {"PATH": PATH, "API_KEY": ""} | variables
    done = subprocess.run(
        [*command.split(), *paths], cwd=folder, env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def run_in_node(test_file, **variables):
    said = run(JAVASCRIPT_TESTS, f"{NODE} --test-reporter=tap {test_file}", **variables)
    assert "# fail 0" in said
    assert "# pass 0" not in said


def whole_log(http, game_id, token):
    events = []
    while page := ok(http.get(f"/v1/games/{game_id}/events?after={len(events)}", token))["events"]:
        events += page
    return events
