"""Who a credential stands for, over HTTP or on a socket."""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from spades.api.service import Service
from spades.failures import StoreUnavailable
from spades.table import access
from spades.table.access import Caller
from spades.table.refusals import Unauthorized
from spades.table.table import GAME_ID_PATTERN

is_game_id = re.compile(GAME_ID_PATTERN).fullmatch


def identify(
    service: Service, authorization: str | None, address: Callable[[], str], game_id: str | None
) -> Caller:
    service.startup_check.require()
    try:
        caller = _bearer_of(service, authorization) if authorization else Caller()
    except Unauthorized:
        with suppress(StoreUnavailable):
            service.limits.spend("wrong_credential", address())
        raise
    if game_id and (not is_game_id(game_id) or caller.game_id not in (None, game_id)):
        raise access.missing(caller)
    return caller


def acting_for(caller: Caller, seat: int | None, is_present: bool = True) -> Caller:
    if seat is None or caller.role == "anonymous":
        return caller
    return replace(caller, acting_for=seat, is_present=is_present or caller.role != "key")


def _bearer_of(service: Service, authorization: str) -> Caller:
    scheme, _, credential = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized
    return service.credentials.identify(credential.strip())
