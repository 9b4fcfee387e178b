"""Unrated games with no wait: a player drops in on a running one, or searches with a friend."""

from hashlib import sha256
from uuid import uuid4

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from spades_client.api.lobby import quick_match
from spades_client.models import QuickMatchRequest
from studio import signed_in_player

from service import key_for, ok, spades

routes = Blueprint("casual", __name__)


@routes.post("/casual")
def find_a_table() -> ResponseReturnValue:
    """With ?friend=ben, and ben asking for this player, the two sit as partners."""
    player = signed_in_player()
    wish = QuickMatchRequest(
        external_id=player, name=player, pool="casual", drop_in=True, bots_after_seconds=10, away_seconds=30
    )
    if friend := request.args.get("friend"):
        # Only this backend can search under its key, so the code need not be secret.
        wish.party = sha256(repr(sorted((player, friend))).encode()).hexdigest()
    key = key_for(player, request.headers.get("Idempotency-Key") or uuid4().hex)
    joined = ok(quick_match.sync(client=spades(), body=wish, idempotency_key=key))
    return {"game_id": joined.game.id, "token": joined.token}
