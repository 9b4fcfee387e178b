"""A daily challenge: everyone gets the same deals and the same bots, and has one try."""

from datetime import UTC, datetime, timedelta

from database import db, rows
from flask import Blueprint
from flask.typing import ResponseReturnValue
from players import starters, walked_away
from seeds import seed_for
from spades_client import models
from spades_client.api.games import create_game
from studio import signed_in_player

from service import key_for, ok, spades

HANDS = 3

routes = Blueprint("daily", __name__)


@routes.post("/daily")
def play_today() -> ResponseReturnValue:
    player, day = signed_in_player(), today()
    game = models.CreateGameRequest(
        seats=[models.SeatRequest("human", external_id=player), *[models.SeatRequest("bot")] * 3],
        rules=models.RulesRequest(max_hands=HANDS),
        # A seed seals the game. The archive opens once no game of that day can still be in play.
        seed=seed_for(f"daily {day}", datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(days=2)),
        assistance=False,
        rematch=False,
        metadata=models.CreateGameRequestMetadata.from_dict({"daily": day}),
    )
    # The service knows a key for 24 hours, so asking again today gives the same game, not a second try.
    created = ok(
        create_game.sync(client=spades(), body=game, idempotency_key=key_for(player, f"daily {day}"))
    )
    return {"game_id": created.game.id, "token": created.players[0].token}


@routes.get("/daily")
@routes.get("/daily/<day>")
def standings(day: str | None = None) -> ResponseReturnValue:
    query = "SELECT player, margin FROM daily_scores WHERE day = ? ORDER BY margin DESC, player LIMIT 100"
    return rows(query, day or today())


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def score(day: str, result: models.GameResult, record: models.GameRecord) -> None:
    """By how much the player's team led at the end. Giving up while ahead scores nothing."""
    player = starters(result)[0]
    if player.external_id and result.reason not in ("resigned", "aborted") and not walked_away(player):
        ours, theirs = record.hands[-1].teams
        row = (day, player.external_id, ours.score - theirs.score)
        db().execute("INSERT OR IGNORE INTO daily_scores VALUES (?, ?, ?)", row)
