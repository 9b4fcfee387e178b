import json
import re
import subprocess

import pytest

from tests.support.processes import ROOT

DOCS = [
    *sorted(ROOT.glob("*.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
    ROOT / "bench/README.md",
    ROOT / "clients/javascript/README.md",
]


def result_of_the_walk_through(server, options_to_create=""):
    section = (ROOT / "README.md").read_text().partition("## Play with curl")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", server.url).replace(
        "-X POST", f"-X POST {options_to_create}"
    )
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], capture_output=True, text=True, check=True
    )
    assert '"code"' not in done.stdout
    return json.loads(done.stdout.splitlines()[-1])


def test_the_curl_walk_through_plays_a_game_of_one_hand(server):
    one_hand = """-H 'Content-Type: application/json' -d '{"rules": {"max_hands": 1}}'"""
    assert result_of_the_walk_through(server, one_hand)["reason"] == "max_hands"


@pytest.mark.slow
def test_the_curl_walk_through_plays_a_game_to_500_as_written(server):
    end = result_of_the_walk_through(server)
    assert end["reason"] == "target"
    assert max(end["scores"]) >= 500


def leads_somewhere(doc, link):
    path, _, anchor = link.partition("#")
    target = doc.parent / path if path else doc
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_between_the_docs_leads_somewhere():
    prose = {doc: re.sub("(?s)```.*?```", "", doc.read_text()) for doc in DOCS}
    links = [(doc, link) for doc in DOCS for link in re.findall(r"\]\((?!https?:)([^)]+)", prose[doc])]
    assert len(links) > 10
    assert [(doc.name, link) for doc, link in links if not leads_somewhere(doc, link)] == []


def test_the_readme_lists_every_page():
    listed = (ROOT / "README.md").read_text().partition("## Documentation")[2]
    pages = [page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")]
    assert pages
    assert [page for page in pages if f"]({page})" not in listed] == []
