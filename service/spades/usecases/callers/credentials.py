"""Tokens and API keys. A token is `<role>.<game id>.<nonce>.<HMAC of those>`, so none is ever stored."""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from spades.store.health.server import Server
from spades.table.access import Caller, Role
from spades.table.refusals import Unauthorized
from spades.table.table import GAME_ID_PATTERN

_TOKEN = re.compile(
    rf"(seat|host|spectator)\.({GAME_ID_PATTERN})\.([0-9a-f]{{0,32}})\.([\w-]{{32}})", re.ASCII
)


def new_nonce() -> str:
    return secrets.token_hex(8)


class Credentials:
    def __init__(
        self, server: Server, secret_keys: Sequence[str], api_keys: Sequence[tuple[str, str]]
    ) -> None:
        self._server = server
        self._secret_keys = list(secret_keys)
        self._kept_in_redis = not secret_keys
        # Looked up by hash, so that the time of a comparison says nothing of a key.
        self._key_names = {_hash(key): name for name, key in api_keys}

    def token(self, role: Role, game_id: str, nonce: str) -> str:
        self._follow_redis()
        claim = f"{role}.{game_id}.{nonce}"
        return f"{claim}.{_sign(self._secret_keys[0], claim)}"

    def identify(self, credential: str) -> Caller:
        caller = self.recognise(credential)
        if caller is None and _TOKEN.fullmatch(credential) and self._follow_redis():
            caller = self.recognise(credential)
        if caller is None:
            raise Unauthorized("unknown")
        return caller

    def recognise(self, credential: str) -> Caller | None:
        """By the keys at hand, with no call to Redis."""
        if token := _TOKEN.fullmatch(credential):
            return Caller(cast(Role, token[1]), token[2], token[3]) if self._is_signed(credential) else None
        name = self._key_names.get(_hash(credential))
        return Caller("key", None, name) if name else None

    def pseudonym(self, address: str) -> str:
        """There are few enough addresses to try them all against a plain hash, so this one has a key."""
        if not self._secret_keys:
            self._follow_redis()
        return _sign(self._secret_keys[0], f"address {address}")[:12]

    def fingerprints(self) -> str:
        self._follow_redis()
        return " ".join(_sign(key, "fingerprint")[:12] for key in self._secret_keys)

    def _is_signed(self, token: str) -> bool:
        claim, _, signature = token.rpartition(".")
        return any(hmac.compare_digest(_sign(key, claim), signature) for key in self._secret_keys)

    def _follow_redis(self) -> bool:
        """Asked anew each time, so that processes agree again even after Redis has lost the key."""
        if self._kept_in_redis:
            proposed = self._secret_keys[0] if self._secret_keys else secrets.token_urlsafe(32)
            self._secret_keys = [self._server.secret_key(proposed)]
        return self._kept_in_redis


@lru_cache(maxsize=16_384)
def _sign(key: str, claim: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(key.encode(), claim.encode(), "sha256")[:24]).decode()


def _hash(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
