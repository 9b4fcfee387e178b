from flask import Response

from spades.api.blueprint import Blueprint
from spades.api.call import current_caller
from spades.api.render import ascii_answer
from spades.api.schemas.answers import GameRecord, ScoreSheet
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import RecordQuery
from spades.api.service import tables
from spades.api.yielding import with_pauses
from spades.table import access
from spades.table.records.record import FinishedHandModel, hand_view, record_of
from spades.table.responses.events import event_view
from spades.usecases.games import lookup

# A game of a hundred hands has about 7,500.
MOST_EVENTS, _PAGE = 20_000, 1000

blp = Blueprint("history", "What has been played. A public game needs no credential.")


@blp.get("/games/<game_id>/hands", shed="browsing", access="credential_optional")
@blp.response(200, schema_of(ScoreSheet))
def get_score_sheet(game_id: str) -> ScoreSheet:
    """Read the score sheet

    A line for each finished hand.
    """
    _, hands = lookup.finished_hands(tables(), game_id, current_caller())
    return ScoreSheet([hand.line for hand in with_pauses(hands)])


@blp.get("/games/<game_id>/hands/<int:number>", shed="browsing", access="credential_optional")
@blp.response(200, schema_of(FinishedHandModel))
def get_finished_hand(game_id: str, number: int) -> FinishedHandModel:
    """Read a finished hand

    The deal, the bids, every trick and the score. 404 until the hand is finished.
    """
    table, hand = lookup.finished_hand(tables(), game_id, current_caller(), number)
    return hand_view(table.setup.rules, hand)


@blp.get("/games/<game_id>/record", shed="browsing", access="credential_optional")
@blp.query(RecordQuery)
@blp.response(200, GameRecord)
def get_record(game_id: str, extras: frozenset[str] = frozenset()) -> Response:
    """Download the record

    The whole game so far as one portable document, less anything still secret. `spades verify FILE` checks
    it with no server. For the API key it also has `metadata` and each `external_id`.
    """
    caller = current_caller()
    table, hands = lookup.finished_hands(tables(), game_id, caller)
    access.may_see_deals(table, caller)
    record = record_of(table, with_pauses(hands), for_key=caller.role == "key")
    if "events" in extras:
        after = max(table.version - MOST_EVENTS, 0)
        pages = (
            lookup.events(tables(), game_id, caller, first, min(_PAGE, table.version - first))[1]
            for first in range(after, table.version, _PAGE)
        )
        record.events = [event_view(logged) for page in with_pauses(pages) for logged in page]
    return ascii_answer(record)
