"""Answers as JSON. The schemas only describe these; every API test checks its answers against the spec."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response
from msgspec import Raw

from spades.api.call import Call
from spades.store.games import Games, Snapshot
from spades.table import access
from spades.table.events import Logged
from spades.table.shapes import OwnShape
from spades.table.times import rfc3339
from spades.table.view import AUDIENCE_OF, Audience, own_view, table_view
from spades.usecases.tables import Answer

encode = msgspec.json.Encoder().encode


class _Json(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Its headers are right as they are, so Werkzeug need not copy and review them."""
        start_response(self.status, list(self.headers))
        return () if environ["REQUEST_METHOD"] == "HEAD" else (self.get_data(),)


def reply(document: Any, status: int = 200, replayed: bool = False) -> Response:
    response = _Json(encode(document), status, content_type="application/json")
    if replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def no_content(replayed: bool = False, status: int = 204) -> Response:
    response = Response(status=status, headers={"Idempotent-Replayed": "true"} if replayed else None)
    del response.headers["Content-Type"]
    return response


def reply_table(call: Call, answer: Answer) -> Response:
    table = table_json(call.tables.store.games, answer.snapshot, AUDIENCE_OF[call.caller.role])
    return reply(table, replayed=answer.replayed)


def reply_view(call: Call, answer: Answer) -> Response:
    table, seat = answer.snapshot.table, call.caller.acting_for
    if answer.replayed and call.caller.role == "key" and seat is not None and table.seats[seat].kind == "bot":
        own = OwnShape(seat, (), (), ())  # the player has left since, and the bot's cards are its own
    else:
        own = own_view(table, access.seat_of(table, call.caller))
    return reply(
        table_json(call.tables.store.games, answer.snapshot, "members", own), replayed=answer.replayed
    )


def table_json(games: Games, snapshot: Snapshot, audience: Audience, own: OwnShape | None = None) -> Raw:
    """The table; with a seat's own part, that seat's view."""
    table, text = snapshot.table, _timeless(snapshot, audience, own)
    if table.setup.turn_seconds:
        text = b'%s,"server_time":"%s"}' % (text[:-1], rfc3339(games.now(table.id)).encode())
    return Raw(text)


def view_tag(snapshot: Snapshot, seat: int) -> str:
    """A hash of the view itself: after a failover, a version can stand for two different states."""
    view = _timeless(snapshot, "members", own_view(snapshot.table, seat))
    return hashlib.blake2b(view, digest_size=12).hexdigest()


@lru_cache(maxsize=256)  # each of a table's streams asks for the same ones
def event_json(logged: Logged) -> Raw:
    head = {"version": logged.version, "type": logged.event.type, "at": rfc3339(logged.at)}
    return Raw(encode(head | msgspec.structs.asdict(logged.event)))


def _timeless(snapshot: Snapshot, audience: Audience, own: OwnShape | None) -> bytes:
    if (text := snapshot.rendered.get(audience)) is None:
        text = snapshot.rendered[audience] = encode(table_view(snapshot.table, audience))
    return text if own is None else b"%s,%s" % (text[:-1], encode(own)[1:])
