from contextlib import nullcontext
from functools import partial

from flask import Response

from spades.api.blueprint import Blueprint
from spades.api.call import (
    act_for,
    change_if,
    current_call,
    current_caller,
    issue_token,
    log_game,
    player_address,
)
from spades.api.guards import current_owner, guessing, spend
from spades.api.render import Headers, no_content, replay_headers, table_model
from spades.api.schemas.answers import GameTable, IssuedToken, JoinedGame, ReplacedSeat
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import LeaveQuery, RemovalQuery, SeatQuery
from spades.api.schemas.requests import lobby
from spades.api.service import tables
from spades.api.spec import may_conflict
from spades.table import access
from spades.table.lobby import arranging, occupants
from spades.table.responses.models import TableModel
from spades.table.responses.view import audience_at
from spades.table.seat import Kind, Level, Player
from spades.usecases.changes.calls import Answer
from spades.usecases.games import tokens
from spades.usecases.play import playing, stepping_in
from spades.usecases.seating import joining, matchmaking, rematches
from spades.usecases.seating.joining import Join, Seated
from spades.usecases.seating.matchmaking import QuickMatch

blp = Blueprint("lobby", "Finding a seat, arranging the table, and leaving it.")


@blp.post("/join", shed="other", access="api_key_optional", limit="join")
@blp.arguments(lobby.JoinRequest())
@blp.response(201, schema_of(JoinedGame))
@may_conflict
def join_game(join: Join) -> tuple[JoinedGame, Headers]:
    """Join a game

    By invite code, or by id if the game is public. The last seat filled deals the cards, unless
    `auto_start` is false. With `late_join`, either also takes a bot's seat after the deal: unless
    the API key sends the call, the newcomer watches until the next deal. Send `seat` to get your own back.
    """
    with guessing("wrong_invite") if join.invite_code else nullcontext():
        return _joined(joining.join(tables(), current_call(), current_owner(), join, player_address()))


@blp.post("/quick-match", shed="browsing", access="creator", limit="join")
@blp.arguments(lobby.QuickMatchRequest())
@blp.response(201, schema_of(JoinedGame))
@may_conflict
def quick_match(wish: QuickMatch) -> tuple[JoinedGame, Headers]:
    """Play with whoever is there

    Seats you with others under the same API key name who asked for the same rules, `pool` and options. An
    `external_id` that is already waiting gets the seat that it has. With no key, an address gets one seat at
    a table, or two for a party. It needs an API key wherever creating a game does.
    """
    wish = wish._replace(searcher=wish.searcher._replace(address=player_address()))
    return _joined(matchmaking.search(tables(), current_call(), current_owner(), wish, _pay_for_a_table))


@blp.post("/games/<game_id>/swap", shed="other", limit="arrange")
@blp.arguments(lobby.SwapRequest(), as_kwargs=True)
@blp.answers_with_table
def swap_seats(game_id: str, seats: tuple[int, int]) -> Answer:
    """Choose partners

    The host swaps the occupants of two seats in the lobby. Their tokens follow them.
    """
    return change_if(access.may_host, game_id, lambda table, _: arranging.swap(table, *seats))


@blp.post("/games/<game_id>/start", shed="other")
@blp.arguments(lobby.StartRequest(), as_kwargs=True)
@blp.answers_with_table
def start_game(
    game_id: str, level: Level | None = None, strength: int | None = None, partner_strength: int | None = None
) -> Answer:
    """Start with bots

    The host, or a player with `may_start`, fills the open seats with bots and deals.
    """
    start = partial(arranging.start, skill=strength or level, partner_skill=partner_strength)
    return change_if(access.may_start, game_id, start)


@blp.delete("/games/<game_id>/seats/<seat:seat>", shed="other")
@blp.query(RemovalQuery)
@blp.answers_with_table
def remove_player(game_id: str, seat: int, version: int | None = None) -> Answer:
    """Remove a player

    The host opens a seat in the lobby. Any player may also turn away a latecomer who came by the invite
    code, until they are dealt in. The seat's token ends, and the invite code is replaced.
    """
    return stepping_in.remove_player(tables(), game_id, current_call(), seat, version)


@blp.post("/games/<game_id>/seats/<seat:seat>/token", shed="other", limit="arrange")
@blp.response(200, schema_of(IssuedToken))
def reissue_token(game_id: str, seat: int) -> tuple[IssuedToken, Headers]:
    """Replace a seat's token

    By the API key or the seat itself. The old token ends, with its open streams; it may still repeat this
    one request.
    """
    act_for(seat)
    answer = tokens.replace_seat_nonce(tables(), game_id, current_call())
    token = issue_token("seat", game_id, answer.grants[0].nonce)
    return IssuedToken(token), replay_headers(answer.replayed)


