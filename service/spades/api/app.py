"""The Flask application, and the OpenAPI document that flask-smorest makes of its routes."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Request, Response, current_app, request
from flask.sessions import NullSession, SessionInterface
from flask_cors import CORS
from flask_smorest import Api
from werkzeug.routing import IntegerConverter

from spades.api import spec
from spades.api.compression import gzip_answer
from spades.api.observed import Observed
from spades.api.problems import answer_error
from spades.api.render import ModelsAsJson
from spades.api.routes import coach, director, games, history, live, lobby, play, rules
from spades.api.routes.site import site
from spades.api.service import Service
from spades.api.shedding import incoming_call, note_failure
from spades.api.sockets import route as sockets
from spades.failures import StoreUnavailable

_CONFIG = {
    "API_TITLE": "Spades",
    "API_VERSION": "1",
    # The version that client generators handle best.
    "OPENAPI_VERSION": "3.0.3",
    "API_SPEC_OPTIONS": {"info": {"description": spec.DESCRIPTION}, "servers": [{"url": "/"}]},
    "OPENAPI_URL_PREFIX": "/",
    "OPENAPI_SWAGGER_UI_PATH": "/docs",
    "OPENAPI_SWAGGER_UI_URL": "/docs/assets/",
    "OPENAPI_SWAGGER_UI_CONFIG": {"validatorUrl": None, "tryItOutEnabled": True},
}
_EXPOSED_HEADERS = ["Date", "ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-Id"]


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class _Seat(IntegerConverter):
    """With `int(max=3)`, Werkzeug answers 405 for seat 4 on a path that has two methods."""

    regex = "0*[0-3]"


class _Flask(Flask):
    """Without the work that Flask does on each request for sessions and async views."""

    json_provider_class = ModelsAsJson
    session_interface = _NoSessions()

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        self._app.register_error_handler(Exception, _note_and_answer)

    def _register_responses(self) -> None:
        """flask-smorest's own would put an unused `Error` model in every generated client."""

    def _register_pagination_header(self) -> None:
        """And this one a `PaginationMetadata`."""


def _note_and_answer(error: Exception) -> Response:
    if isinstance(error, StoreUnavailable):
        note_failure(current_app.extensions["spades"], incoming_call(current_app, request.environ))
    return answer_error(error)


def create_app(service: Service) -> Flask:
    app, _ = _documented_app()
    app.extensions["spades"] = service
    app.register_blueprint(site(service))
    app.register_blueprint(sockets.blueprint)
    if service.compression:
        app.after_request(gzip_answer)
    if service.cors_origins:
        CORS(app, origins=list(service.cors_origins), expose_headers=_EXPOSED_HEADERS, max_age=7200)
    app.wsgi_app = Observed(app.wsgi_app)  # type: ignore[method-assign]
    return app


def openapi_document() -> dict[str, Any]:
    document: dict[str, Any] = _documented_app()[1].spec.to_dict()
    return document


def _documented_app() -> tuple[Flask, Api]:
    app = _Flask("spades", static_folder=None)
    app.config.update(_CONFIG)
    app.url_map.merge_slashes = False
    app.url_map.converters["seat"] = _Seat
    api = _Api(app)
    spec.add_components(api.spec)
    for module in (games, lobby, play, live, history, coach, director, rules):
        api.register_blueprint(module.blp)
    spec.add_messages(api.spec)
    spec.mark_nullable(api.spec)
    return app, api
