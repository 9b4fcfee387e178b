from contextlib import nullcontext

from flask import Response

from spades.api.blueprint import Blueprint, empty_body
from spades.api.call import current_call, current_caller, issue_token, log_game, player_address
from spades.api.guards import (
    api_key_optional,
    api_key_required_to_create,
    credential_required,
    current_owner,
    guessing,
    rate_limited,
    spend,
)
from spades.api.render import Headers, no_content, replay_headers, table_answer, table_model
from spades.api.schemas.answers import GameTable, IssuedToken, JoinedGame, ReplacedSeat
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import LeaveQuery, RemovalQuery, SeatQuery
from spades.api.schemas.requests.lobby import (
    JoinRequest,
    QuickMatchRequest,
    RematchRequest,
    Replacement,
    ReplaceRequest,
    StartRequest,
    SwapRequest,
)
from spades.api.service import use_cases
from spades.table import access
from spades.table.responses.models import TableModel
from spades.table.responses.view import audience_at
from spades.table.seat import Level
from spades.usecases.seating.joining import Join, Seated
from spades.usecases.seating.matchmaking import QuickMatch

blp = Blueprint("lobby", "Finding a seat, arranging the table, and leaving it.")


@blp.route("/join", methods=["POST"], shed="other")
@api_key_optional
@rate_limited("join")
@blp.arguments(JoinRequest())
@blp.response(201, schema_of(JoinedGame))
@blp.alt_response(409, "Conflict")
def join_game(join: Join) -> tuple[JoinedGame, Headers]:
    """Join a game

    By invite code, or by id if the game is public. The last seat filled deals the cards, unless
    `auto_start` is false. With `late_join`, either also takes a bot's seat after the deal: unless
    the API key sends the call, the newcomer watches until the next deal. Send `seat` to get your own back.
    """
    with guessing("wrong_invite") if join.invite_code else nullcontext():
        return _joined(use_cases().joining.join(current_call(), current_owner(), join, player_address()))


@blp.route("/quick-match", methods=["POST"], shed="browsing")
@api_key_required_to_create
@rate_limited("join")
@blp.arguments(QuickMatchRequest())
@blp.response(201, schema_of(JoinedGame))
@blp.alt_response(409, "Conflict")
def quick_match(wish: QuickMatch) -> tuple[JoinedGame, Headers]:
    """Play with whoever is there

    Seats you with others under the same API key name who asked for the same rules, `pool` and options. An
    `external_id` that is already waiting gets the seat that it has. With no key, an address gets one seat at
    a table, or two for a party. It needs an API key wherever creating a game does.
    """
    wish = wish._replace(searcher=wish.searcher._replace(address=player_address()))
    return _joined(use_cases().matchmaking.search(current_call(), current_owner(), wish, _pay_for_a_table))


