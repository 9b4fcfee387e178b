"""REPLACE THESE. Sign-in and push delivery are the studio's own, and these only stand in for them."""

import hmac
import re

from flask import Response, abort, current_app, request


def signed_in_player() -> str:
    """This believes whatever `X-Player` says. Check your own session instead."""
    player = request.headers.get("X-Player", "")
    if not re.fullmatch(r"[a-zA-Z0-9_-]{1,40}", player):
        abort(401, "Say who you are in X-Player, with 1 to 40 of a-z, A-Z, 0-9, _ and -.")
    return player


def require_director() -> None:
    """One password for all directors. A browser sends it by itself, so a form on another site is refused."""
    given = (request.authorization and request.authorization.password) or ""
    if not hmac.compare_digest(given.encode(), current_app.config["DIRECTOR_PASSWORD"].encode()):
        abort(Response("Sign in as the director.", 401, {"WWW-Authenticate": 'Basic realm="director"'}))
    if request.method != "GET" and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(403, "Use the director's own page.")


def push_your_turn(player: str, game_id: str) -> None:
    """Queue a notification for APNs or FCM here. If this raises, the service sends its webhook again."""
    print(f"push to {player}: your turn in {game_id}", flush=True)
