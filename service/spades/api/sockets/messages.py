"""What is sent each way. A client's message is the body of its HTTP call, with a `type` and an `id`."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from marshmallow import Schema, fields
from msgspec import Raw

from spades.api.call import MAX_KEY_LENGTH
from spades.api.problems import Problem
from spades.api.schemas.answers import GameTable, SeatView
from spades.api.schemas.derived import schema_of
from spades.api.schemas.events import GameEvent
from spades.api.schemas.fields import Request, choice, text, whole
from spades.api.schemas.requests import play
from spades.api.schemas.requests.common import MAX_VERSION
from spades.rules.moves import Bid, BlindNil, Move, Pass, Play
from spades.table.shapes import Shape
from spades.table.talk import Presence, Signal
from spades.table.times import Moment


class SocketHelloRequest(Request):
    type = choice(("hello",), "The first message, within 10 s.", required=True)
    token = text(512, "A token or an API key, unless it is in the `Authorization` header.")
    after = whole(0, MAX_VERSION, "Resume after this version.")


class SocketPingRequest(Request):
    type = choice(("ping",), "Asks for a `pong`, to show that the connection is alive.", required=True)


class Door(NamedTuple):
    """A type of message, and the HTTP call that it stands for."""

    path: str
    schema: Schema
    # From the body's fields; None for a signal.
    move: Callable[..., Move] | None


def _door(kind: str, path: str, body: type[Request], move: Callable[..., Move] | None) -> Door:
    envelope: dict[str, fields.Field[Any]] = {
        "type": choice((kind,), "", required=True),
        "id": text(
            MAX_KEY_LENGTH, "The idempotency key, which the answer repeats.", required=move is not None
        ),
    }
    return Door(path, body.from_dict(envelope, name=f"Socket{body.__name__}")(), move)


DOORS = {
    "bid": _door("bid", "bids", play.BidRequest, Bid),
    "play": _door("play", "plays", play.PlayRequest, Play),
    "blind_nil": _door("blind_nil", "blind-nil", play.BlindNilRequest, BlindNil),
    "pass": _door("pass", "passes", play.PassRequest, Pass),
    "signal": _door("signal", "signals", play.SignalRequest, None),
}


class SocketUpdate(Shape):
    type: Annotated[str, "`update`."]
    events: Annotated[list[Annotated[Raw, GameEvent]], "What happened since the update before."]
    view: Annotated[Raw, SeatView] | None = None
    table: Annotated[Raw, GameTable] | None = None


class SocketDone(Shape):
    type: Annotated[str, "`done`: it is stored as durably as after a 200."]
    id: Annotated[str, "That of your message."]
    version: Annotated[int, "The game's version after it."]
    replayed: Annotated[bool | None, "True if an earlier try did it."] = None


class SocketProblem(Shape):
    type: Annotated[str, "`problem`."]
    problem: Problem
    id: Annotated[str | None, "That of your message, if it had one."] = None
    retry_after: Annotated[int | None, "Seconds to wait, as in the `Retry-After` header."] = None


class SocketPong(Shape):
    type: Annotated[str, "`pong`."]
    version: Annotated[int, "The last that this socket was sent."]
    server_time: Annotated[Moment, "The time on the clock that deadlines go by."]


class SocketPresence(Presence):
    type: Annotated[str, "`presence`."]


class SocketSignal(Signal):
    type: Annotated[str, "`signal`."]


def schemas() -> list[Any]:
    from_client = (SocketHelloRequest, *(type(door.schema) for door in DOORS.values()), SocketPingRequest)
    from_server = (SocketUpdate, SocketDone, SocketProblem, SocketPresence, SocketSignal, SocketPong)
    return [*from_client, *map(schema_of, from_server)]
