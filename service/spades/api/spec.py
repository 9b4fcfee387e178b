"""The parts of the OpenAPI document that many operations share."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from apispec import APISpec

from spades.api import problems
from spades.api.body import MAX_BYTES
from spades.api.call import MAX_KEY_LENGTH
from spades.api.examples import GAME_ID, example_of
from spades.api.schemas.answers import StreamUpdate
from spades.api.schemas.derived import schema_of
from spades.api.sockets import messages
from spades.failures import StoreUnavailable
from spades.rules.refusals import Fault, Invalid, MustFollowSuit
from spades.table.jobs.webhooks import Webhook
from spades.table.refusals import Forbidden, NotFound, RateLimited, Unauthorized
from spades.table.responses.presence import Signal

View = Callable[..., Any]
Decorator = Callable[[View], View]

DESCRIPTION = """\
Spades, in partnerships or alone. Create a game with `POST /v1/games`, then send its seat token \
as `Authorization: Bearer …`.

To try the examples, create a game, give its `players[0].token` to **Authorize**, and use its `game.id` as \
`game_id`. Then go down **play** as far as resigning, and on through **live**, **history** and **coach**. \
The example's `deals` give you every spade: leave them out for a shuffled game. The last three calls of \
**play** need house rules, and most of **lobby** needs a game with an `open` seat.

- In an answer, a field with no value is absent, never `null`. In a request, `null` is the same as absent.
- Ignore fields, event types and codes that you don't know.
- Send an `Idempotency-Key` with every POST. After a 5xx or no answer, send the same request and key again.
- `GET /v1/games/{game_id}/socket` is a WebSocket. The schemas named `Socket…` are its messages.
- The schema `Webhook` is the body of the webhooks that an operator can have sent to a backend.
- Every error is `application/problem+json` with a stable `code`. A 4xx changes nothing.
"""

_ERRORS: dict[int, tuple[str, str, problems.Trouble]] = {
    400: ("BadRequest", "The request can't be read", problems.MalformedJson()),
    401: ("Unauthorized", "No credential, a wrong one, or one that has ended", Unauthorized()),
    403: ("Forbidden", "The credential may not do this", Forbidden("seat")),
    404: ("NotFound", "There is no such thing for this credential", NotFound("game")),
    409: ("Conflict", "The game doesn't allow this now", MustFollowSuit(legal_cards=["QH", "7H"])),
    413: ("BodyTooLarge", "The body is over 64 KiB", problems.BodyTooLarge(limit=MAX_BYTES)),
    415: ("UnsupportedMediaType", "The body is not sent as JSON", problems.UnsupportedMediaType()),
    422: (
        "Invalid",
        "`errors` names what is wrong",
        Invalid(Fault("bid", "integer", {"low": 0, "high": 13})),
    ),
    429: ("RateLimited", "Try again after `Retry-After`", RateLimited(retry_after=12)),
    500: ("InternalError", "The outcome is unknown; retry with the same key", problems.InternalError()),
    503: ("Unavailable", "The outcome is unknown; retry with the same key", StoreUnavailable()),
}
_SUCCESSES = {202: "It is asked for, and not ready yet.", 204: "Done."}


def _in_path(name: str, description: str, example: object, **schema: Any) -> dict[str, Any]:
    place = {"name": name, "in": "path", "required": True}
    return place | {"description": description, "schema": schema, "example": example}


_PATH_PARAMETERS = (
    _in_path("game_id", "The game's id.", GAME_ID, type="string"),
    _in_path("seat", "A seat, 0 to 3.", 2, type="integer", minimum=0, maximum=3),
    _in_path("number", "The hand's number, from 1.", 1, type="integer", minimum=1),
)


def header(description: str, kind: str = "string") -> dict[str, Any]:
    return {"description": description, "schema": {"type": kind}}


def add_components(spec: APISpec) -> None:
    components = spec.components
    about = "A seat, host or spectator token, or an API key."
    components.security_scheme("bearer", {"type": "http", "scheme": "bearer", "description": about})
    components.header("RequestId", header("Names this request in the service's logs."))
    components.header("Replayed", header("`true` if this repeats an earlier request with the same key."))
    components.header("RetryAfter", header("Seconds to wait before trying again.", "integer"))
    key = header("Makes a retry safe for 24 hours. A random UUID; at least 16 characters with no credential.")
    key["schema"] |= {"minLength": 1, "maxLength": MAX_KEY_LENGTH}
    components.parameter("IdempotencyKey", "header", {"name": "Idempotency-Key", **key})
    language = header("`fr` gives errors, hints and reviews in French.")
    components.parameter("AcceptLanguage", "header", {"name": "Accept-Language", **language})
    for status, (name, meaning, refusal) in _ERRORS.items():
        codes = ", ".join(f"`{code}`" for code in problems.CODES[status])
        headers = {"X-Request-Id": "RequestId"} | (
            {"Retry-After": "RetryAfter"} if status in (429, 503) else {}
        )
        example = msgspec.to_builtins(problems.problem(refusal))
        content = {problems.MEDIA_TYPE: {"schema": schema_of(problems.Problem), "example": example}}
        components.response(
            name, {"description": f"{meaning}: {codes}.", "headers": headers, "content": content}
        )
    components.schema("StreamUpdate", schema=schema_of(StreamUpdate))
    components.schema("Webhook", schema=schema_of(Webhook))


def add_messages(spec: APISpec) -> None:
    """The schemas that no operation refers to."""
    for schema in (schema_of(Signal), *messages.schemas()):
        spec.components.schema(schema.__name__, schema=schema)


def mark_nullable(spec: APISpec) -> None:
    """Without this, what is absent is false, 0 or the year 1 to a C# client, and Java's sends `[]` for it."""
    for title, schema in spec.components.schemas.items():
        kinds = {"boolean", "integer", "date-time"} | ({"array"} if title.endswith("Request") else set())
        for name, field in schema["properties"].items():
            if kinds & {field.get("type"), field.get("format")} and name not in schema.get("required", ()):
                field["nullable"] = True


