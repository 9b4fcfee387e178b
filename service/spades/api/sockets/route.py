"""The handshake. OpenAPI has no way to describe a socket, so this is a plain Flask route."""

import socket

from flask import Blueprint, Response, request
from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol

from spades.api import identity
from spades.api.blueprint import parser
from spades.api.call import current_address, log_game
from spades.api.connections import client_of
from spades.api.overload import shed_as
from spades.api.problems import MalformedRequest
from spades.api.schemas.queries import SeatQuery
from spades.api.service import service
from spades.api.sockets.session import Session, Upgrade
from spades.api.words import language_of

blueprint = Blueprint("sockets", __name__)

_HANDSHAKE = ("Upgrade", "Connection", "Sec-WebSocket-Accept")


@blueprint.route("/v1/games/<game_id>/socket", websocket=True)
@shed_as("move")  # It may not say whose it is. Its hello does, and is shed as `watching`.
def open_socket(game_id: str) -> Response:
    """Who may watch is settled after the hello, since few clients can read why a handshake was refused."""
    seat, client = parser.parse(SeatQuery, location="query").get("seat"), client_of(request.environ)
    if request.environ["SERVER_PROTOCOL"] == "HTTP/1.0":  # for which gunicorn hands no connection over
        raise MalformedRequest("old_http")
    accepted = ServerProtocol().accept(Request(request.path, Headers(request.headers.items())))
    if accepted.status_code != 101 or client is None:
        raise MalformedRequest("socket")
    if identity.is_game_id(game_id):
        log_game(game_id)
    current, address, request_id = service(), current_address(), request.environ["spades.request_id"]
    upgrade = Upgrade(
        game_id, seat, request.headers.get("Authorization"), address, language_of(request), request_id
    )

    def run(connection: socket.socket, already_read: bytes) -> None:
        Session(current, upgrade, connection, already_read).run()

    client.hand_over(run)
    response = Response(status=101, headers=[(name, accepted.headers[name]) for name in _HANDSHAKE])
    del response.headers["Content-Type"]
    return response
