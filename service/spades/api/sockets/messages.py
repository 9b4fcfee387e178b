"""What is sent each way. A client's message is the body of its HTTP call, with a `type` and an `id`."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from marshmallow import Schema, fields
from msgspec import Raw

from spades.api.call import MAX_KEY_LENGTH
from spades.api.problems import Problem, Trouble, problem, retry_after
from spades.api.render import encode, update_fields
from spades.api.schemas.answers import GameTable, SeatView
from spades.api.schemas.derived import schema_of
from spades.api.schemas.events import GameEvent
from spades.api.schemas.fields import Request, choice, text, whole
from spades.api.schemas.requests import play
from spades.api.schemas.requests.common import MAX_VERSION
from spades.live.subscription import News, Update
from spades.rules.cards import Cards
from spades.rules.moves import Action, Move
from spades.table.access import Caller
from spades.table.responses.models import ResponseModel
from spades.table.responses.presence import Presence, Signal
from spades.table.responses.times import Moment
from spades.table.table import Status


class SocketHelloRequest(Request):
    type = choice(("hello",), "The first message, within 10 s.", required=True)
    token = text(512, "A token or an API key, unless it is in the `Authorization` header.")
    after = whole(0, MAX_VERSION, "Resume after this version.")


class SocketPingRequest(Request):
    type = choice(("ping",), "Asks for a `pong`, to show that the connection is alive.", required=True)


class MessageType(NamedTuple):
    """A type of message, and the HTTP call that it stands for."""

    path: str
    schema: Schema
    # From the body's fields; None for a signal.
    move: Callable[..., Move] | None


def _standing_for(kind: str, path: str, body: type[Request], move: Callable[..., Move] | None) -> MessageType:
    envelope: dict[str, fields.Field[Any]] = {
        "type": choice((kind,), "", required=True),
        "id": text(
            MAX_KEY_LENGTH, "The idempotency key, which the answer repeats.", required=move is not None
        ),
    }
    return MessageType(path, body.from_dict(envelope, name=f"Socket{body.__name__}")(), move)


CALLS = {action: _standing_for(action, *call) for action, call in play.MOVES.items()}
CALLS["signal"] = _standing_for("signal", "signals", play.SignalRequest, None)


class SocketUpdate(ResponseModel):
    type: Annotated[str, "`update`."]
    events: Annotated[list[Annotated[Raw, GameEvent]], "What happened since the update before."]
    view: Annotated[Raw, SeatView] | None = None
    table: Annotated[Raw, GameTable] | None = None


class SeatBank(ResponseModel):
    seat: int
    bank_ms: Annotated[int, "The seat's new `bank_ms`."]


class SocketMoves(ResponseModel):
    type: Annotated[str, "`moves`: with `?updates=brief`, in place of an update that has only these events."]
    events: Annotated[list[Annotated[Raw, GameEvent]], "Each is `bid_made`, `card_played` or `trick_won`."]
    turn: Annotated[int | None, "As in a view."] = None
    action: Annotated[Action | None, "As in a view."] = None
    turn_deadline: Annotated[Moment | None, "As in a view."] = None
    pass_count: Annotated[int | None, "As in a view."] = None
    server_time: Annotated[Moment | None, "As in a view."] = None
    legal_bids: Annotated[tuple[int, ...] | None, "As in a view, but absent if empty."] = None
    legal_cards: Annotated[Cards | None, "As in a view, but absent if empty."] = None
    can_claim: Annotated[bool | None, "As in a view."] = None
    can_undo: Annotated[bool | None, "As in a view."] = None
    status: Annotated[Status | None, "If it has changed."] = None
    expires_at: Annotated[Moment | None, "If it has changed."] = None
    spades_played: Annotated[int | None, "If it has changed."] = None
    spades_broken: Annotated[bool | None, "If it has changed."] = None
    tricks_needed: Annotated[list[int] | None, "By team, if any has changed."] = None
    banks: Annotated[list[SeatBank] | None, "Those that have changed."] = None
    hand: Annotated[Cards | None, "Your cards, if these moves have turned them face up."] = None


class SocketDone(ResponseModel):
    type: Annotated[str, "`done`: it is stored as durably as after a 200."]
    id: Annotated[str, "That of your message."]
    version: Annotated[int, "The game's version after it."]
    replayed: Annotated[bool | None, "True if an earlier try did it."] = None


class SocketProblem(ResponseModel):
    type: Annotated[str, "`problem`."]
    problem: Problem
    id: Annotated[str | None, "That of your message, if it had one."] = None
    retry_after: Annotated[int | None, "Seconds to wait, as in the `Retry-After` header."] = None


class SocketPong(ResponseModel):
    type: Annotated[str, "`pong`."]
    version: Annotated[int, "The last that this socket was sent."]
    server_time: Annotated[Moment, "The time on the clock that deadlines go by."]


class SocketPresence(Presence):
    type: Annotated[str, "`presence`."]


class SocketSignal(Signal):
    type: Annotated[str, "`signal`."]


def of_news(news: News, caller: Caller) -> bytes:
    if isinstance(news, Update):
        return b'{"type":"update",%s}' % update_fields(news, caller)
    if isinstance(news, Presence):
        return encode(SocketPresence(news.seats, "presence"))
    return encode(SocketSignal(news.seat, news.code, "signal"))


def problem_of(trouble: Trouble, language: str, sent_id: object = None) -> SocketProblem:
    body, message_id = problem(trouble, language), sent_id if isinstance(sent_id, str) else None
    return SocketProblem("problem", body, message_id, retry_after(trouble, body.status))


def schemas() -> list[Any]:
    from_client = (SocketHelloRequest, *(type(each.schema) for each in CALLS.values()), SocketPingRequest)
    from_server = (SocketUpdate, SocketDone, SocketProblem, SocketPresence, SocketSignal, SocketPong)
    return [*from_client, *map(schema_of, (*from_server, SocketMoves))]
