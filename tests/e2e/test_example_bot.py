"""examples/bot.py over HTTP. tests/cli/test_arena_programs.py has the same file in the arena."""

import os
import subprocess
import sys

from tests.support.client import ok
from tests.support.processes import PATIENCE_SECONDS, ROOT


def run(url, token):
    return subprocess.run(
        [sys.executable, ROOT / "examples/bot.py", url],
        env=os.environ | {"SPADES_TOKEN": token},
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def test_it_makes_every_move_of_an_external_bots_seat_and_stops_if_it_is_refused(server, http):
    game = http.create(
        seats=[{"kind": "bot", "external": True}, *[{"kind": "bot"}] * 3],
        rules={"preset": "suicide", "max_hands": 1, "blind_nil": "always", "nil_pass": 2},
        turn_seconds=600,
        bot_delay_ms=0,
    )
    done = run(server.url + game.path, game.tokens[0])
    assert (done.returncode, done.stderr) == (0, "")
    own = [each for each in ok(game.get("/events"))["events"] if each.get("seat") == 0 and "by" in each]
    assert {each["type"] for each in own} == {"blind_nil_decided", "bid_made", "cards_passed", "card_played"}
    assert {each["by"] for each in own} == {"player"}

    refused = run(server.url + game.path, "wrong")
    assert (refused.returncode, '"status":401' in refused.stderr) == (1, True)
