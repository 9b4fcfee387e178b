"""The director's page: it starts each round, shows every table, and steps in."""

from uuid import uuid4

from duplicate import BOARDS, board_name, start_round, tables_of, this_round
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from match_points import standings
from spades_client import models
from spades_client.api.director import add_time, adjust_score, forfeit_game, pause_game, resume_game
from spades_client.api.games import list_games
from studio import require_director

from service import key_for, ok, spades

ADDED_SECONDS = 120

routes = Blueprint("director", __name__, url_prefix="/events/<string(maxlength=40):event>/director")
routes.before_request(require_director)


@routes.get("")
def page(event: str) -> ResponseReturnValue:
    tables = this_round(event)
    board = tables[0]["board"] if tables else 0
    # A round whose games were not all made is started again, which makes the rest.
    next_board = board + all(table["game_id"] for table in tables)
    return render_template(
        "director.html",
        event=event,
        board=board,
        next_board=next_board if next_board in BOARDS else None,
        tables=tables,
        games={game.id: game for game in games_of(event)},
        standings=standings(tables_of(event)),
        # Sent back with each button, so that a second click changes nothing.
        click=uuid4().hex,
    )


@routes.post("/rounds/<int:board>")
def start(event: str, board: int) -> ResponseReturnValue:
    start_round(event, board)
    return back_to_the_page(event)


@routes.post("/<any(pause, resume, 'add-time'):action>")
def at_every_table(event: str, action: str) -> ResponseReturnValue:
    for game in games_of(event):
        key = key_for(action, request.form["click"])
        if action == "add-time" and game.status != "finished":
            body = models.AddTimeRequest(ADDED_SECONDS)
            answer = add_time.sync(game.id, client=spades(), body=body, idempotency_key=key)
        elif game.status in ("waiting", "finished"):
            continue
        elif action == "pause":
            answer = pause_game.sync(
                game.id, client=spades(), body=models.PauseRequest(), idempotency_key=key
            )
        else:
            answer = resume_game.sync(game.id, client=spades(), idempotency_key=key)
        # One table that has just finished must not keep the call from the rest.
        if not (isinstance(answer, models.Problem) and answer.code == "game_finished"):
            ok(answer)
    return back_to_the_page(event)


@routes.post("/tables/<game_id>/<any(adjust, forfeit):action>")
def at_one_table(event: str, game_id: str, action: str) -> ResponseReturnValue:
    key, points = key_for(action, request.form["click"]), request.form.get("points", type=int)
    if action == "forfeit":
        forfeit = models.ForfeitRequest(["A" if request.form["team"] == "A" else "B"])
        ok(forfeit_game.sync(game_id, client=spades(), body=forfeit, idempotency_key=key))
    elif points is None:
        abort(422, "Give the points as a whole number, such as -20.")
    else:
        adjustment = models.AdjustmentRequest("A" if request.form["team"] == "A" else "B", points)
        ok(adjust_score.sync(game_id, client=spades(), body=adjustment, idempotency_key=key))
    return back_to_the_page(event)


def games_of(event: str) -> list[models.GameTable]:
    """Those of this round. One page holds them all, since an event has at most 100 tables."""
    if not (tables := this_round(event)):
        return []
    return ok(list_games.sync(client=spades(), group=board_name(event, tables[0]["board"]), limit=200)).games


def back_to_the_page(event: str) -> ResponseReturnValue:
    return redirect(url_for(".page", event=event), 303)
