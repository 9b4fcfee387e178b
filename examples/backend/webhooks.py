"""What the service tells us. A message can come twice, and in any order, so each step here is done once."""

import daily
import duplicate
import history
import ranked
import standardwebhooks
from database import db
from flask import Blueprint, abort, current_app, request
from flask.typing import ResponseReturnValue
from spades_client.models import GameResult, Webhook, WebhookData
from studio import push_your_turn

routes = Blueprint("webhooks", __name__)


@routes.post("/webhooks")
def receive() -> ResponseReturnValue:
    verifier = standardwebhooks.Webhook(current_app.config["WEBHOOK_SECRET"])
    try:
        message = Webhook.from_dict(verifier.verify(request.get_data(), dict(request.headers)))
    except standardwebhooks.WebhookVerificationError:
        abort(401, "The signature is wrong, or too old.")
    # Another type can share its version with a turn, which would then pass for old news.
    if message.type_ not in ("turn_started", "game_finished", "game_deleted"):
        return "", 204
    data = message.data
    # One transaction: if any of it fails, none is kept, and the service sends the message again.
    with db():
        if message.type_ == "game_finished" and data.result:
            finish(message, data.result)
        if is_newest(data) and message.type_ == "turn_started" and data.external_id:
            push_your_turn(data.external_id, data.game_id)
    return "", 204


def finish(message: Webhook, result: GameResult) -> None:
    data = message.data
    record = history.fetch_record(data.game_id)
    # The first write also takes SQLite's lock, so two games can't update one rating at once.
    if not history.archive(data.game_id, message.timestamp, record):
        return
    if result.reason != "aborted":
        history.add_results(data.game_id, result, record)
    if ranked.is_rated(result):
        ranked.rate(result)
    if data.group:
        duplicate.score(data.game_id, result, record)
    if record and data.metadata and "daily" in data.metadata:
        daily.score(data.metadata["daily"], result, record)


def is_newest(data: WebhookData) -> bool:
    """Notes the version, and says whether it is above all that we had heard of for its game."""
    query = """INSERT INTO versions VALUES (?, ?) ON CONFLICT (game_id)
               DO UPDATE SET version = excluded.version WHERE excluded.version > version"""
    return db().execute(query, (data.game_id, data.version)).rowcount == 1
