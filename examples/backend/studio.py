"""REPLACE THESE TWO. Sign-in and push delivery are the studio's own, and these only stand in for them."""

import re

from flask import abort, request


def signed_in_player() -> str:
    """This believes whatever `X-Player` says. Check your own session instead."""
    player = request.headers.get("X-Player", "")
    if not re.fullmatch(r"[a-zA-Z0-9_-]{1,40}", player):
        abort(401, "Say who you are in X-Player, with 1 to 40 of a-z, A-Z, 0-9, _ and -.")
    return player


def push_your_turn(player: str, game_id: str) -> None:
    """Queue a notification for APNs or FCM here. If this raises, the service sends its webhook again."""
    print(f"push to {player}: your turn in {game_id}", flush=True)
