"""Declaring a route once: what it takes, who may call it and what it answers, for Flask and for the spec."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import flask
from flask import Response
from flask_smorest import Blueprint

from spades.api import spec
from spades.api.body import read_json
from spades.api.call import Call
from spades.api.schemas.described import Described
from spades.api.schemas.fields import Request
from spades.api.schemas.requests import EmptyRequest
from spades.table.refusals import Unauthorized

Handler = Callable[..., Response]


class Routes:
    """The routes under one tag of the spec."""

    def __init__(self, tag: str, description: str) -> None:
        self.blueprint = Blueprint(tag, __name__, url_prefix="/v1", description=description)

    def __call__(
        self,
        method: str,
        path: str,
        *,
        body: type[Request] | None = None,
        query: type[Request] | None = None,
        answer: type[Described] | None = None,
        status: int = 200,
        credential: Literal["required", "optional", "none"] = "required",
        errors: tuple[int, ...] = (),
        also: dict[str, Any] | None = None,
    ) -> Callable[[Handler], Handler]:
        """The handler's name is the operationId, and its docstring the summary and description."""
        body_schema = (body or EmptyRequest)() if method in ("POST", "PUT") else None
        query_schema = query() if query else None

        def declare(handler: Handler) -> Handler:
            @wraps(handler)
            def view(game_id: str | None = None, **path_values: int) -> Response:
                request: Any = flask.request._get_current_object()  # type: ignore[attr-defined]
                document = read_json(request.environ) if body_schema else None
                call = Call(
                    flask.current_app.extensions["spades"],
                    request,
                    document,
                    body_schema.checked(document) if body_schema else {},
                    query_schema.checked(request.args) if query_schema and request.query_string else {},
                )
                if credential != "none":
                    call.authenticate(game_id, path_values.get("seat", call.query.get("seat")))
                if credential == "required" and call.caller.role == "anonymous":
                    raise Unauthorized
                return handler(call, **path_values)

            described = spec.operation(
                handler.__name__, method, body, query, answer, status, credential, errors
            )
            documented = self.blueprint.doc(**described)(view)
            if also:
                # doc() merges mappings, but replaces a list.
                parameters = [*described["parameters"], *also.get("parameters", ())]
                documented = self.blueprint.doc(**also | {"parameters": parameters})(documented)
            self.blueprint.route(path, methods=[method], parameters=spec.path_parameters(path))(documented)
            return handler

        return declare
