"""A Spades bot to start from. See docs/bots.md.

In the arena:  spades arena 'exec:python examples/bot.py' normal
In a game:     SPADES_TOKEN=... python examples/bot.py http://127.0.0.1:8000/v1/games/ID
"""

import json
import os
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PATHS = {
    "bid": "bids",
    "play": "plays",
    "pass": "passes",
    "blind_nil": "blind-nil",
    "blind_bid": "blind-bids",
}


def choose(view: dict[str, Any]) -> dict[str, Any]:
    """Bids its aces and kings, and plays its first legal card. Put your own play here."""
    if view["action"] == "bid":
        tricks = max(sum(card[0] in "AK" for card in view["hand"]), 1)
        return {"bid": min(view["legal_bids"], key=lambda bid: abs(bid - tricks))}
    if view["action"] == "play":
        return {"card": view["legal_cards"][0]}
    if view["action"] == "pass":
        return {"cards": view["hand"][: view["pass_count"]]}
    return {"accept": False} if view["action"] == "blind_nil" else {}


def call(url: str, body: dict[str, Any] | None = None) -> Any:
    """Gives {} if it is worth looking at the game again: the turn has passed, or the service is away."""
    headers = {"Authorization": f"Bearer {os.environ['SPADES_TOKEN']}", "Content-Type": "application/json"}
    try:
        with urlopen(
            Request(url, json.dumps(body).encode() if body else None, headers), timeout=40
        ) as answer:
            return json.load(answer)
    except OSError as error:
        if isinstance(error, HTTPError) and error.code < 500 and error.code not in (409, 429):
            sys.exit(error.read().decode())
        print(error, file=sys.stderr)
        time.sleep(1)
        return {}


if len(sys.argv) == 1:
    for line in sys.stdin:
        print(json.dumps(choose(json.loads(line))), flush=True)
else:
    while "result" not in (view := call(f"{sys.argv[1]}/view?wait=30")):
        if view and view.get("turn") == view["seat"]:
            call(
                f"{sys.argv[1]}/{PATHS[view['action']]}", choose(view) | {"expected_version": view["version"]}
            )
