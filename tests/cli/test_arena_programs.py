"""An outside program as a side of `spades arena`."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from spades.cli.arena import arena
from tests.cli.test_arena import figures

EXAMPLE = Path(__file__).parents[2] / "examples/bot.py"
SHORT = ("--games", "4", "--rule", "max_hands=1", "--move-seconds", "600")


def python(*arguments):
    return "exec:" + shlex.join([sys.executable, *map(str, arguments)])


def run(*arguments):
    return CliRunner().invoke(arena, [*SHORT, *arguments], catch_exceptions=False, env={"COLUMNS": "500"})


@pytest.mark.parametrize(
    "rules",
    [
        "--rule nil_pass=2 --rule blind_nil=always --preset suicide",
        "--preset street --rule blind_bid=always --rule first_hand=bid",
        "--variant solo --games 8",
    ],
)
def test_the_example_makes_every_kind_of_move(rules):
    assert "Games won" in figures(run("normal", python(EXAMPLE), *rules.split()))


def test_each_seat_has_a_process_of_its_own_and_gets_the_view_that_the_api_gives(app, tmp_path):
    spy = f"""
import os, runpy, sys
def lines(source):
    for line in source:
        print(line, end="", file=open(f"{tmp_path}/{{os.getpid()}}", "a"))
        yield line
sys.stdin, sys.argv = lines(sys.stdin), sys.argv[:1]
runpy.run_path({str(EXAMPLE)!r})
"""
    assert run("normal+" + python("-c", spy), python(EXAMPLE)).exit_code == 0
    seen = {int(log.name): [*map(json.loads, log.read_text().splitlines())] for log in tmp_path.iterdir()}
    assert sorted([*{view["seat"] for view in views}] for views in seen.values()) == [[2], [3]]
    assert len({view["id"] for views in seen.values() for view in views}) == 4
    over_http = app.create().get("/view").json()
    assert over_http.keys() - next(iter(seen.values()))[0].keys() <= {"expires_at", "invite_code"}
    for process in seen:
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


def answering(line):
    return python("-uc", f"import sys\nfor _ in sys.stdin: print({line!r})")


@pytest.mark.parametrize(
    ("side", "words"),
    [
        (answering('{"card": "AS"}'), "when the action was 'bid'. bid: This field is required."),
        (answering('{"bid": "3"}'), "when the action was 'bid'. bid: "),
        (answering('{"bid": 1}'), "That is an illegal move (illegal_bid)"),
        (answering('{"bid": 14}'), "when the action was 'bid'. bid: "),
        (answering("thinking..."), "answered 'thinking...' when the action was 'bid'. That is not JSON."),
        (python("-uc", "input(); print('[' * 5000); input()"), "That is not JSON."),
        (python("-c", "input(); raise SystemExit(3)"), "at seat 0, exited with status 3 before it moved."),
        ("exec:./no-such-bot", "could not be started: [Errno 2] No such file or directory"),
        ("exec:bot 'unclosed", "could not be started: No closing quotation"),
    ],
    ids=[
        "wrong move",
        "wrong type",
        "illegal",
        "too high",
        "chatter",
        "long line",
        "crash",
        "missing",
        "quotes",
    ],
)
def test_a_program_that_fails_ends_the_match_with_a_message_that_names_it(side, words):
    result = run(side, "normal", "--rule", "min_team_bid=4")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: {side[:12]}")
    assert words in result.stderr


def test_null_is_the_same_as_absent_as_it_is_over_http():
    result = run(answering('{"bid": null, "expected_version": null}'), "normal")
    assert "when the action was 'bid'. bid: This field is required." in result.stderr


def test_silence_ends_the_match():
    result = run(python("-c", "import time; time.sleep(600)"), "normal", "--move-seconds", "1")
    assert (result.exit_code, "at seat 0, gave no move in 1 s." in result.stderr) == (1, True)


@pytest.mark.parametrize("side", ["exec:", "exec: ", "normalexec:bot", "easy+easy+exec:bot", "+exec:bot"])
def test_a_side_that_is_no_command_is_refused(side):
    result = run(side, "normal")
    assert (result.exit_code, "exec:COMMAND" in result.stderr) == (2, True)
