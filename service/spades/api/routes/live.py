from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

from flask import Response
from werkzeug.wsgi import ClosingIterator

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import encode, event_json, no_content, reply, reply_view, table_json, view_tag
from spades.api.schemas.fields import Digits, Request
from spades.api.schemas.history import EventPage
from spades.api.schemas.requests import MAX_VERSION, EventsQuery, StreamQuery, ViewQuery
from spades.api.schemas.table import SeatView
from spades.api.spec import header, header_parameter
from spades.monitoring.metrics import OPEN_STREAMS, OPEN_WAITS
from spades.rules.refusals import Refusal
from spades.store.games import Snapshot
from spades.table import access
from spades.table.access import Caller
from spades.table.table import Table
from spades.table.view import AUDIENCE_OF, own_view
from spades.usecases import watching
from spades.usecases.tables import Answer, Tables

route = Routes("live", "Following a game: by asking, by waiting, or on a stream.")

_TAGGED = {
    "parameters": [header_parameter("If-None-Match", "An `ETag` that you have.")],
    "responses": {
        "200": {"headers": {"ETag": header("A hash of the view.")}},
        "304": {"description": "The view is as you have it."},
    },
}
_EXAMPLE_UPDATE = 'id: 12\nevent: update\ndata: {"events":[…],"view":{…}}\n\n'
_STREAMED = {
    "parameters": [header_parameter("Last-Event-ID", "The `id` of the last update that you have.")],
    "responses": {
        "200": {"content": {"text/event-stream": {"schema": {"type": "string"}, "example": _EXAMPLE_UPDATE}}},
        "204": {"description": "The game is over and you have all of it: don't reconnect."},
    },
}
_RESUME: Any = Request.from_dict({"Last-Event-ID": Digits(0, MAX_VERSION)})()


@route("GET", "/games/<game_id>/view", query=ViewQuery, answer=SeatView, also=_TAGGED)
def get_view(call: Call) -> Response:
    """Read your view, or wait for your turn

    The table, with your hand and your legal moves. With `wait`, the answer is the view either way: when the
    wait is met, or when its time is up.
    """
    after = call.query.get("after")

    def is_ready(table: Table) -> bool:
        seat = access.seat_of(table, call.caller)
        if after is not None:
            return bool(table.version != after)
        return table.game is not None and ((turn := table.game.turn) is None or turn.seat == seat)

    snapshot = call.tables.read(call.game_id, call.caller)[0]
    if not is_ready(snapshot.table) and call.query.get("wait"):
        snapshot = _wait(call, is_ready)
    tag = view_tag(snapshot, access.seat_of(snapshot.table, call.caller))
    is_known = call.request.if_none_match.contains_weak(tag)
    response = no_content(status=304) if is_known else reply_view(call, Answer(snapshot))
    response.set_etag(tag, weak=snapshot.table.setup.turn_seconds is not None)  # server_time is not hashed
    return response


@route("GET", "/games/<game_id>/events", query=EventsQuery, answer=EventPage, credential="optional")
def list_events(call: Call) -> Response:
    """Read events, or wait for one

    Everyone gets the same log, and it holds nothing secret. If `version` comes back lower than your
    `after`, the newest moves were lost in a failover: read the view again.
    """
    after, limit = call.query.get("after", 0), call.query.get("limit", 200)
    snapshot, events = call.tables.read(call.game_id, call.caller, after, limit)
    if snapshot.table.version == after and call.query.get("wait"):
        _wait(call, lambda table: table.version != after)
        snapshot, events = call.tables.read(call.game_id, call.caller, after, limit)
    newest = snapshot.table.version
    version = events[-1].version if events else newest
    return reply(
        {"events": [event_json(each) for each in events], "version": version, "has_more": version < newest}
    )


@route("GET", "/games/<game_id>/stream", query=StreamQuery, credential="optional", also=_STREAMED)
def stream_updates(call: Call) -> Response:
    """Follow a game on a stream

    Server-sent events named `update`, whose `id` is the version and whose data is a `StreamUpdate`: the
    events, and your `view` (or the `table`, with no seat). The first comes at once, with no events unless you
    are resuming. A comment comes every 15 s. The stream ends after the game does; if it ends before that,
    reconnect with `Last-Event-ID`.
    """
    cursor = call.query.get("after")
    if last_seen := call.request.headers.get("Last-Event-ID"):
        cursor = _RESUME.checked({"Last-Event-ID": last_seen})["Last-Event-ID"]
    table = call.tables.read(call.game_id, call.caller)[0].table
    access.seat_if_any(table, call.caller)
    if table.finished_at is not None and cursor == table.version:
        return no_content()
    watcher, release = call.admit(OPEN_STREAMS)
    frames = ClosingIterator(_frames(call.tables, call.game_id, call.caller, cursor, watcher), release)
    headers = {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}
    return Response(frames, headers=headers, direct_passthrough=True)


def _wait(call: Call, is_ready: Callable[[Table], bool]) -> Snapshot:
    watcher, release = call.admit(OPEN_WAITS)
    try:
        return watching.wait_until(
            call.tables, call.game_id, call.caller, is_ready, call.query["wait"], watcher
        )
    finally:
        release()


def _frames(
    tables: Tables, game_id: str, caller: Caller, cursor: int | None, watcher: watching.Watcher
) -> Iterator[bytes]:
    audience = AUDIENCE_OF[caller.role]
    # When access ends, so does the stream. The client's reconnect is told why.
    with suppress(Refusal), closing(watching.updates(tables, game_id, caller, cursor, watcher)) as updates:
        for update in updates:
            if update is None:
                yield b": keep-alive\n\n"
                continue
            own = None if update.seat is None else own_view(update.snapshot.table, update.seat)
            state = table_json(tables.store.games, update.snapshot, audience, own)
            data = {
                "events": list(map(event_json, update.events)),
                "view" if own else "table": state,
            }
            yield b"id: %d\nevent: update\ndata: %s\n\n" % (update.cursor, encode(data))
