"""The handshake. OpenAPI has no way to describe a socket, so this is a plain Flask route."""

from typing import Any

from flask import Blueprint, Response, request
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.server import ServerProtocol

from spades.api import identity
from spades.api.blueprint import parser
from spades.api.call import log_game
from spades.api.compression import Deflater
from spades.api.connections import client_of
from spades.api.overload import shed_as
from spades.api.problems import MalformedRequest
from spades.api.render import no_content
from spades.api.schemas.queries import SocketQuery
from spades.api.service import service
from spades.api.sockets.session import Session
from spades.api.sockets.wire import Wire

blueprint = Blueprint("sockets", __name__)

_HANDSHAKE = ("Upgrade", "Connection", "Sec-WebSocket-Accept", "Sec-WebSocket-Extensions")
# A client's messages are small, so no context is kept for them.
_DEFLATE = ServerPerMessageDeflateFactory(client_no_context_takeover=True, compress_settings={"memLevel": 1})


@blueprint.route("/v1/games/<game_id>/socket", websocket=True)
@shed_as("move")  # It may not say whose it is. Its hello does, and is shed as `watching`.
def open_socket(game_id: str) -> Response:
    """Who may watch is settled after the hello, since few clients can read why a handshake was refused."""
    query, client = parser.parse(SocketQuery, location="query"), client_of(request.environ)
    if request.environ["SERVER_PROTOCOL"] == "HTTP/1.0":  # for which gunicorn hands no connection over
        raise MalformedRequest("old_http")
    protocol = ServerProtocol(extensions=[_DEFLATE] if service().compression else [])
    accepted = protocol.accept(Request(request.path, Headers(request.headers.items())))
    if accepted.status_code != 101 or client is None:
        raise MalformedRequest("socket")
    if identity.is_game_id(game_id):
        log_game(game_id)
    session, deflater = Session(game_id, query), next(map(_deflater_for, protocol.extensions), None)
    client.hand_over(lambda connection, read: session.run(Wire(connection, read, deflater)))
    response = no_content(status=101)
    response.headers.extend((name, accepted.headers[name]) for name in _HANDSHAKE if name in accepted.headers)
    return response


def _deflater_for(agreed: Any) -> Deflater:
    return Deflater(agreed.local_max_window_bits, may_keep=not agreed.local_no_context_takeover)
