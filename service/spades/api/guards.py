"""Decorators that check a request's credential and its rate limit. They go above any that parse its body."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

from flask import g, request

from spades.api import spec
from spades.api.call import current_address, log_game
from spades.api.identity import identify
from spades.api.service import service
from spades.api.spec import Decorator, View
from spades.table.access import Caller
from spades.table.jobs.queues import key_as_owner
from spades.table.refusals import Forbidden, NotFound, RateLimited, Unauthorized
from spades.usecases.callers.limits import Limit


def credential_required(view: View) -> View:
    return _guard(view, _refuse_anonymous, is_optional=False)


def credential_optional(view: View) -> View:
    return _guard(view, lambda _: None, is_optional=True)


def api_key_required(view: View) -> View:
    return _guard(view, require_key, is_optional=False)


def api_key_optional(view: View) -> View:
    """For calls that are not about one game, where a game's token means nothing."""
    return _guard(view, _refuse_tokens, is_optional=True)


def api_key_required_to_create(view: View) -> View:
    """Unless the operator allows anonymous games."""

    def check(caller: Caller) -> None:
        (_refuse_tokens if service().allow_anonymous else require_key)(caller)

    return _guard(view, check, is_optional=True)


def rate_limited(kind: Limit) -> Decorator:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited(**path: Any) -> Any:
            spend(kind)
            return view(**path)

        return limited

    return decorate


def require_key(caller: Caller) -> None:
    _refuse_tokens(caller)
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


def _guard(view: View, check: Callable[[Caller], None], is_optional: bool) -> View:
    @wraps(view)
    def guarded(**path: Any) -> Any:
        authorization, game_id = request.environ.get("HTTP_AUTHORIZATION"), path.get("game_id")
        g.caller = caller = identify(service(), authorization, current_address, game_id)
        if game_id:
            log_game(game_id)
        check(caller)
        return view(**path)

    return spec.note(guarded, security=[{"bearer": []}, {}] if is_optional else [{"bearer": []}])


def _refuse_anonymous(caller: Caller) -> None:
    if caller.role == "anonymous":
        raise Unauthorized


def _refuse_tokens(caller: Caller) -> None:
    if caller.game_id:
        raise Forbidden("api_key")
