from collections.abc import Iterator
from contextlib import suppress

from flask import Response, request
from werkzeug.wsgi import ClosingIterator

from spades.api.blueprint import Blueprint, parser
from spades.api.call import current_call, current_caller
from spades.api.compression import gzipped_stream, takes_gzip
from spades.api.render import encode, event_json, no_content, tagged_view, update_fields
from spades.api.schemas.answers import EventPage, SeatView
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import EventsQuery, ResumeHeader, SeatQuery, StreamQuery, ViewQuery
from spades.api.schemas.requests.play import SignalRequest
from spades.api.service import service, tables
from spades.api.spec import header, reads_header
from spades.api.subscribing import subscribe, wait_until
from spades.api.yielding import with_pauses
from spades.failures import Unreadable
from spades.live.subscription import Subscription, Update
from spades.rules.refusals import Refusal
from spades.table import access
from spades.table.access import Caller
from spades.table.responses.presence import Presence, Signal
from spades.table.table import Table
from spades.usecases.games import lookup
from spades.usecases.play import signals

blp = Blueprint("live", "Following a game: by asking, by waiting, or on a stream.")

_EXAMPLE_UPDATE = 'id: 12\nevent: update\ndata: {"events":[…],"view":{…}}\n\n'


@blp.get("/games/<game_id>/view", shed="watching")
@reads_header("If-None-Match", "An `ETag` that you have.")
@blp.query(ViewQuery)
@blp.response(200, SeatView, headers={"ETag": header("A hash of the view.")})
@blp.alt_response(304, description="The view is as you have it.")
def get_view(game_id: str, wait: int = 0, after: int | None = None) -> Response:
    """Read your view, or wait for your turn

    The table, with your hand and your legal moves. With `wait`, the answer is the view either way: when the
    wait is met, or when its time is up.
    """
    caller = current_caller()

    def is_ready(table: Table) -> bool:
        own_seat = access.seat_of(table, caller)
        if after is not None:
            return table.version != after
        if table.turn is None:
            return table.finished is not None
        is_held = table.is_watching(own_seat) or (table.pause is not None and table.pause.by != "absence")
        return table.turn.seat == own_seat and not is_held

    snapshot = lookup.snapshot(tables(), game_id, caller)
    if wait:
        service().live.presences.note_poll(snapshot.table, caller)
    if not is_ready(snapshot.table) and wait:
        snapshot = wait_until(caller, snapshot.table, is_ready, wait)
    return tagged_view(snapshot, access.seat_of(snapshot.table, caller))


@blp.get("/games/<game_id>/events", shed="watching", access="credential_optional")
@blp.query(EventsQuery)
@blp.response(200, schema_of(EventPage))
def list_events(game_id: str, after: int = 0, limit: int = 200, wait: int = 0) -> EventPage:
    """Read events, or wait for one

    Everyone gets the same log, and it holds nothing secret. If `version` comes back lower than your
    `after`, the newest moves were lost in a failover: read the view again.
    """
    caller = current_caller()
    table, events = lookup.events(tables(), game_id, caller, after, limit)
    if wait:
        service().live.presences.note_poll(table, caller)
    if table.version == after and wait:
        wait_until(caller, table, lambda table: table.version != after, wait)
        table, events = lookup.events(tables(), game_id, caller, after, limit)
    version = events[-1].version if events else table.version
    return EventPage(
        [event_json(each) for each in with_pauses(events)], version, has_more=version < table.version
    )


@blp.get("/games/<game_id>/stream", shed="watching", access="credential_optional")
@reads_header("Last-Event-ID", "The `id` of the last update that you have.")
@blp.query(StreamQuery)
@blp.response(200, {"type": "string"}, content_type="text/event-stream", example=_EXAMPLE_UPDATE)
@blp.alt_response(204, description="The game is over and you have all of it: don't reconnect.")
def stream_updates(game_id: str, after: int | None = None, extras: frozenset[str] = frozenset()) -> Response:
    """Follow a game on a stream

    Server-sent events named `update`, whose `id` is the version and whose data is a `StreamUpdate`: the
    events, and your `view` (or the `table`, with no seat). The first comes at once, with no events unless you
    are resuming. A comment comes every 15 s. The stream ends after the game does; if it ends before that,
    reconnect with `Last-Event-ID`. `with` adds events that have no `id`: a `Presence` or a `Signal`.
    """
    caller = current_caller()
    if request.headers.get("Last-Event-ID"):
        after = parser.parse(ResumeHeader, location="headers")["Last-Event-ID"]
    table = lookup.snapshot(tables(), game_id, caller).table
    access.seat_if_any(table, caller)
    if table.finished is not None and after == table.version:
        return no_content()
    subscription = subscribe(caller, table, "stream", after, with_extras=bool(extras))
    frames = _frames(subscription, caller, extras)
    headers = {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}
    if is_gzipped := service().compression and takes_gzip():
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    body = gzipped_stream(frames) if is_gzipped else (frame for frame, _ in frames)
    return Response(ClosingIterator(body, subscription.close), headers=headers, direct_passthrough=True)


@blp.get("/games/<game_id>/presence", shed="other", access="credential_optional")
@blp.response(200, schema_of(Presence))
def get_presence(game_id: str) -> Presence:
    """See who is connected

    A seat is connected while it has a stream or socket open on any replica, and for 10 s after. A call with
    `wait` counts for 60 s.
    """
    return service().live.presences.at(lookup.snapshot(tables(), game_id, current_caller()).table)


@blp.post("/games/<game_id>/signals", shed="other")
@blp.arguments(SignalRequest(), as_kwargs=True)
@blp.query(SeatQuery)
@blp.response(204)
def send_signal(game_id: str, code: str) -> Response:
    """Send a signal to the table

    An emote or a quick phrase, for whoever is on a socket or has asked for signals on a stream. It is not
    stored, and its idempotency key is known for a minute. A seat may send 5 in 10 s.
    """
    return no_content(signals.send(tables(), game_id, current_call(), code).replayed)


def _frames(
    subscription: Subscription, caller: Caller, extras: frozenset[str]
) -> Iterator[tuple[bytes, bool | None]]:
    """As `gzipped_stream` takes them."""
    # The client's reconnect is told why it has ended, or reaches an upgraded replica.
    with suppress(Refusal, Unreadable):
        for news in subscription.with_heartbeats():
            if isinstance(news, Update):
                frame = b"id: %d\nevent: update\ndata: {%s}\n\n" % (news.cursor, update_fields(news, caller))
                yield frame, bool(news.events)
            elif news is None:
                yield b": keep-alive\n\n", False
            elif isinstance(news, Presence) and "presence" in extras:
                yield b"event: presence\ndata: %s\n\n" % encode(news), False
            elif isinstance(news, Signal) and "signals" in extras:
                yield b"event: signal\ndata: %s\n\n" % encode(news), None
