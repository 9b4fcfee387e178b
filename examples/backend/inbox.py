"""The games that await a player's move, and the way back to their seat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from spades_client.api.games import get_table, list_games
from spades_client.api.lobby import get_token
from spades_client.types import UNSET
from studio import signed_in_player

from service import ok, spades

routes = Blueprint("inbox", __name__)


@routes.get("/inbox")
def awaiting_my_move() -> ResponseReturnValue:
    """Asked of the service each time, so it is right even while webhooks are late."""
    cursor = request.args.get("cursor") or UNSET
    page = ok(list_games.sync(client=spades(), awaiting=signed_in_player(), cursor=cursor))
    games = [{"game_id": game.id, "action": game.action} for game in page.games]
    return {"games": games, "next_cursor": page.next_cursor or None}


@routes.get("/games/<game_id>/token")
def my_token(game_id: str) -> ResponseReturnValue:
    """For a device that has no token, such as the one where a push was tapped."""
    player = signed_in_player()
    seats = ok(get_table.sync(game_id, client=spades())).seats
    mine = [seat.seat for seat in seats if seat.kind == "human" and seat.external_id == player]
    if not mine:
        abort(404, "You have no seat in that game.")
    return {"game_id": game_id, "token": ok(get_token.sync(game_id, mine[0], client=spades())).token}
