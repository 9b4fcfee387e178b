"""Every error as RFC 9457 problem+json."""

from typing import Annotated

import msgspec
from flask import Response, request
from werkzeug import exceptions
from werkzeug.routing import WebsocketMismatch

from spades.api.schemas.derived import one_of
from spades.api.words import advice_on, catalog, fill, language_of
from spades.failures import StoreFailure
from spades.monitoring.logs import log
from spades.rules.cards import Cards
from spades.rules.refusals import Invalid, Refusal
from spades.table.refusals import NotFound
from spades.table.responses.models import ResponseModel

Trouble = Refusal | StoreFailure

MEDIA_TYPE = "application/problem+json"
MAX_FAULTS = 20

CODES = {
    400: ("malformed_json", "malformed_request"),
    401: ("unauthorized",),
    403: ("forbidden",),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        *("game_finished", "stale_version", "wrong_phase", "not_your_turn", "illegal_bid"),
        *("card_not_in_hand", "must_follow_suit", "spades_not_broken", "seat_taken", "table_full"),
        *("too_early", "nothing_to_undo", "cannot_claim", "unsupported_table", "paused"),
    ),
    413: ("body_too_large",),
    415: ("unsupported_media_type",),
    422: ("validation_failed", "idempotency_key_reused"),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("store_unavailable", "overloaded", "misconfigured"),
}
_STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}


class MalformedRequest(Refusal):
    code = "malformed_request"


class MalformedJson(Refusal):
    code = "malformed_json"


class BodyTooLarge(Refusal):
    code = "body_too_large"


class UnsupportedMediaType(Refusal):
    code = "unsupported_media_type"


class MethodNotAllowed(Refusal):
    code = "method_not_allowed"


class InternalError(Refusal):
    code = "internal_error"


class FieldError(ResponseModel):
    field: Annotated[str, "Its path in the body, such as `seats.1.name`; or a query parameter or header."]
    message: Annotated[str, "What to send instead."]


class Problem(ResponseModel):
    type: Annotated[str, "`urn:spades:problem:` and the code."]
    title: str
    status: Annotated[int, "The HTTP status."]
    detail: Annotated[str, "What to do, in English or French by `Accept-Language`."]
    code: Annotated[str, one_of("What to switch on.", _STATUS_OF)]
    errors: Annotated[list[FieldError] | None, "With status 422: up to 20 faults."] = None
    legal_bids: Annotated[tuple[int, ...] | None, "With `illegal_bid`."] = None
    legal_cards: Annotated[
        Cards | None, "With `card_not_in_hand`, `must_follow_suit` and `spades_not_broken`."
    ] = None
    needs: Annotated[tuple[str, ...] | None, "With `unsupported_table`: all that the table needs."] = None


def problem(refusal: Trouble, language: str = "en") -> Problem:
    code, facts, words = refusal.code, refusal.facts, catalog(language, "problems")[refusal.code]
    detail = fill(words[refusal.why], facts)
    body = Problem(f"urn:spades:problem:{code}", words["title"], _STATUS_OF[code], detail, code)
    body.legal_bids, body.legal_cards = facts.get("legal_bids"), facts.get("legal_cards")
    body.needs = facts.get("needs")
    if isinstance(refusal, Invalid):
        body.errors = [
            FieldError(each.field, advice_on(each, language)) for each in refusal.faults[:MAX_FAULTS]
        ]
    elif body.status == 422:
        body.errors = [FieldError("Idempotency-Key", detail)]
    return body


def retry_after(refusal: Trouble, status: int) -> int | None:
    """The seconds to wait, where waiting helps."""
    return int(refusal.facts.get("retry_after", 1)) if status in (429, 503) else None


def answer_error(error: Exception) -> Response:
    refusal = as_trouble(error, request.environ.get("spades.request_id"))
    request.environ["spades.code"] = refusal.code
    return problem_response(refusal, language_of(request))


def problem_response(refusal: Trouble, language: str) -> Response:
    body = problem(refusal, language)
    headers = {"Content-Language": language, "Vary": "Accept-Language"}
    match body.status:
        case 401:
            headers["WWW-Authenticate"] = "Bearer"
        case 405:
            headers["Allow"] = ", ".join(refusal.facts["allowed"])
    if (seconds := retry_after(refusal, body.status)) is not None:
        headers["Retry-After"] = str(seconds)
    return Response(msgspec.json.encode(body), body.status, headers, content_type=MEDIA_TYPE)


def as_trouble(error: Exception, request_id: str | None) -> Trouble:
    """It logs an error that was not expected."""
    match error:
        case Refusal() | StoreFailure():
            return error
        case exceptions.NotFound():
            return NotFound()
        case exceptions.MethodNotAllowed():
            return MethodNotAllowed(allowed=sorted(error.valid_methods or ()))
        case WebsocketMismatch():
            return MalformedRequest("socket")
        case exceptions.HTTPException(code=int(status)) if status < 500:
            return MalformedRequest()
    log.error("request_failed", request_id=request_id, exc_info=error)
    return InternalError()
