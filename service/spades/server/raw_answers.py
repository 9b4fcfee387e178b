"""Problems that the gunicorn worker writes to a socket itself, for requests that never reach Flask."""

import secrets
from collections.abc import Collection, Mapping
from functools import lru_cache
from http import HTTPStatus

import msgspec
from werkzeug import Request

from spades.api import problems
from spades.api.words import language_of
from spades.rules.refusals import Refusal
from spades.table.refusals import Overloaded


def closing_answer(refusal: Refusal, request_id: str) -> bytes:
    head, body = _head_and_body(refusal, "en")
    return b"%sX-Request-Id: %s\r\nConnection: close\r\n\r\n%s" % (head, request_id.encode(), body)


def overloaded_answer(method: str, headers: Mapping[str, str], cors_origins: Collection[str]) -> bytes:
    head, body = _overloaded(headers.get("ACCEPT-LANGUAGE", "")[:100])
    origin = headers.get("ORIGIN")
    if origin and (origin in cors_origins or "*" in cors_origins):
        allowed = origin if origin in cors_origins else "*"
        head += b"Access-Control-Allow-Origin: %s\r\n" % allowed.encode()
        head += b"Access-Control-Expose-Headers: Retry-After\r\n"
    return b"%sX-Request-Id: %s\r\n\r\n%s" % (
        head,
        secrets.token_hex(8).encode(),
        b"" if method == "HEAD" else body,
    )


@lru_cache(maxsize=64)
def _overloaded(accept_language: str) -> tuple[bytes, bytes]:
    language = language_of(Request({"HTTP_ACCEPT_LANGUAGE": accept_language}))
    head, body = _head_and_body(Overloaded("busy"), language)
    return head + b"Retry-After: 1\r\nCache-Control: no-store\r\n", body


def _head_and_body(refusal: Refusal, language: str) -> tuple[bytes, bytes]:
    problem = problems.problem(refusal, language)
    body = msgspec.json.encode(problem)
    head = (
        f"HTTP/1.1 {problem.status} {HTTPStatus(problem.status).phrase}\r\n"
        f"Content-Type: {problems.MEDIA_TYPE}\r\nContent-Language: {language}\r\n"
        f"Content-Length: {len(body)}\r\n"
    )
    return head.encode(), body
