"""flask-smorest's blueprint, with our way of reading a body, and what every operation has in the spec."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

import flask_smorest
from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from spades.api import spec
from spades.api.body import json_body
from spades.api.call import act_for
from spades.api.guards import Access, guarded
from spades.api.overload import Priority, shed_as
from spades.api.render import table_answer, view_answer
from spades.api.schemas import fields
from spades.api.schemas.answers import GameTable, SeatView
from spades.api.schemas.queries import Query, SeatQuery
from spades.api.spec import Decorator, View
from spades.rules.refusals import Invalid
from spades.usecases.callers.limits import Limit
from spades.usecases.changes.calls import Answer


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
        raise Invalid(*fields.faults_in(messages))


parser = Parser()


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """The routes under one tag of the spec. A view's name is its operationId."""

    ARGUMENTS_PARSER = parser
    # flask-smorest has no annotations of its own.
    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    put: Callable[..., Decorator]
    delete: Callable[..., Decorator]
    arguments: Callable[..., Decorator]
    response: Callable[..., Decorator]
    alt_response: Callable[..., Decorator]

    def __init__(self, tag: str, description: str) -> None:
        super().__init__(tag, __name__, url_prefix="/v1", description=description)
        self._prepare_doc_cbks.append(spec.complete_operation)

    def route(
        self,
        rule: str,
        methods: list[str],
        shed: Priority,
        access: Access | None = "credential",
        limit: Limit | None = None,
    ) -> Decorator:
        """`shed` says how soon the route is refused under overload, and `limit` what each call counts as."""
        add_route = super().route(rule, methods=methods, parameters=spec.path_parameters(rule))

        def declare(view: View) -> View:
            if methods == ["POST"] and not spec.takes_body(view):  # then any field is an unknown one
                view = parser.use_kwargs(fields.Request())(view)
            if access:
                view = guarded(view, access, limit)
            add_route(shed_as(shed)(spec.note(view, name=view.__name__)))
            return view

        return declare

    def query(self, schema: type[Query]) -> Decorator:
        """The view gets the query's fields, but for `seat` and `presence`, which go into `current_caller`."""
        parse = self.arguments(schema(), location="query", as_kwargs=True)
        return (lambda view: parse(_acting_for_seat(view))) if issubclass(schema, SeatQuery) else parse

    def answers_with_table(self, change: Callable[..., Answer]) -> View:
        """For a change that the game may refuse."""
        view = wraps(change)(lambda **given: table_answer(change(**given)))
        return self.response(200, GameTable)(spec.may_conflict(view))

    def answers_with_view(self, change: Callable[..., Answer]) -> View:
        """For a change that is made from a seat, and that the game may refuse."""
        view = wraps(change)(lambda **given: view_answer(change(**given)))
        return self.query(SeatQuery)(self.response(200, SeatView)(spec.may_conflict(view)))


def _acting_for_seat(view: View) -> View:
    @wraps(view)
    def acting(seat: int | None = None, presence: bool = True, **given: Any) -> Any:
        act_for(seat, presence)
        return view(**given)

    return acting
