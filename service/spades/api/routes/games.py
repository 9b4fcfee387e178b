from flask import Response

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import no_content, reply, reply_table, table_json
from spades.api.schemas.answers import CreatedGame, Erasure, GamePage
from spades.api.schemas.requests import CreateGameRequest, ErasureRequest, GamesQuery
from spades.api.schemas.table import GameTable
from spades.rules.options import resolve
from spades.store.games import Snapshot
from spades.table.listings import PUBLIC_LOBBIES, Listing
from spades.table.seat import DEFAULT_LEVEL, Seat, bot
from spades.table.table import Setup, Status
from spades.table.view import AUDIENCE_OF
from spades.usecases import directory, hosting
from spades.usecases.tables import Answer

route = Routes("games", "Creating, finding and deleting games.")

_YOU_AND_THREE_BOTS = [{"kind": "human"}, {"kind": "bot"}, {"kind": "bot"}, {"kind": "bot"}]


@route("POST", "/games", body=CreateGameRequest, answer=CreatedGame, status=201, credential="optional")
def create_game(call: Call) -> Response:
    """Create a game

    Every field is optional: `{}` seats you at 0 with three bots. A game with no open seat is dealt at once.
    Needs an API key if the operator has set any, unless anonymous games are allowed too.
    """
    call.require_right_to_create()
    call.refuse_tokens()
    options = dict(call.body)
    seats = [
        bot(seat.get("level", DEFAULT_LEVEL), seat.get("name")) if seat["kind"] == "bot" else Seat(**seat)
        for seat in options.pop("seats", _YOU_AND_THREE_BOTS)
    ]
    call.check_external_ids(*(seat.external_id for seat in seats))
    deals = tuple(tuple(tuple(held["cards"]) for held in deal["hands"]) for deal in options.pop("deals", ()))
    setup = Setup(resolve(**options.pop("rules", {})), key_name=call.caller.key_name, **options)
    call.spend("create")
    snapshot, grants, replayed = hosting.create(call.tables, call.asker, setup, seats, deals)

    table, token = snapshot.table, call.service.credentials.token
    call.about(table.id)
    seat_now = {seat.nonce: number for number, seat in enumerate(table.seats)}
    players = [
        {"seat": seat_now.get(grant.nonce, grant.seat), "token": token("seat", table.id, grant.nonce)}
        for grant in grants
    ]
    created = {
        "game": table_json(call.tables.store.games, snapshot, "members"),
        "players": players,
        "host_token": token("host", table.id),
        "spectator_token": token("spectator", table.id),
        "invite_code": table.invite_code,
    }
    response = reply(created, 201, replayed)
    response.headers["Location"] = f"{call.request.script_root}/v1/games/{table.id}"
    return response


@route("GET", "/games", query=GamesQuery, answer=GamePage, credential="optional")
def list_games(call: Call) -> Response:
    """List games

    With an API key, the games made under its name. With no credential, the public games that are waiting
    for players.
    """
    call.refuse_tokens()
    query, finished_after = call.query, call.query.get("finished_after")
    status: Status | None = query.get("status") if finished_after is None else "finished"
    if call.caller.key_name or "external_id" in query or status not in (None, "waiting"):
        listing = Listing(call.require_key(), query.get("external_id"), status)
    else:
        listing = PUBLIC_LOBBIES
    call.spend("list")
    found = directory.list_games(
        call.tables, listing, finished_after, query.get("cursor"), query.get("limit", 50)
    )
    games, audience = call.tables.store.games, AUDIENCE_OF[call.caller.role]
    page = {"games": [table_json(games, Snapshot(b"", table), audience) for table in found.tables]}
    return reply(page | ({"next_cursor": found.next_cursor} if found.next_cursor else {}))


@route("GET", "/games/<game_id>", answer=GameTable, credential="optional")
def get_table(call: Call) -> Response:
    """Read the table

    All that everyone at the table can see, and no hand. A public game needs no credential.
    """
    return reply_table(call, Answer(call.tables.read(call.game_id, call.caller)[0]))


@route("DELETE", "/games/<game_id>", status=204)
def delete_game(call: Call) -> Response:
    """Delete a game

    Erases all that was stored of it, but for webhooks that are still to be delivered. The API key always
    may; the host may, unless it is a dealt game that someone has joined.
    """
    hosting.delete(call.tables, call.game_id, call.caller)
    return no_content()


@route("POST", "/erasures", body=ErasureRequest, answer=Erasure)
def erase_person(call: Call) -> Response:
    """Erase a person

    Removes their name and `external_id` from every game of this API key, and from webhooks not yet
    delivered. The games are kept.
    """
    replayed = directory.erase_person(
        call.tables, call.require_key(), call.body["external_id"], call.asker.retry
    )
    return reply(call.body, replayed=replayed)
