from spades.api.blueprint import Blueprint
from spades.api.call import change_if, current_call
from spades.api.render import Headers, table_answer
from spades.api.schemas.answers import GameTable
from spades.api.schemas.queries import SeatQuery
from spades.api.schemas.requests import director
from spades.api.service import tables
from spades.table.access import may_manage
from spades.table.play import directing
from spades.table.responses.models import TableModel
from spades.usecases.changes.calls import Answer
from spades.usecases.play import stepping_in

blp = Blueprint("director", "Pauses, and what the API key can do as the director of an event.")


@blp.post("/games/<game_id>/pause", shed="other", limit="arrange")
@blp.arguments(director.PauseRequest(), as_kwargs=True)
@blp.query(SeatQuery)
@blp.answers_with_table
def pause_game(game_id: str, seconds: int | None = None) -> Answer:
    """Pause, or ask for a pause

    The API key stops the turn's clock and the bots, and a move then gets `paused`. A player sets
    `wants_pause` on their seat. Once all who play by hand have, it is paused for the shortest time asked.
    """
    return stepping_in.pause(tables(), game_id, current_call(), seconds)


@blp.post("/games/<game_id>/resume", shed="other")
@blp.query(SeatQuery)
@blp.answers_with_table
def resume_game(game_id: str) -> Answer:
    """Resume

    Play goes on with the time that the turn had left, and at least 15 s. The API key ends any pause. A player
    ends one that the players agreed on, or takes back their request for one.
    """
    return stepping_in.resume(tables(), game_id, current_call())


@blp.post("/games/<game_id>/add-time", shed="other")
@blp.arguments(director.AddTimeRequest(), as_kwargs=True)
@blp.answers_with_table
def add_time(game_id: str, seconds: int) -> Answer:
    """Add time to a timed game

    By the API key. It moves `ends_at`, which nothing else does.
    """
    return change_if(may_manage, game_id, lambda table, now: directing.add_time(table, seconds, now))


@blp.post("/games/<game_id>/adjustments", shed="other")
@blp.arguments(director.AdjustmentRequest(), as_kwargs=True)
@blp.answers_with_table
def adjust_score(game_id: str, team: str, points: int) -> Answer:
    """Adjust a score

    By the API key, during play. The score changes at once, and the end is judged when the hand is scored.
    """
    return change_if(may_manage, game_id, lambda table, _: directing.adjust_score(table, team, points))


@blp.post("/games/<game_id>/forfeit", shed="other")
@blp.arguments(director.ForfeitRequest(), as_kwargs=True)
@blp.answers_with_table
def forfeit_game(game_id: str, teams: tuple[str, ...]) -> Answer:
    """Forfeit a team

    By the API key, in the lobby too. It is as if those teams had resigned. If all forfeit, nobody wins.
    """
    return change_if(may_manage, game_id, lambda table, now: directing.forfeit(table, teams, now))


@blp.post("/games/<game_id>/unseal", shed="other")
@blp.response(200, GameTable)
def unseal_game(game_id: str) -> tuple[TableModel, Headers]:
    """Unseal a game

    By the API key. From then on, players and spectators may see its finished hands, its record and its seed.
    """
    return table_answer(change_if(may_manage, game_id, lambda table, _: directing.unseal(table)))
