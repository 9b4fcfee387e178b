"""Answers as JSON. What a move or a stream sends is encoded here ahead of time, once for all who watch."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response, request
from flask.json.provider import DefaultJSONProvider
from msgspec import Raw

from spades.api.call import current_caller
from spades.api.service import tables
from spades.live.subscription import Update
from spades.table import access
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.responses.events import event_view
from spades.table.responses.models import OwnModel, TableModel
from spades.table.responses.times import Moment, rfc3339
from spades.table.responses.view import (
    AUDIENCE_OF,
    Audience,
    audience_at,
    audience_of,
    own_view_for_player,
    shows_server_time,
    table_view,
)
from spades.table.table import Snapshot, Table
from spades.usecases.changes.calls import Answer

Headers = dict[str, str]

encode = msgspec.json.Encoder().encode


class ModelsAsJson(DefaultJSONProvider):
    def response(self, document: Any) -> Response:
        return _Json(encode(document), content_type="application/json")


class _Json(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Its headers are right as they are, so Werkzeug need not copy and review them."""
        start_response(self.status, list(self.headers))
        return () if environ["REQUEST_METHOD"] == "HEAD" else (self.get_data(),)


def ascii_answer(document: Any) -> Response:
    """With `\\u` escapes, which no shell or editor can spoil by re-encoding the text."""
    text = encode(document).decode()
    if not text.isascii():
        text = re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], text)
    return _Json(text, content_type="application/json")


def replay_headers(replayed: bool) -> Headers:
    return {"Idempotent-Replayed": "true"} if replayed else {}


def no_content(replayed: bool = False, status: int = 204) -> Response:
    response = Response(status=status, headers=replay_headers(replayed))
    del response.headers["Content-Type"]
    return response


def table_model(table: Table, audience: Audience | None = None) -> TableModel:
    """As the caller sees it, unless an audience is given."""
    caller = current_caller()
    seat = table.seat_with(caller.name) if caller.role == "seat" else None
    model = table_view(table, audience or audience_of(table, caller.role, seat))
    model.server_time = _server_time(table)
    return model


def table_answer(answer: Answer) -> tuple[TableModel, Headers]:
    return table_model(answer.snapshot.table), replay_headers(answer.replayed)


def view_answer(answer: Answer) -> Response:
    caller = current_caller()
    snapshot, table, seat = answer.snapshot, answer.snapshot.table, caller.acting_for
    now = _server_time(table)
    # In these two cases the player has left, and the bot's cards are its own.
    if answer.ended_seat is not None:
        view = table_json(snapshot, "spectators", OwnModel(answer.ended_seat, (), (), ()), now)
    elif caller.role == "key" and seat is not None and table.seats[seat].nonce is None:
        view = table_json(snapshot, "members", OwnModel(seat, (), (), ()), now)
    else:
        view = view_json(snapshot, access.seat_of(table, caller), now)
    return _Json(view, headers=replay_headers(answer.replayed), content_type="application/json")


def view_json(snapshot: Snapshot, seat: int, now: Moment | None) -> bytes:
    table = snapshot.table
    return table_json(snapshot, audience_at(table, seat), own_view_for_player(table, seat), now)


def table_json(snapshot: Snapshot, audience: Audience, own: OwnModel | None, now: Moment | None) -> bytes:
    """The table; with a seat's own part, that seat's view."""
    if (text := snapshot.rendered.get(audience)) is None:
        text = snapshot.rendered[audience] = encode(table_view(snapshot.table, audience))
    if own:
        text = b"%s,%s" % (text[:-1], encode(own)[1:])
    return _with_server_time(text, now)


def update_fields(update: Update, caller: Caller) -> bytes:
    """The JSON fields of a `StreamUpdate`, with no braces: its events, and either a view or a table."""
    snapshot, logged, seat, _, now = update
    events = b",".join(map(event_json, logged))
    if seat is None:
        table = table_json(snapshot, AUDIENCE_OF[caller.role], None, now)
        return b'"events":[%s],"table":%s' % (events, table)
    return b'"events":[%s],"view":%s' % (events, view_json(snapshot, seat, now))


def tagged_view(snapshot: Snapshot, seat: int) -> Response:
    """The ETag is a hash of the view, since after a failover one version can stand for two states.

    It is weak, as it leaves out `server_time` and is the same for the gzipped bytes.
    """
    view, now = view_json(snapshot, seat, now=None), _server_time(snapshot.table)
    tag = hashlib.blake2b(view, digest_size=12).hexdigest()
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
        response = no_content(status=304)
    else:
        response = _Json(_with_server_time(view, now), content_type="application/json")
    response.set_etag(tag, weak=True)
    return response


def _server_time(table: Table) -> Moment | None:
    return rfc3339(tables().now(table.id)) if shows_server_time(table) else None


def _with_server_time(text: bytes, now: Moment | None) -> bytes:
    return b'%s,"server_time":"%s"}' % (text[:-1], now.encode()) if now else text


@lru_cache(maxsize=256)  # each of a table's streams asks for the same ones
def event_json(logged: Logged) -> Raw:
    return Raw(encode(event_view(logged)))
