"""The handshake. OpenAPI has no way to describe a socket, so this is a plain Flask route."""

from typing import Any

from flask import Blueprint, Response, request
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.server import ServerProtocol

from spades.api import identity
from spades.api.blueprint import parser
from spades.api.call import current_address, log_game
from spades.api.compression import Deflater
from spades.api.connections import client_of
from spades.api.overload import shed_as
from spades.api.problems import MalformedRequest
from spades.api.schemas.queries import SocketQuery
from spades.api.service import service
from spades.api.sockets.session import Session, Upgrade
from spades.api.sockets.wire import Wire
from spades.api.words import language_of

blueprint = Blueprint("sockets", __name__)

_HANDSHAKE = ("Upgrade", "Connection", "Sec-WebSocket-Accept", "Sec-WebSocket-Extensions")
# A client's messages are small, so no context is kept for them.
_DEFLATE = ServerPerMessageDeflateFactory(client_no_context_takeover=True, compress_settings={"memLevel": 1})


@blueprint.route("/v1/games/<game_id>/socket", websocket=True)
@shed_as("move")  # It may not say whose it is. Its hello does, and is shed as `watching`.
def open_socket(game_id: str) -> Response:
    """Who may watch is settled after the hello, since few clients can read why a handshake was refused."""
    query, client, current = (
        parser.parse(SocketQuery, location="query"),
        client_of(request.environ),
        service(),
    )
    if request.environ["SERVER_PROTOCOL"] == "HTTP/1.0":  # for which gunicorn hands no connection over
        raise MalformedRequest("old_http")
    protocol = ServerProtocol(extensions=[_DEFLATE] if current.compression else [])
    accepted = protocol.accept(Request(request.path, Headers(request.headers.items())))
    if accepted.status_code != 101 or client is None:
        raise MalformedRequest("socket")
    if identity.is_game_id(game_id):
        log_game(game_id)
    upgrade = Upgrade(
        game_id,
        query.get("seat"),
        query.get("presence", True),
        request.headers.get("Authorization"),
        current_address(),
        language_of(request),
        request.environ["spades.request_id"],
        request.environ.get("HTTP_TRACEPARENT"),
        is_brief=query.get("updates") == "brief",
    )
    deflater = next((_deflater_for(agreed) for agreed in protocol.extensions), None)
    client.hand_over(
        lambda connection, read: Session(current, upgrade, Wire(connection, read, deflater)).run()
    )
    response = Response(
        status=101,
        headers=[(name, accepted.headers[name]) for name in _HANDSHAKE if name in accepted.headers],
    )
    del response.headers["Content-Type"]
    return response


def _deflater_for(agreed: Any) -> Deflater:
    return Deflater(agreed.local_max_window_bits, may_keep=not agreed.local_no_context_takeover)
