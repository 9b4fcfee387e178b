"""flask-smorest's blueprint, with our way of reading a body, and what every operation has in the spec."""

from collections.abc import Callable
from typing import Any, NoReturn

import flask_smorest
from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from spades.api import spec
from spades.api.body import json_body
from spades.api.overload import Priority, shed_as
from spades.api.schemas.fields import faults_in
from spades.api.schemas.requests.common import EmptyRequest
from spades.api.spec import Decorator
from spades.rules.refusals import Invalid


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        return json_body(req.environ)

    def parse(self, argmap: Any, req: Request | None = None, **options: Any) -> Any:
        # Most moves and views have no query, and no query has a required field or a default.
        if options["location"] == "query" and not request.query_string:
            return {}
        return super().parse(argmap, req, **options)

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()  # by location, of which there is one
        raise Invalid(*faults_in(messages))


parser = Parser()
# For a POST that takes nothing: a field in its body is refused like any other unknown one.
empty_body = parser.use_kwargs(EmptyRequest())


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """The routes under one tag of the spec. A view's name is its operationId."""

    ARGUMENTS_PARSER = parser
    # flask-smorest has no annotations of its own.
    arguments: Callable[..., Decorator]
    response: Callable[..., Decorator]
    alt_response: Callable[..., Decorator]

    def __init__(self, tag: str, description: str) -> None:
        super().__init__(tag, __name__, url_prefix="/v1", description=description)
        self._prepare_doc_cbks.append(spec.complete_operation)

    def route(self, rule: str, *, shed: Priority, **options: Any) -> Decorator:
        """`shed` says how soon the route is refused under overload."""
        add_route = super().route(rule, parameters=spec.path_parameters(rule), **options)
        return lambda view: add_route(shed_as(shed)(spec.note(view, name=view.__name__)))
