"""Calling the Spades service with our API key.

Nothing is retried here. If a call fails we answer 503, and whoever asked tries again: the player's app
with the same Idempotency-Key, or the service with the same webhook.
"""

import hashlib
from typing import TypeVar, cast

import httpx
from flask import Flask, Response, abort, current_app, make_response
from spades_client import AuthenticatedClient
from spades_client.models import Problem

Answer = TypeVar("Answer")


def init_app(app: Flask) -> None:
    url, key = app.config["SPADES_URL"], app.config["API_KEY"]
    app.extensions["spades"] = AuthenticatedClient(url, key, timeout=httpx.Timeout(5))
    app.register_error_handler(httpx.TransportError, _unavailable)


def spades() -> AuthenticatedClient:
    return cast(AuthenticatedClient, current_app.extensions["spades"])


def ok(answer: Answer | Problem | None) -> Answer:
    """A refusal that the player can act on is passed on. Any other, such as a wrong key, is our trouble."""
    if isinstance(answer, Problem) and answer.status in (404, 409, 422):
        abort(make_response(answer.to_dict(), answer.status))
    if isinstance(answer, Problem) or answer is None:
        abort(_unavailable(answer))
    return answer


def key_for(player: str, wish: str) -> str:
    """An idempotency key. All our calls share one API key, so it must tell the players apart."""
    return hashlib.sha256(f"{player}\n{wish}".encode()).hexdigest()


def _unavailable(cause: object) -> Response:
    current_app.logger.error("A call to the Spades service failed: %r", cause)
    return make_response({"detail": "The game service is out of reach. Try again."}, 503)
