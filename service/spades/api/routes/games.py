from typing import Any

from flask import Response, request

from spades.api.blueprint import Blueprint
from spades.api.call import change_if, current_call, current_caller, issue_token, log_game, player_address
from spades.api.guards import current_owner, require_key
from spades.api.render import Headers, no_content, replay_headers, table_model
from spades.api.schemas.answers import CreatedGame, Erasure, GamePage, GameTable, IssuedToken, SeatToken
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import GamesQuery
from spades.api.schemas.requests.games import CreateGameRequest, ErasureRequest
from spades.api.service import tables
from spades.api.yielding import with_pauses
from spades.table import access
from spades.table.lobby.listings import GameFilter
from spades.table.play import turns
from spades.table.responses.models import TableModel
from spades.usecases.changes.calls import Answer
from spades.usecases.games import deleting, directory, erasing, lookup, tokens
from spades.usecases.seating import creating
from spades.usecases.seating.creating import NewGame

blp = Blueprint("games", "Creating, finding and deleting games.")


@blp.post("/games", shed="browsing", access="creator", limit="create")
@blp.arguments(CreateGameRequest())
@blp.response(201, schema_of(CreatedGame))
def create_game(new: NewGame) -> tuple[CreatedGame, Headers]:
    """Create a game

    Every field is optional: `{}` seats you at 0 with bots. A game with no open seat is dealt at once,
    unless `auto_start` is false. Needs an API key if the operator has set any, unless anonymous
    games are allowed too.
    """
    snapshot, grants, replayed, _ = creating.create(
        tables(), current_call(), current_owner(), player_address(), new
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


@blp.get("/games", shed="browsing", access="api_key_optional", limit="list")
@blp.query(GamesQuery)
@blp.response(200, schema_of(GamePage))
def list_games(cursor: str | None = None, limit: int = 50, **filters: Any) -> GamePage:
    """List games

    With an API key, the games made under its name. With no credential, the public games that are waiting
    for players.
    """
    wanted = GameFilter(current_caller().key_name, **filters)
    if filters.keys() - {"statuses", "variant", "supports"} or wanted.statuses - {"waiting"}:
        require_key(current_caller())
    page = directory.page(tables(), wanted, cursor, limit)
    return GamePage([table_model(table) for table in with_pauses(page.tables)], page.next_cursor)


@blp.get("/games/<game_id>", shed="other", access="credential_optional")
@blp.response(200, GameTable)
def get_table(game_id: str) -> TableModel:
    """Read the table

    All that everyone at the table can see, and no hand. A public game needs no credential.
    """
    return table_model(lookup.snapshot(tables(), game_id, current_caller()).table)


@blp.delete("/games/<game_id>", shed="other")
@blp.response(204)
def delete_game(game_id: str) -> Response:
    """Delete a game

    Erases all that was stored of it, but for webhooks that are still to be delivered. The API key always
    may; the host may, unless it is a dealt game that someone has joined.
    """
    deleting.delete(tables(), game_id, current_caller())
    return no_content()


@blp.post("/games/<game_id>/abort", shed="other")
@blp.answers_with_table
def abort_game(game_id: str) -> Answer:
    """Abort a game

    Ends it, in the lobby too, with no winners and the reason `aborted`. The API key always may; the host may
    where it could delete the game.
    """
    return change_if(access.may_delete, game_id, turns.abort)


@blp.get("/games/<game_id>/spectator-token", shed="other")
@blp.response(200, schema_of(IssuedToken))
def get_spectator_token(game_id: str) -> IssuedToken:
    """Fetch the spectator token

    To let someone watch, at a matched game too. The API key and the host may; so may any player, unless
    `assistance` is false or the game is sealed.
    """
    nonce = tokens.spectator_nonce(tables(), game_id, current_caller())
    return IssuedToken(issue_token("spectator", game_id, nonce))


@blp.post("/games/<game_id>/spectator-token", shed="other", limit="arrange")
@blp.response(200, schema_of(IssuedToken))
def replace_spectator_token(game_id: str) -> tuple[IssuedToken, Headers]:
    """Replace the spectator token

    By the API key or the host. The old token ends, with its open streams.
    """
    answer = tokens.replace_spectator_nonce(tables(), game_id, current_call())
    token = issue_token("spectator", game_id, answer.snapshot.table.spectator_nonce)
    return IssuedToken(token), replay_headers(answer.replayed)


@blp.post("/erasures", shed="other", access="api_key")
@blp.arguments(ErasureRequest(), as_kwargs=True)
@blp.response(200, schema_of(Erasure))
def erase_person(external_id: str) -> tuple[Erasure, Headers]:
    """Erase a person

    Removes their name and `external_id` from every game of this API key, and from webhooks not yet
    delivered. The games are kept.
    """
    replayed = erasing.erase(tables(), current_call(), external_id)
    return Erasure(external_id), replay_headers(replayed)
