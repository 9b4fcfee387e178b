"""One request, as a route sees it: its checked input, and who is asking."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask import Request
from prometheus_client import Gauge

from spades.api.limits import Kind
from spades.api.service import Service
from spades.rules.refusals import Fault, Invalid
from spades.store.errors import StoreUnavailable
from spades.store.ids import GAME_ID_PATTERN, digest
from spades.table import access
from spades.table.access import Caller
from spades.table.refusals import Forbidden, NotFound, Unauthorized
from spades.usecases.refusals import Overloaded
from spades.usecases.tables import Asker, Retry
from spades.usecases.watching import Watcher

MAX_KEY_LENGTH = 255
# With no credential, the key alone stands between a stranger and the tokens of a replayed answer.
MIN_ANONYMOUS_KEY_LENGTH = 16

_is_game_id = re.compile(GAME_ID_PATTERN).fullmatch


class Call:
    __slots__ = ("_document", "body", "caller", "game_id", "query", "request", "service", "tables")

    def __init__(
        self, service: Service, request: Request, document: Any, body: dict[str, Any], query: dict[str, Any]
    ) -> None:
        self.service, self.tables, self.request = service, service.tables, request
        self._document, self.body, self.query = document, body, query
        self.caller = Caller()
        self.game_id = ""

    def authenticate(self, game_id: str | None, seat: int | None) -> None:
        if header := self.request.environ.get("HTTP_AUTHORIZATION"):
            scheme, _, credential = header.partition(" ")
            try:
                if scheme.lower() != "bearer":
                    raise Unauthorized
                self.caller = self.service.credentials.identify(credential.strip(), seat)
            except Unauthorized:
                with suppress(StoreUnavailable):
                    self.spend("wrong_credential")
                raise
        if game_id is not None:
            if not _is_game_id(game_id) or self.caller.game_id not in (None, game_id):
                raise access.missing(self.caller)
            self.about(game_id)

    def about(self, game_id: str) -> None:
        self.game_id = self.request.environ["spades.game_id"] = game_id

    @property
    def asker(self) -> Asker:
        """The caller, with the request's idempotency key."""
        caller, request = self.caller, self.request
        key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None or request.method != "POST":
            return Asker(caller)
        shortest = MIN_ANONYMOUS_KEY_LENGTH if caller.role == "anonymous" else 1
        if not shortest <= len(key) <= MAX_KEY_LENGTH:
            raise Invalid(
                Fault("Idempotency-Key", "idempotency_key", {"low": shortest, "high": MAX_KEY_LENGTH})
            )
        scope = digest(caller.role, caller.name, self.game_id or request.path, key)
        return Asker(caller, Retry(scope, digest(request.path, caller.acting_for, self._document)))

    def refuse_tokens(self) -> None:
        """For calls that are about no one game, where a game's token means nothing."""
        if self.caller.game_id:
            raise Forbidden("api_key")

    def require_key(self) -> str:
        self.refuse_tokens()
        if self.caller.key_name is None:
            raise Unauthorized("api_key")
        return self.caller.key_name

    def require_right_to_create(self) -> None:
        if not self.service.allow_anonymous:
            self.require_key()

    def check_external_ids(self, *external_ids: str | None) -> None:
        if any(external_ids) and self.caller.role != "key":
            raise Forbidden("external_id")

    def spend(self, kind: Kind, amount: int = 1) -> None:
        limits, key_name = self.service.limits, self.caller.key_name
        limits.spend(kind, key_name or limits.address_of(self.request.environ), key_name is not None, amount)

    @contextmanager
    def guessing(self, kind: Kind) -> Iterator[None]:
        """Counts a wrong guess. Past the limit no guess is answered, so a right one tells nothing either."""
        self.spend(kind, 0)
        try:
            yield
        except NotFound:
            self.spend(kind)
            raise

    def admit(self, gauge: Gauge) -> tuple[Watcher, Callable[[], None]]:
        """A place to wait in. A credential that many people share is counted by address too."""
        if self.tables.feeds.draining:
            raise Overloaded("draining")
        caller, environ = self.caller, self.request.environ
        address = (
            self.service.limits.address_of(environ) if caller.role in ("anonymous", "spectator") else None
        )
        credential = (self.game_id if caller.role == "key" else None, caller, address)
        environ["spades.waited"] = True
        return self.service.waiting_room.admit(credential, environ.get("gunicorn.socket"), gauge)
