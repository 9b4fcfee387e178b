"""The request as a use case takes it: who is asking, and their idempotency key."""

from collections.abc import Callable

from flask import g, request

from spades.api.addresses import address_of, is_local
from spades.api.body import json_body
from spades.api.identity import acting_for
from spades.api.service import service
from spades.rules.refusals import Fault, Invalid
from spades.table.access import Caller, Role
from spades.table.lobby.fingerprints import Address
from spades.table.table import Table
from spades.usecases.changes.calls import Answer, Call, call_with_key, plain_key
from spades.usecases.changes.tables import Decide

MAX_KEY_LENGTH = 255
# With no credential, the key alone stands between a stranger and the tokens of a replayed answer.
MIN_ANONYMOUS_KEY_LENGTH = 16


def current_caller() -> Caller:
    """Whoever the route's guard identified, acting for a seat if the request names one."""
    caller: Caller = g.caller
    return caller


def act_for(seat: int | None, is_present: bool = True) -> None:
    if seat is not None:
        g.caller = acting_for(g.caller, seat, is_present)


def current_call() -> Call:
    caller, environ = current_caller(), request.environ
    key = environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None or environ["REQUEST_METHOD"] not in ("POST", "PUT"):
        return Call(caller)
    # WSGI gives a header's bytes as Latin-1. Escaping those that are not UTF-8 keeps different keys apart.
    key = key.encode("latin-1").decode(errors="backslashreplace")
    shortest = MIN_ANONYMOUS_KEY_LENGTH if caller.role == "anonymous" else 1
    if len(plain_key(environ["HTTP_IDEMPOTENCY_KEY"])) < shortest or len(plain_key(key)) > MAX_KEY_LENGTH:
        raise Invalid(Fault("Idempotency-Key", "idempotency_key", {"low": shortest, "high": MAX_KEY_LENGTH}))
    return call_with_key(caller, key, environ.get("spades.game_id"), request.path, json_body(environ))


def change_if(may: Callable[[Table, Caller], object], game_id: str, decide: Decide) -> Answer:
    """For a route that is no more than a check of table/access.py and a decision."""
    return service().tables.change_if(may, game_id, current_call(), decide)


def current_address() -> str:
    return address_of(request.environ, service().proxies)


def player_address() -> Address | None:
    """None for an API key, whose address says nothing of its player."""
    address = current_address()
    return None if g.caller.key_name else Address(address, is_local(address))


def issue_token(role: Role, game_id: str, nonce: str) -> str:
    request.environ["spades.holds_token"] = True
    return service().credentials.token(role, game_id, nonce)


def log_game(game_id: str) -> None:
    """Names the game that the request is about, for its line in the log."""
    request.environ["spades.game_id"] = game_id
