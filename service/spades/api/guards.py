"""Checking a request's credential and its rate limit, before its body is read."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, Literal

from flask import g, request

from spades.api import spec
from spades.api.call import current_address, log_game
from spades.api.identity import identify
from spades.api.service import service
from spades.api.spec import View
from spades.table.access import Caller
from spades.table.jobs.queues import key_as_owner
from spades.table.refusals import Forbidden, NotFound, RateLimited, Unauthorized
from spades.usecases.callers.limits import Limit

# `api_key_optional` is for calls that are not about one game, where a game's token means nothing.
# `creator` needs an API key, unless the operator allows anonymous games.
Access = Literal["credential", "credential_optional", "api_key", "api_key_optional", "creator"]


def guarded(view: View, access: Access, limit: Limit | None) -> View:
    @wraps(view)
    def check_first(**path: Any) -> Any:
        authorization, game_id = request.environ.get("HTTP_AUTHORIZATION"), path.get("game_id")
        g.caller = caller = identify(service(), authorization, current_address, game_id)
        if game_id:
            log_game(game_id)
        _check(access, caller)
        if limit:
            spend(limit)
        return view(**path)

    is_required = access in ("credential", "api_key")
    return spec.note(check_first, security=[{"bearer": []}] if is_required else [{"bearer": []}, {}])


def require_key(caller: Caller) -> None:
    if caller.key_name is None:
        raise Unauthorized("api_key")


def spend(kind: Limit, amount: int = 1) -> None:
    limits, key_name = service().limits, g.caller.key_name
    limits.spend(kind, key_name or current_address(), key_name is not None, amount)


def can_spend(kind: Limit) -> bool:
    with suppress(RateLimited):
        spend(kind)
        return True
    return False


def current_owner() -> str:
    """The name under which the caller's jobs are queued at the workers."""
    key_name = g.caller.key_name
    return key_as_owner(key_name) if key_name else service().credentials.pseudonym(current_address())


@contextmanager
def guessing(kind: Limit) -> Iterator[None]:
    """Counts a wrong guess. Past the limit no guess is answered, so a right one tells nothing either."""
    spend(kind, 0)
    try:
        yield
    except NotFound:
        spend(kind)
        raise


def _check(access: Access, caller: Caller) -> None:
    if access == "credential" and caller.role == "anonymous":
        raise Unauthorized
    if access in ("api_key", "api_key_optional", "creator") and caller.game_id:
        raise Forbidden("api_key")
    if access == "api_key" or (access == "creator" and not service().allow_anonymous):
        require_key(caller)
