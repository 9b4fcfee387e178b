from flask import Response, request

from spades.api.blueprint import Blueprint, empty_body
from spades.api.call import current_call, current_caller, issue_token, log_game, player_address
from spades.api.guards import (
    api_key_optional,
    api_key_required,
    api_key_required_to_create,
    credential_optional,
    credential_required,
    current_owner,
    rate_limited,
    require_key,
)
from spades.api.render import Headers, no_content, replay_headers, table_answer, table_model
from spades.api.schemas.answers import CreatedGame, Erasure, GamePage, GameTable, IssuedToken, SeatToken
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import GamesQuery
from spades.api.schemas.requests.games import CreateGameRequest, ErasureRequest
from spades.api.service import use_cases
from spades.api.yielding import with_pauses
from spades.rules.options import VariantName
from spades.rules.traits import Need
from spades.table.lobby.listings import Search
from spades.table.responses.models import TableModel
from spades.table.table import Status
from spades.usecases.seating.creating import NewGame

blp = Blueprint("games", "Creating, finding and deleting games.")


@blp.route("/games", methods=["POST"], shed="browsing")
@api_key_required_to_create
@rate_limited("create")
@blp.arguments(CreateGameRequest())
@blp.response(201, schema_of(CreatedGame))
def create_game(new: NewGame) -> tuple[CreatedGame, Headers]:
    """Create a game

    Every field is optional: `{}` seats you at 0 with bots. A game with no open seat is dealt at once,
    unless `auto_start` is false. Needs an API key if the operator has set any, unless anonymous
    games are allowed too.
    """
    snapshot, grants, replayed, _ = use_cases().creating.create(
        current_call(), current_owner(), player_address(), new
    )
    table = snapshot.table
    log_game(table.id)
    seat_now = {seat.nonce: number for number, seat in enumerate(table.seats)}
    created = CreatedGame(
        game=table_model(table, "members"),
        players=[
            SeatToken(issue_token("seat", table.id, nonce=grant.nonce), seat_now.get(grant.nonce, grant.seat))
            for grant in grants
        ],
        host_token=issue_token("host", table.id, table.host_nonce),
        spectator_token=issue_token("spectator", table.id, table.spectator_nonce),
        invite_code=table.invite_code or "",
    )
    return created, replay_headers(replayed) | {"Location": f"{request.script_root}/v1/games/{table.id}"}


@blp.route("/games", shed="browsing")
@api_key_optional
@rate_limited("list")
@blp.arguments(GamesQuery(), location="query", as_kwargs=True)
@blp.response(200, schema_of(GamePage))
def list_games(
    status: frozenset[Status] = frozenset(),
    external_id: str | None = None,
    awaiting: str | None = None,
    invite_code: str | None = None,
    finished_after: int | None = None,
    cursor: str | None = None,
    limit: int = 50,
    variant: VariantName | None = None,
    supports: frozenset[Need] = frozenset(),
    group: str | None = None,
    pool: str | None = None,
) -> GamePage:
    """List games

    With an API key, the games made under its name. With no credential, the public games that are waiting
    for players.
    """
    caller, statuses = current_caller(), status if finished_after is None else frozenset[Status]({"finished"})
    if external_id or awaiting or invite_code or group or pool or statuses - {"waiting"}:
        require_key(caller)
    search = Search(
        caller.key_name,
        statuses,
        external_id,
        awaiting,
        invite_code,
        finished_after,
        variant,
        supports,
        group,
        pool,
    )
    page = use_cases().directory.page(search, cursor, limit)
    return GamePage([table_model(table) for table in with_pauses(page.tables)], page.next_cursor)


@blp.route("/games/<game_id>", shed="other")
@credential_optional
@blp.response(200, GameTable)
def get_table(game_id: str) -> TableModel:
    """Read the table

    All that everyone at the table can see, and no hand. A public game needs no credential.
    """
    return table_model(use_cases().lookup.snapshot(game_id, current_caller()).table)


@blp.route("/games/<game_id>", methods=["DELETE"], shed="other")
@credential_required
@blp.response(204)
def delete_game(game_id: str) -> Response:
    """Delete a game

    Erases all that was stored of it, but for webhooks that are still to be delivered. The API key always
    may; the host may, unless it is a dealt game that someone has joined.
    """
    use_cases().deleting.delete(game_id, current_caller())
    return no_content()


@blp.route("/games/<game_id>/abort", methods=["POST"], shed="other")
@credential_required
@empty_body
@blp.response(200, GameTable)
@blp.alt_response(409, "Conflict")
def abort_game(game_id: str) -> tuple[TableModel, Headers]:
    """Abort a game

    Ends it, in the lobby too, with no winners and the reason `aborted`. The API key always may; the host may
    where it could delete the game.
    """
    return table_answer(use_cases().directing.abort(game_id, current_call()))


@blp.route("/games/<game_id>/spectator-token", shed="other")
@credential_required
@blp.response(200, schema_of(IssuedToken))
def get_spectator_token(game_id: str) -> IssuedToken:
    """Fetch the spectator token

    To let someone watch, at a matched game too. The API key and the host may; so may any player, unless
    `assistance` is false or the game is sealed.
    """
    nonce = use_cases().tokens.spectator_nonce(game_id, current_caller())
    return IssuedToken(issue_token("spectator", game_id, nonce))


@blp.route("/games/<game_id>/spectator-token", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@empty_body
@blp.response(200, schema_of(IssuedToken))
def replace_spectator_token(game_id: str) -> tuple[IssuedToken, Headers]:
    """Replace the spectator token

    By the API key or the host. The old token ends, with its open streams.
    """
    answer = use_cases().tokens.replace_spectator_nonce(game_id, current_call())
    token = issue_token("spectator", game_id, answer.snapshot.table.spectator_nonce)
    return IssuedToken(token), replay_headers(answer.replayed)


@blp.route("/erasures", methods=["POST"], shed="other")
@api_key_required
@blp.arguments(ErasureRequest(), as_kwargs=True)
@blp.response(200, schema_of(Erasure))
def erase_person(external_id: str) -> tuple[Erasure, Headers]:
    """Erase a person

    Removes their name and `external_id` from every game of this API key, and from webhooks not yet
    delivered. The games are kept.
    """
    replayed = use_cases().erasing.erase(current_call(), external_id)
    return Erasure(external_id), replay_headers(replayed)
