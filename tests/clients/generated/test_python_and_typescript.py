import shutil

import pytest

from tests.clients.generated.generating import HERE, copy_of_example, generate
from tests.clients.generated.scenario import check_scenario
from tests.clients.running import TSC, run
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


def test_the_scenario_in_python(server, tmp_path):
    shutil.copy(HERE / "python" / "play_scenario.py", copy_of_example("python", tmp_path))
    options = "--config generator.yaml --meta none --output-path spades_client"
    run(tmp_path, f"openapi-python-client generate {options} --path", ROOT / "openapi" / "openapi.json")
    check_scenario(server.url, lambda url: run(tmp_path, "python play_scenario.py", url))


def test_the_scenario_in_typescript(server, tmp_path):
    generate("-g typescript-fetch", tmp_path / "generated")
    shutil.copy(HERE / "typescript" / "scenario.ts", tmp_path)
    run(tmp_path, "node", TSC, "--strict", "--target", "es2022", "--module", "commonjs", "scenario.ts")
    check_scenario(server.url, lambda url: run(tmp_path, "node scenario.js", url))