@blp.get("/games/<game_id>/seats/<seat:seat>/token", shed="other")
@blp.response(200, schema_of(IssuedToken))
def get_token(game_id: str, seat: int) -> IssuedToken:
    """Fetch a seat's token

    By the API key: the token that the seat has now, for a second device.
    """
    act_for(seat)
    nonce = tokens.seat_nonce(tables(), game_id, current_caller())
    return IssuedToken(issue_token("seat", game_id, nonce))


@blp.post("/games/<game_id>/seats/<seat:seat>/replace", shed="other", limit="arrange")
@blp.arguments(lobby.ReplaceRequest(), as_kwargs=True)
@blp.response(200, schema_of(ReplacedSeat))
@may_conflict
def replace_player(
    game_id: str, seat: int, player: Player, if_kind: Kind | None
) -> tuple[ReplacedSeat, Headers]:
    """Put someone else in a seat

    By the API key, at any time before the end. The old token ends, and the result and the record list all who
    played there.
    """
    answer = stepping_in.replace_player(tables(), game_id, current_call(), seat, player, if_kind)
    token = issue_token("seat", game_id, answer.grants[0].nonce) if answer.grants else None
    return ReplacedSeat(table_model(answer.snapshot.table), token), replay_headers(answer.replayed)


@blp.post("/games/<game_id>/seats/<seat:seat>/cover", shed="other", limit="arrange")
@blp.answers_with_table
def cover_seat(game_id: str, seat: int) -> Answer:
    """Let a bot play for someone who is away

    Another player may, once that seat's turn has waited `cover_after_seconds`; the API key may at any time.
    The seat is on autopilot until its player is back. With `absence: forfeit`, another player's call
    ends the turn's time instead, and that turn counts as missed.
    """
    return stepping_in.cover(tables(), game_id, current_call(), seat)


@blp.post("/games/<game_id>/leave", shed="other")
@blp.query(LeaveQuery)
@blp.response(204)
@may_conflict
def leave_game(game_id: str, if_waiting: bool = False) -> Response:
    """Leave the table

    In the lobby the seat is open again; once the cards are dealt, a bot takes it: the one that had it
    before you, if any. Your token ends.
    """
    answer = playing.from_seat(tables(), game_id, current_call(), occupants.leave, if_waiting)
    return no_content(answer.replayed)


@blp.post("/games/<game_id>/rematch", shed="other", limit="join")
@blp.arguments(lobby.RematchRequest(), as_kwargs=True)
@blp.query(SeatQuery)
@blp.response(201, schema_of(JoinedGame))
@may_conflict
def ask_for_rematch(game_id: str, entropy: str | None = None) -> tuple[JoinedGame, Headers]:
    """Play again

    Gives you your seat in a new, freshly shuffled game: the same one however many ask. It is dealt when all
    the humans are back, or when one who is there starts it. The finished table gains `rematch_id`.
    """
    return _joined(
        rematches.ask(tables(), game_id, current_call(), entropy, player_address(), _pay_for_a_table)
    )


@blp.get("/games/<game_id>/rematch", shed="other")
@blp.query(SeatQuery)
@blp.response(200, GameTable)
def get_rematch(game_id: str) -> TableModel:
    """See the rematch

    Its table as a spectator sees it, for a player or a spectator of the finished game: who is waiting there,
    and whether it has started. 404 until someone has asked for one. If a game that has no API key was dealt
    without you, its `invite_code` is shown, for a late join.
    """
    caller = current_caller()
    table = rematches.table(tables(), game_id, caller)
    return table_model(table, "members" if access.is_invited_late(table, caller) else "spectators")


@blp.get("/games/<game_id>/rematch/spectator-token", shed="other")
@blp.response(200, schema_of(IssuedToken))
def get_rematch_spectator_token(game_id: str) -> IssuedToken:
    """Follow the rematch as a spectator

    For a player or a spectator of this game: the spectator token of its rematch. 404 until someone has asked
    for one.
    """
    rematch = rematches.table(tables(), game_id, current_caller())
    return IssuedToken(issue_token("spectator", rematch.id, rematch.spectator_nonce))


def _pay_for_a_table() -> None:
    spend("create")


def _joined(seated: Seated) -> tuple[JoinedGame, Headers]:
    table = seated.snapshot.table
    log_game(table.id)
    token = issue_token("seat", table.id, seated.nonce)
    game = table_model(table, audience_at(table, seated.seat))
    return JoinedGame(token, seated.seat, game), replay_headers(seated.replayed)
