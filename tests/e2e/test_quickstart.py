import json
import re
import subprocess

from tests.support.processes import ROOT


def test_the_commands_of_the_quickstart_work_as_written(server):
    page = (ROOT / "docs/quickstart.md").read_text()
    script = "echo\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    said = subprocess.check_output(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", server.url)], text=True
    )
    dealt, bid, played, joined = (json.loads(line) for line in said.splitlines() if line)
    assert (dealt["turn"], dealt["action"]) == (dealt["seat"], "bid")
    assert bid["seats"][0]["bid"] == 3
    assert len(played["hand"]) == 12
    assert (joined["seat"], joined["game"]["status"]) == (2, "bidding")
