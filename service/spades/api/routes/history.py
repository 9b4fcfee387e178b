from flask import Response

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import reply
from spades.api.schemas.history import FinishedHand, GameRecord, ScoreSheet
from spades.table.record import hand_view, record_of
from spades.usecases import history

route = Routes("history", "What has been played. A public game needs no credential.")


@route("GET", "/games/<game_id>/hands", answer=ScoreSheet, credential="optional")
def get_score_sheet(call: Call) -> Response:
    """Read the score sheet

    A line for each finished hand.
    """
    _, hands = history.finished_hands(call.tables, call.game_id, call.caller)
    return reply({"hands": [hand.line for hand in hands]})


@route("GET", "/games/<game_id>/hands/<int:number>", answer=FinishedHand, credential="optional")
def get_finished_hand(call: Call, number: int) -> Response:
    """Read a finished hand

    The deal, the bids, every trick and the score. 404 until the hand is finished.
    """
    table, hand = history.finished_hand(call.tables, call.game_id, call.caller, number)
    return reply(hand_view(table.setup.rules, hand))


@route("GET", "/games/<game_id>/record", answer=GameRecord, credential="optional")
def get_record(call: Call) -> Response:
    """Download the record

    The whole game so far as one portable document, less anything still secret. `spades verify FILE` checks
    it with no server.
    """
    return reply(record_of(*history.finished_hands(call.tables, call.game_id, call.caller)))
