"""A studio's backend for a Spades app. `./start` runs it, and docs/backends.md shows it in use."""

import casual
import daily
import database
import director
import duplicate
import history
import inbox
import ranked
import webhooks
from flask import Flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

import service


def create_app() -> Flask:
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=1024 * 1024, BOTS_AFTER_SECONDS=60, SECONDS_TO_SIT=60, TURN_SECONDS=30
    )
    # STUDIO_SPADES_URL, STUDIO_API_KEY, STUDIO_WEBHOOK_SECRET, STUDIO_DIRECTOR_PASSWORD and STUDIO_DATABASE.
    app.config.from_prefixed_env("STUDIO", loads=str)
    database.init_app(app)
    service.init_app(app)
    for feature in (ranked, casual, inbox, daily, duplicate, director, history, webhooks):
        app.register_blueprint(feature.routes)
    app.register_error_handler(HTTPException, error_as_json)
    return app


def error_as_json(error: HTTPException) -> ResponseReturnValue:
    return {"detail": error.description}, error.code or 500
