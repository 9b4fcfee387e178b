"""A duplicate event: each round, every table plays one board, and then the East-West pairs move on."""

from datetime import UTC, datetime, timedelta
from typing import Any

import seeds
from database import db, rows
from flask import Blueprint, abort, current_app, request
from flask.typing import ResponseReturnValue
from match_points import standings
from spades_client import models
from spades_client.api.director import unseal_game
from spades_client.api.games import create_game, get_table
from spades_client.api.lobby import get_token, join_game
from studio import require_director, signed_in_player

from service import key_for, ok, spades

BOARDS = range(1, 9)
MOST_PLAYERS = 400
ROUND_TIME = timedelta(minutes=8)

routes = Blueprint("duplicate", __name__, url_prefix="/events/<string(maxlength=40):event>")


@routes.put("")
def open_event(event: str) -> ResponseReturnValue:
    require_director()
    with db():
        db().execute("INSERT OR IGNORE INTO events VALUES (?)", (event,))
    return show_event(event)


@routes.get("")
def show_event(event: str) -> ResponseReturnValue:
    """Each board's hash is public from the start, so that the director can't choose the cards later."""
    tables, boards = tables_of(event), []
    for board in BOARDS:
        seed = seeds.seed_for(board_name(event, board))
        boards.append(
            {
                "board": board,
                "seed_hash": seeds.hash_of(seed),
                "seed": None if seeds.is_secret(seed) else seed,
            }
        )
    return {
        "boards": boards,
        "pairs": [pair.split() for pair in pairs_in(event)],
        "standings": standings(tables),
    }


@routes.post("/pairs")
def sign_up(event: str) -> ResponseReturnValue:
    """With ?partner=cy. The pair is in once cy has named this player too."""
    player, partner = signed_in_player(), request.args.get("partner", "")[:41]
    if tables_of(event) or len(rows("SELECT 1 FROM sign_ups WHERE event = ?", event)) >= MOST_PLAYERS:
        abort(409, "This event has begun, or is full.")
    with db():
        db().execute("REPLACE INTO sign_ups VALUES (?, ?, ?)", (event, player, partner))
    return {"is_in": " ".join(sorted((player, partner))) in pairs_in(event)}


@routes.post("/seat")
def take_seat(event: str) -> ResponseReturnValue:
    """At this round's table. Asking again gives the same token."""
    player = signed_in_player()
    mine = [table for table in this_round(event) if table["game_id"] and player in players_at(table)]
    if not mine:
        abort(404, "You have no table in this round.")
    game, seat = ok(get_table.sync(mine[0]["game_id"], client=spades())), players_at(mine[0]).index(player)
    if game.seats[seat].kind == "human":
        return {"game_id": game.id, "token": ok(get_token.sync(game.id, seat, client=spades())).token}
    join = models.JoinRequest(invite_code=game.invite_code, external_id=player, name=player)
    joined = ok(join_game.sync(client=spades(), body=join, idempotency_key=key_for(player, game.id)))
    return {"game_id": game.id, "token": joined.token}


def start_round(event: str, board: int) -> None:
    """Safe to repeat. The seating is stored first, so a repeat asks the service for the very same games."""
    tables, pairs = tables_of(event), pairs_in(event)
    earlier = [table for table in tables if table["board"] < board]
    count = len(pairs) // 2  # an odd pair, the last to sign up, sits out
    if (
        count < 2
        or board not in BOARDS
        or sum(table["is_finished"] for table in earlier) < count * (board - 1)
    ):
        abort(409, "A round needs four pairs or more, and the round before it must be over.")
    starts_at = datetime.now(UTC) + timedelta(seconds=int(current_app.config["SECONDS_TO_SIT"]))
    with db():
        for number in range(count):
            north_south, east_west = pairs[2 * number], pairs[2 * ((number - board + 1) % count) + 1]
            db().execute(
                "INSERT OR IGNORE INTO tables (event, board, number, starts_at, north_south, east_west)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (event, board, number + 1, starts_at.isoformat(), north_south, east_west),
            )
    for table in rows("SELECT * FROM tables WHERE event = ? AND board = ? AND game_id IS NULL", event, board):
        _create_game(table)


def _create_game(table: dict[str, Any]) -> None:
    name, starts_at = board_name(table["event"], table["board"]), datetime.fromisoformat(table["starts_at"])
    game = models.CreateGameRequest(
        seats=[models.SeatRequest("open", external_id=player) for player in players_at(table)],
        rules=models.RulesRequest(max_hands=1),
        seed=seeds.seed_for(name),
        group=name,
        starts_at=starts_at,
        ends_at=starts_at + ROUND_TIME,
        turn_seconds=int(current_app.config["TURN_SECONDS"]),
        absence="forfeit",
        assistance=False,
        signals=False,
        rematch=False,
    )
    created = ok(
        create_game.sync(client=spades(), body=game, idempotency_key=key_for(name, str(table["number"])))
    )
    with db():
        query = "UPDATE tables SET game_id = ? WHERE event = ? AND board = ? AND number = ?"
        db().execute(query, (created.game.id, table["event"], table["board"], table["number"]))


def score(game_id: str, result: models.GameResult, record: models.GameRecord | None) -> None:
    """Notes a table's result, and unseals the board if that table was the last to finish it."""
    if not (found := rows("SELECT * FROM tables WHERE game_id = ?", game_id)):
        # Its game was made, but we have yet to store the id. The service will send this again.
        abort(503, "This game is not known yet.")
    scores = [line.score for line in record.hands[0].teams] if record and record.hands else [None, None]
    was_given_up = result.reason in ("forfeit", "resigned")
    db().execute(
        "UPDATE tables SET is_finished = 1, north_south_score = ?, east_west_score = ?,"
        " north_south_lost = ?, east_west_lost = ? WHERE game_id = ?",
        (*scores, *(was_given_up and team not in result.winners for team in "AB"), game_id),
    )
    event, board = found[0]["event"], found[0]["board"]
    tables = rows("SELECT * FROM tables WHERE event = ? AND board = ?", event, board)
    if all(table["is_finished"] for table in tables):
        seeds.publish(board_name(event, board))
        for table in tables:
            answer = unseal_game.sync(table["game_id"], client=spades())
            if not (isinstance(answer, models.Problem) and answer.code == "not_found"):
                ok(answer)


def board_name(event: str, board: int) -> str:
    """It names the board's seed, and is the `group` of its games."""
    return f"{event}, board {board}"


def pairs_in(event: str) -> list[str]:
    query = """SELECT one.player || ' ' || other.player AS pair FROM sign_ups AS one JOIN sign_ups AS other
               ON (other.event, other.player, other.partner) = (one.event, one.partner, one.player)
               WHERE one.event = ? AND one.player < other.player ORDER BY max(one.rowid, other.rowid)"""
    return [row["pair"] for row in rows(query, event)]


def tables_of(event: str) -> list[dict[str, Any]]:
    if not rows("SELECT 1 FROM events WHERE name = ?", event):
        abort(404, "There is no such event.")
    return rows("SELECT * FROM tables WHERE event = ? ORDER BY board, number", event)


def this_round(event: str) -> list[dict[str, Any]]:
    tables = tables_of(event)
    return [table for table in tables if table["board"] == tables[-1]["board"]]


def players_at(table: dict[str, Any]) -> list[str]:
    """By seat: North, East, South, West."""
    (north, south), (east, west) = table["north_south"].split(), table["east_west"].split()
    return [north, east, south, west]
