import re
import subprocess

from tests.support.processes import ROOT


def test_the_worked_lesson_prints_what_its_comments_say(server):
    section = (ROOT / "docs/coach.md").read_text().partition("## A worked lesson")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", server.url)],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.splitlines() == re.findall("^# (.*)", script, re.MULTILINE)
