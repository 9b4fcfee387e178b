"""The archive of finished games, and the statistics drawn from it. With it, the service need keep few."""

import json
from datetime import datetime

from database import db, rows
from flask import Blueprint, Response, abort
from flask.typing import ResponseReturnValue
from players import starters, walked_away
from seeds import is_secret
from spades_client.api.history import get_record
from spades_client.models import GameRecord, GameResult, Problem
from studio import signed_in_player

from service import ok, spades

routes = Blueprint("history", __name__)


@routes.get("/players/<player>")
def statistics(player: str) -> ResponseReturnValue:
    query = """SELECT count(*) AS games, count(*) FILTER (WHERE won) AS wins,
                      ifnull(sum(nils_bid), 0) AS nils_bid, ifnull(sum(nils_made), 0) AS nils_made,
                      (SELECT rating FROM ratings WHERE player = ?) AS rating
               FROM results WHERE player = ?"""
    return rows(query, player, player)[0]


@routes.get("/games/<game_id>/record")
def archived_record(game_id: str) -> ResponseReturnValue:
    """Only for those who played, and not while others may yet play the same deals."""
    query = "SELECT record FROM archive JOIN results USING (game_id) WHERE game_id = ? AND player = ?"
    found = rows(query, game_id, signed_in_player())
    if not found or not found[0]["record"]:
        abort(404, "There is no record of such a game of yours.")
    if is_secret(json.loads(found[0]["record"])["seed"]):
        abort(403, "Others may yet play these deals. Ask again later.")
    return Response(found[0]["record"], mimetype="application/json")


def fetch_record(game_id: str) -> GameRecord | None:
    """None if the game is gone: a webhook is tried for three days, and can outlive its game."""
    answer = get_record.sync(game_id, client=spades())
    return None if isinstance(answer, Problem) and answer.code == "not_found" else ok(answer)


def archive(game_id: str, finished_at: datetime, record: GameRecord | None) -> bool:
    """False if the game was there already."""
    row = (game_id, finished_at.isoformat(), json.dumps(record.to_dict()) if record else None)
    return db().execute("INSERT OR IGNORE INTO archive VALUES (?, ?, ?)", row).rowcount == 1


def add_results(game_id: str, result: GameResult, record: GameRecord | None) -> None:
    for player in starters(result):
        if player.external_id:
            hands = record.hands if record and not player.left else []
            nils = [hand.tricks_taken[player.seat] == 0 for hand in hands if hand.bids[player.seat] == 0]
            won = player.team in result.winners and not walked_away(player)
            row = (player.external_id, game_id, won, len(nils), sum(nils))
            db().execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", row)
