"""Quick match within a skill band, ratings, and the leaderboard."""

from itertools import chain
from uuid import uuid4

from database import db, rows
from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue
from openskill.models import PlackettLuce, PlackettLuceRating
from players import starters, walked_away
from spades_client.api.lobby import quick_match
from spades_client.models import GameResult, QuickMatchRequest
from studio import signed_in_player

from service import key_for, ok, spades

MODEL = PlackettLuce()
# In openskill's points, of which a newcomer has 25. Widen it while you have few players.
BAND_WIDTH = 5

routes = Blueprint("ranked", __name__)


@routes.post("/ranked")
def find_a_table() -> ResponseReturnValue:
    player = signed_in_player()
    wish = QuickMatchRequest(
        external_id=player,
        name=player,
        pool=f"band {round(skill_of(player).mu / BAND_WIDTH)}",
        turn_seconds=30,
        assistance=False,
        signals=False,
        rematch=False,
        # Nobody waits for ever, though a game with a bot is not rated.
        bots_after_seconds=int(current_app.config["BOTS_AFTER_SECONDS"]),
    )
    key = key_for(player, request.headers.get("Idempotency-Key") or uuid4().hex)
    joined = ok(quick_match.sync(client=spades(), body=wish, idempotency_key=key))
    return {"game_id": joined.game.id, "token": joined.token}


@routes.get("/leaderboard")
def leaderboard() -> ResponseReturnValue:
    return rows("SELECT player, rating, games FROM ratings ORDER BY rating DESC, player LIMIT 100")


def skill_of(player: str) -> PlackettLuceRating:
    known = rows("SELECT mu, sigma FROM ratings WHERE player = ?", player)
    return MODEL.rating(**known[0]) if known else MODEL.rating()


def is_rated(result: GameResult) -> bool:
    # Whoever fixed the deals or the seed knew the cards, and whoever fixed the start chose the score.
    if result.reason == "aborted" or result.preset_deals or result.preset_seed or result.preset_start:
        return False
    # A bot has no id, and nobody may hold two seats.
    people = {player.external_id for player in starters(result) if player.external_id}
    return len(people) == len(starters(result))


def rate(result: GameResult) -> None:
    players = starters(result)
    teams = [[each for each in players if each.team == team] for team in sorted({p.team for p in players})]
    before = [[skill_of(str(player.external_id)) for player in team] for team in teams]
    after = MODEL.rate(before, ranks=[team[0].place or 0 for team in teams])
    for player, old, skill in zip(chain(*teams), chain(*before), chain(*after), strict=True):
        # Walking away spares nobody a loss, and earns nobody the bot's win.
        new = old if walked_away(player) and skill.mu > old.mu else skill
        db().execute(
            "INSERT INTO ratings (player, mu, sigma, games) VALUES (?, ?, ?, 1) ON CONFLICT (player)"
            " DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1",
            (player.external_id, new.mu, new.sigma),
        )
