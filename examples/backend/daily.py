"""A daily challenge: everyone gets the same deals and the same bots, and has one try."""

import random
import secrets
from datetime import UTC, datetime

from database import db, rows
from flask import Blueprint
from flask.typing import ResponseReturnValue
from players import starters, walked_away
from spades_client import models
from spades_client.api.games import create_game
from studio import signed_in_player

from service import key_for, ok, spades

HANDS = 3
DECK = [rank + suit for suit in "SHCD" for rank in "AKQJT98765432"]

routes = Blueprint("daily", __name__)


@routes.post("/daily")
def play_today() -> ResponseReturnValue:
    player, day = signed_in_player(), today()
    game = models.CreateGameRequest(
        seats=[models.SeatRequest("human", external_id=player), *[models.SeatRequest("bot")] * 3],
        rules=models.RulesRequest(max_hands=HANDS),
        deals=deals_of(day),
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


def deals_of(day: str) -> list[models.DealRequest]:
    # A secret seed: with the date as the seed, anyone could work out the cards.
    with db():
        db().execute("INSERT OR IGNORE INTO daily_seeds VALUES (?, ?)", (day, secrets.token_hex()))
    dealer = random.Random(rows("SELECT seed FROM daily_seeds WHERE day = ?", day)[0]["seed"])
    decks = [dealer.sample(DECK, len(DECK)) for _ in range(HANDS)]
    return [
        models.DealRequest([models.HeldCardsRequest(deck[seat::4]) for seat in range(4)]) for deck in decks
    ]


def score(day: str, result: models.GameResult, record: models.GameRecord) -> None:
    """By how much the player's team led at the end. Giving up while ahead scores nothing."""
    player = starters(result)[0]
    if player.external_id and result.reason not in ("resigned", "aborted") and not walked_away(player):
        ours, theirs = record.hands[-1].teams
        row = (day, player.external_id, ours.score - theirs.score)
        db().execute("INSERT OR IGNORE INTO daily_scores VALUES (?, ?, ?)", row)
