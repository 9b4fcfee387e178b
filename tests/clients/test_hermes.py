"""The library's own tests on React Native's engine, bundled by Metro. The network is a stand-in."""

import json
import platform
import re
import shutil

import pytest

from tests.clients.running import JAVASCRIPT_TESTS, PACKAGE, run
from tests.clients.transcripts import transcripts

pytestmark = pytest.mark.slow

HERMES = {("Linux", "x86_64"): "linux64-bin", ("Darwin", "x86_64"): "osx-bin"}.get(
    (platform.system(), platform.machine())
)


@pytest.mark.skipif(not HERMES, reason="npm has no Hermes for this machine")
def test_the_library_passes_its_tests_on_hermes(app, tmp_path):
    tests = tmp_path / "tests" / "clients"
    shutil.copytree(PACKAGE, tmp_path / "clients" / "javascript")
    shutil.copytree(JAVASCRIPT_TESTS, tests / "javascript")
    folder = shutil.copytree(JAVASCRIPT_TESTS.parent / "hermes", tests / "hermes")
    recorded = transcripts(app, {"preset": "traditional", "max_hands": 2}, seed=1)
    (folder / "transcripts.json").write_text(json.dumps(recorded))

    run(folder, "npm ci --prefer-offline --no-audit --ignore-scripts")
    run(folder, "node bundle.mjs")
    said = run(folder, f"node_modules/hermes-engine-cli/{HERMES}/hermes -w -Xmicrotask-queue bundle.js")
    assert re.fullmatch(r"\d\d+ passed, 0 failed\n", said), said