def path_parameters(path: str) -> list[dict[str, Any]]:
    return [each for each in _PATH_PARAMETERS if f"{each['name']}>" in path]


def note(view: View, **facts: Any) -> View:
    """Leaves facts for `complete_operation`, where flask-smorest's own decorators leave theirs."""
    view.__dict__["_apidoc"] = view.__dict__.get("_apidoc", {}) | facts
    return view


def may_conflict(view: View) -> View:
    return note(view, may_conflict=True)


def takes_body(view: View) -> bool:
    arguments = view.__dict__["_apidoc"].get("arguments", {})
    return any(each["in"] == "json" for each in arguments.get("parameters", ()))


def complete_operation(doc: dict[str, Any], facts: dict[str, Any], method: str, **_: Any) -> dict[str, Any]:
    """Adds the id, the credential, the shared headers and errors, and the examples."""
    doc["operationId"] = re.sub("_(.)", lambda match: match[1].upper(), facts["name"])
    doc["security"] = facts.get("security", [])
    successes = {status: doc["responses"][status] for status in facts["success_status_codes"]}
    for status, success in successes.items():
        success["description"] = _SUCCESSES.get(status, "The answer.")
        success["headers"] = {"X-Request-Id": "RequestId"} | success.get("headers", {})
        if method in ("post", "put"):
            success["headers"]["Idempotent-Replayed"] = "Replayed"
    parameters = doc.setdefault("parameters", [])
    parameters += ["IdempotencyKey"] if method == "post" else []
    parameters += ["AcceptLanguage", *facts.get("headers", ())]
    parameters += ["IdempotencyKey"] if method == "put" else []  # generated methods keep this order

    body = doc.get("requestBody", {})
    for part in (body, *successes.values()):
        if (content := part.get("content", {}).get("application/json")) and "example" not in content:
            content["example"] = example_of(type(content["schema"]))
    if body:
        body["required"] = bool(body["content"]["application/json"]["schema"].validate({}))

    errors = {400, 500, *(doc["responses"].keys() & _ERRORS)}
    errors |= {409} if "may_conflict" in facts else set()
    errors |= {413, 415, 422} if method in ("post", "put") else set()
    errors |= {401, 403, 404, 429, 503} if doc["security"] else set()
    doc["responses"] = dict(sorted((doc["responses"] | {each: _ERRORS[each][0] for each in errors}).items()))
    return doc


def reads_header(name: str, description: str) -> Decorator:
    return lambda view: note(view, headers=[{"name": name, "in": "header", **header(description)}])
