from functools import partial

from flask import request

from spades.api.blueprint import Blueprint
from spades.api.call import current_call, current_caller
from spades.api.coaching import review_model
from spades.api.guards import can_spend, spend
from spades.api.render import Headers, replay_headers
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import ReviewQuery, WhyQuery
from spades.api.schemas.reviews import ReviewModel
from spades.api.service import tables
from spades.api.subscribing import wait_until
from spades.api.words import language_of
from spades.usecases.coaching import reviews
from spades.usecases.coaching.reviews import Progress

blp = Blueprint("coach", "What each of a player's decisions cost, judged by what they could see.")


@blp.post("/games/<game_id>/hands/<int:number>/review", shed="browsing")
@blp.query(WhyQuery)
@blp.response(200, schema_of(ReviewModel))
@blp.alt_response(202, schema=schema_of(ReviewModel), example={"status": "pending"}, success=True)
def request_review(
    game_id: str, number: int, extras: frozenset[str] = frozenset()
) -> tuple[ReviewModel, int, Headers]:
    """Ask for a review of your play in a finished hand

    202 while it is `pending`, and 200 once it is `ready`. A worker makes it once, however often you ask.
    With `assistance: false`, 403 until the game is over.
    """
    progress, replayed = reviews.ask(
        tables(),
        game_id,
        current_call(),
        number,
        charge_rate_limit=lambda: spend("review"),
        may_keep=lambda: can_spend("repeated_review"),
    )
    model, headers = _answer(progress, extras)
    return model, 202 if progress == "pending" else 200, headers | replay_headers(replayed)


@blp.get("/games/<game_id>/hands/<int:number>/review", shed="browsing")
@blp.query(ReviewQuery)
@blp.response(200, schema_of(ReviewModel))
def get_review(
    game_id: str, number: int, wait: int = 0, extras: frozenset[str] = frozenset()
) -> tuple[ReviewModel, Headers]:
    """Read your review, or wait for it

    With `wait`, the answer comes once the review is `ready` or the time is up. 404 until you ask for it.
    """
    caller = current_caller()
    return _answer(reviews.read(tables(), game_id, caller, number, partial(wait_until, caller), wait), extras)


def _answer(progress: Progress, extras: frozenset[str]) -> tuple[ReviewModel, Headers]:
    if progress == "pending":
        return ReviewModel("pending"), {}
    language = language_of(request)
    return review_model(progress, language, "why" in extras), {"Content-Language": language}
