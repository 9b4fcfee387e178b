"""openapi-generator, run as docs/clients.md says. script/bootstrap installs it, and the compilers."""

import shutil
from pathlib import Path

from tests.clients.running import run
from tests.support.processes import ROOT

HERE = Path(__file__).parent
# Each of these programs runs for a few seconds, too briefly for Java's optimiser to pay.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def generate(options, folder):
    command = f"openapi-generator-cli generate -i openapi/openapi.json {options} -o"
    run(ROOT, command, folder, JAVA_TOOL_OPTIONS=QUICK_JAVA)
    return folder


def copy_of_example(language, folder):
    """So that the checkout stays clean."""
    ignored = shutil.ignore_patterns("generated", "spades", "spades_client", "bin", "obj")
    return shutil.copytree(ROOT / "examples" / language, folder, ignore=ignored, dirs_exist_ok=True)