@blp.route("/games/<game_id>/swap", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@blp.arguments(SwapRequest(), as_kwargs=True)
@blp.response(200, GameTable)
@blp.alt_response(409, "Conflict")
def swap_seats(game_id: str, seats: tuple[int, int]) -> tuple[TableModel, Headers]:
    """Choose partners

    The host swaps the occupants of two seats in the lobby. Their tokens follow them.
    """
    return table_answer(use_cases().lobbies.swap(game_id, current_call(), *seats))


@blp.route("/games/<game_id>/start", methods=["POST"], shed="other")
@credential_required
@blp.arguments(StartRequest(), as_kwargs=True)
@blp.response(200, GameTable)
@blp.alt_response(409, "Conflict")
def start_game(
    game_id: str, level: Level | None = None, strength: int | None = None, partner_strength: int | None = None
) -> tuple[TableModel, Headers]:
    """Start with bots

    The host, or a player with `may_start`, fills the open seats with bots and deals.
    """
    return table_answer(
        use_cases().lobbies.start(game_id, current_call(), strength or level, partner_strength)
    )


@blp.route("/games/<game_id>/seats/<seat:seat>", methods=["DELETE"], shed="other")
@credential_required
@blp.arguments(RemovalQuery(), location="query", as_kwargs=True)
@blp.response(200, GameTable)
@blp.alt_response(409, "Conflict")
def remove_player(game_id: str, seat: int, version: int | None = None) -> tuple[TableModel, Headers]:
    """Remove a player

    The host opens a seat in the lobby. Any player may also turn away a latecomer who came by the invite
    code, until they are dealt in. The seat's token ends, and the invite code is replaced.
    """
    return table_answer(use_cases().lobbies.remove(game_id, current_call(), seat, version))


@blp.route("/games/<game_id>/seats/<seat:seat>/token", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@empty_body
@blp.response(200, schema_of(IssuedToken))
def reissue_token(game_id: str, seat: int) -> tuple[IssuedToken, Headers]:
    """Replace a seat's token

    By the API key or the seat itself. The old token ends, with its open streams; it may still repeat this
    one request.
    """
    answer = use_cases().tokens.replace_seat_nonce(game_id, current_call(seat))
    token = issue_token("seat", game_id, answer.grants[0].nonce)
    return IssuedToken(token), replay_headers(answer.replayed)


@blp.route("/games/<game_id>/seats/<seat:seat>/token", shed="other")
@credential_required
@blp.response(200, schema_of(IssuedToken))
def get_token(game_id: str, seat: int) -> IssuedToken:
    """Fetch a seat's token

    By the API key: the token that the seat has now, for a second device.
    """
    nonce = use_cases().tokens.seat_nonce(game_id, current_caller(seat))
    return IssuedToken(issue_token("seat", game_id, nonce))


@blp.route("/games/<game_id>/seats/<seat:seat>/replace", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@blp.arguments(ReplaceRequest())
@blp.response(200, schema_of(ReplacedSeat))
@blp.alt_response(409, "Conflict")
def replace_player(wish: Replacement, game_id: str, seat: int) -> tuple[ReplacedSeat, Headers]:
    """Put someone else in a seat

    By the API key, at any time before the end. The old token ends, and the result and the record list all who
    played there.
    """
    snapshot, grants, replayed, _ = use_cases().directing.replace_player(game_id, current_call(), seat, *wish)
    token = issue_token("seat", game_id, grants[0].nonce) if grants else None
    return ReplacedSeat(table_model(snapshot.table), token), replay_headers(replayed)


@blp.route("/games/<game_id>/seats/<seat:seat>/cover", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@empty_body
@blp.response(200, GameTable)
@blp.alt_response(409, "Conflict")
def cover_seat(game_id: str, seat: int) -> tuple[TableModel, Headers]:
    """Let a bot play for someone who is away

    Another player may, once that seat's turn has waited `cover_after_seconds`; the API key may at any time.
    The seat is on autopilot until its player is back.
    """
    return table_answer(use_cases().directing.cover(game_id, current_call(), seat))


@blp.route("/games/<game_id>/leave", methods=["POST"], shed="other")
@credential_required
@empty_body
@blp.arguments(LeaveQuery(), location="query", as_kwargs=True)
@blp.response(204)
@blp.alt_response(409, "Conflict")
def leave_game(game_id: str, seat: int | None = None, if_waiting: bool = False) -> Response:
    """Leave the table

    In the lobby the seat is open again; once the cards are dealt, a bot takes it: the one that had it
    before you, if any. Your token ends.
    """
    return no_content(use_cases().playing.leave(game_id, current_call(seat), if_waiting).replayed)


@blp.route("/games/<game_id>/rematch", methods=["POST"], shed="other")
@credential_required
@rate_limited("join")
@blp.arguments(RematchRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(201, schema_of(JoinedGame))
@blp.alt_response(409, "Conflict")
def ask_for_rematch(
    game_id: str, entropy: str | None = None, seat: int | None = None
) -> tuple[JoinedGame, Headers]:
    """Play again

    Gives you your seat in a new, freshly shuffled game: the same one however many ask. It is dealt when all
    the humans are back, or when one who is there starts it. The finished table gains `rematch_id`.
    """
    return _joined(
        use_cases().rematches.ask(game_id, current_call(seat), entropy, player_address(), _pay_for_a_table)
    )


@blp.route("/games/<game_id>/rematch", shed="other")
@credential_required
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, GameTable)
def get_rematch(game_id: str, seat: int | None = None) -> TableModel:
    """See the rematch

    Its table as a spectator sees it, for a player or a spectator of the finished game: who is waiting there,
    and whether it has started. 404 until someone has asked for one. If a game that has no API key was dealt
    without you, its `invite_code` is shown, for a late join.
    """
    caller = current_caller(seat)
    table = use_cases().rematches.table(game_id, caller)
    return table_model(table, "members" if access.is_invited_late(table, caller) else "spectators")


@blp.route("/games/<game_id>/rematch/spectator-token", shed="other")
@credential_required
@blp.response(200, schema_of(IssuedToken))
def get_rematch_spectator_token(game_id: str) -> IssuedToken:
    """Follow the rematch as a spectator

    For a player or a spectator of this game: the spectator token of its rematch. 404 until someone has asked
    for one.
    """
    rematch = use_cases().rematches.table(game_id, current_caller())
    return IssuedToken(issue_token("spectator", rematch.id, rematch.spectator_nonce))


def _pay_for_a_table() -> None:
    spend("create")


def _joined(seated: Seated) -> tuple[JoinedGame, Headers]:
    table = seated.snapshot.table
    log_game(table.id)
    token = issue_token("seat", table.id, seated.nonce)
    return JoinedGame(
        token, seated.seat, table_model(table, audience_at(table, seated.seat))
    ), replay_headers(seated.replayed)
