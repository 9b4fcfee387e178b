from contextlib import nullcontext

from flask import Response

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import no_content, reply, reply_table, table_json
from spades.api.schemas.answers import IssuedToken, JoinedGame
from spades.api.schemas.requests import (
    JoinRequest,
    QuickMatchRequest,
    RematchRequest,
    SeatQuery,
    StartRequest,
    SwapRequest,
)
from spades.api.schemas.table import GameTable
from spades.rules.options import resolve
from spades.table.seat import DEFAULT_LEVEL, Seat
from spades.usecases import hosting, joining, play

route = Routes("lobby", "Finding a seat, arranging the table, and leaving it.")


@route("POST", "/join", body=JoinRequest, answer=JoinedGame, status=201, credential="optional", errors=(409,))
def join_game(call: Call) -> Response:
    """Join a game

    By invite code, or by id if the game is public. The last seat filled deals the cards.
    """
    player, body = _newcomer(call), call.body
    with call.guessing("wrong_invite") if "invite_code" in body else nullcontext():
        seated = joining.join(
            call.tables, call.asker, player, body.get("seat"), body.get("invite_code"), body.get("game_id")
        )
    return _reply_seated(call, seated)


@route("POST", "/quick-match", body=QuickMatchRequest, answer=JoinedGame, status=201, credential="optional")
def quick_match(call: Call) -> Response:
    """Play with whoever is there

    Seats you with others who asked for the same rules under the same API key name, with a 60 s clock.
    It needs an API key wherever creating a game does.
    """
    call.require_right_to_create()
    rules, bots_after = resolve(**call.body.get("rules", {})), call.body.get("bots_after_seconds")
    return _reply_seated(
        call, joining.quick_match(call.tables, call.asker, _newcomer(call), rules, bots_after)
    )


@route("POST", "/games/<game_id>/swap", body=SwapRequest, answer=GameTable, errors=(409,))
def swap_seats(call: Call) -> Response:
    """Choose partners

    The host swaps the occupants of two seats in the lobby. Their tokens follow them.
    """
    call.spend("arrange")
    return reply_table(call, hosting.swap(call.tables, call.game_id, call.asker, *call.body["seats"]))


@route("POST", "/games/<game_id>/start", body=StartRequest, answer=GameTable, errors=(409,))
def start_game(call: Call) -> Response:
    """Start with bots

    The host, or the first to ask for a rematch, fills the open seats with bots and deals.
    """
    level = call.body.get("level", DEFAULT_LEVEL)
    return reply_table(call, hosting.start(call.tables, call.game_id, call.asker, level))


@route("DELETE", "/games/<game_id>/seats/<int(max=3):seat>", answer=GameTable, errors=(409,))
def remove_player(call: Call, seat: int) -> Response:
    """Remove a player

    The host opens a seat in the lobby. Its token ends, and the invite code is replaced.
    """
    return reply_table(call, hosting.remove(call.tables, call.game_id, call.asker, seat))


@route("POST", "/games/<game_id>/seats/<int(max=3):seat>/token", answer=IssuedToken)
def reissue_token(call: Call, seat: int) -> Response:
    """Replace a seat's token

    By the API key or the seat itself. The old token ends, with its open streams; it may still repeat this
    one request.
    """
    call.spend("arrange")
    answer = play.reissue_token(call.tables, call.game_id, call.asker)
    token = call.service.credentials.token("seat", call.game_id, answer.grants[0].nonce)
    return reply({"token": token}, replayed=answer.replayed)


@route("POST", "/games/<game_id>/leave", query=SeatQuery, status=204, errors=(409,))
def leave_game(call: Call) -> Response:
    """Leave the table

    In the lobby the seat is open again; once the cards are dealt, a bot takes it. Your token ends.
    """
    return no_content(play.leave(call.tables, call.game_id, call.asker).replayed)


@route(
    "POST",
    "/games/<game_id>/rematch",
    body=RematchRequest,
    query=SeatQuery,
    answer=JoinedGame,
    status=201,
    errors=(409,),
)
def ask_for_rematch(call: Call) -> Response:
    """Play again

    Gives you your seat in a new, freshly shuffled game: the same one however many ask. It is dealt when all
    the humans are back, or when the first to ask starts it. The finished table gains `rematch_id`.
    """
    call.spend("join")
    seated = joining.ask_rematch(call.tables, call.game_id, call.asker, call.body.get("entropy"))
    return _reply_seated(call, seated)


def _newcomer(call: Call) -> Seat:
    call.refuse_tokens()
    call.check_external_ids(call.body.get("external_id"))
    call.spend("join")
    body = call.body
    return Seat("human", body.get("name"), external_id=body.get("external_id"), entropy=body.get("entropy"))


def _reply_seated(call: Call, seated: joining.Seated) -> Response:
    call.about(seated.snapshot.table.id)
    joined = {
        "game": table_json(call.tables.store.games, seated.snapshot, "members"),
        "seat": seated.seat,
        "token": call.service.credentials.token("seat", call.game_id, seated.nonce),
    }
    return reply(joined, 201, seated.replayed)
