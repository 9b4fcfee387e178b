"""The request as a use case takes it: who is asking, and their idempotency key."""

from typing import Any

from flask import g, request

from spades.api.body import json_body
from spades.api.identity import acting_for
from spades.rules.refusals import Fault, Invalid
from spades.store.ids import digest
from spades.store.move_receipts import IdempotencyKey
from spades.table.access import Caller
from spades.usecases.calls import Call

MAX_KEY_LENGTH = 255
# With no credential, the key alone stands between a stranger and the tokens of a replayed answer.
MIN_ANONYMOUS_KEY_LENGTH = 16


def current_caller(seat: int | None = None) -> Caller:
    """Whoever the route's guard identified, acting for `seat` if the request names one."""
    return acting_for(g.caller, seat)


def current_call(seat: int | None = None) -> Call:
    caller, environ = current_caller(seat), request.environ
    key = environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None or environ["REQUEST_METHOD"] != "POST":
        return Call(caller)
    shortest = MIN_ANONYMOUS_KEY_LENGTH if caller.role == "anonymous" else 1
    if not shortest <= len(key) <= MAX_KEY_LENGTH:
        raise Invalid(Fault("Idempotency-Key", "idempotency_key", {"low": shortest, "high": MAX_KEY_LENGTH}))
    return call_with_key(caller, key, environ.get("spades.game_id"), request.path, json_body(environ))


def call_with_key(caller: Caller, key: str, game_id: str | None, path: str, body: Any) -> Call:
    """A socket's message gives the same as its HTTP call, so either can repeat the other."""
    scope = digest(caller.role, caller.name, game_id or path, key)
    return Call(caller, IdempotencyKey(scope, digest(path, caller.acting_for, body), game_id))


def log_game(game_id: str) -> None:
    """Names the game that the request is about, for its line in the log."""
    request.environ["spades.game_id"] = game_id
