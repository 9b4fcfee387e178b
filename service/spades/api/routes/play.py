from functools import partial

from flask import Response
from msgspec.structs import asdict

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import reply, reply_view
from spades.api.schemas.answers import Hint
from spades.api.schemas.requests import (
    AutopilotRequest,
    BidRequest,
    BlindNilRequest,
    PassRequest,
    PlayRequest,
    SeatQuery,
)
from spades.api.schemas.table import SeatView
from spades.api.words import catalog, fill, language_of
from spades.rules.moves import Bid, BlindNil, Move, Pass, Play
from spades.usecases import play

route = Routes("play", "What a player does from a seat. Each move answers with the view right after it.")
from_seat = partial(route, query=SeatQuery, answer=SeatView, errors=(409,))


@from_seat("POST", "/games/<game_id>/bids", body=BidRequest)
def make_bid(call: Call) -> Response:
    """Bid

    When `action` is `bid`: one of the view's `legal_bids`.
    """
    return _move(call, Bid(call.body["bid"]))


@from_seat("POST", "/games/<game_id>/plays", body=PlayRequest)
def play_card(call: Call) -> Response:
    """Play a card

    When `action` is `play`: one of the view's `legal_cards`. A hand's last card also scores the hand and
    deals the next.
    """
    return _move(call, Play(call.body["card"]))


@from_seat("POST", "/games/<game_id>/blind-nil", body=BlindNilRequest)
def decide_blind_nil(call: Call) -> Response:
    """Bid blind nil, or look at your cards

    When `action` is `blind_nil`. Until you decide, your view has no cards.
    """
    return _move(call, BlindNil(call.body["accept"]))


@from_seat("POST", "/games/<game_id>/passes", body=PassRequest)
def pass_cards(call: Call) -> Response:
    """Pass cards to your partner

    When `action` is `pass`. Until the hand is over, only the two of you see which.
    """
    return _move(call, Pass(tuple(call.body["cards"])))


@from_seat("GET", "/games/<game_id>/hint", answer=Hint)
def get_hint(call: Call) -> Response:
    """Ask for a hint

    On your turn: what the `normal` bot would do, as the body of the awaited call, and its `reason`.
    Leave `reason` out when you send it.
    """
    advice, language = play.hint(call.tables, call.game_id, call.caller), language_of(call.request)
    response = reply(
        asdict(advice.move) | {"reason": fill(catalog(language, "hints")[advice.why], advice.facts)}
    )
    response.headers["Content-Language"] = language
    return response


@from_seat("PUT", "/games/<game_id>/autopilot", body=AutopilotRequest)
def set_autopilot(call: Call) -> Response:
    """Let a bot play for you

    It plays the seat until you switch it off or make a move.
    """
    # Taking a seat back is never limited.
    if call.body["enabled"]:
        call.spend("arrange")
    return reply_view(call, play.set_autopilot(call.tables, call.game_id, call.asker, call.body["enabled"]))


@from_seat("POST", "/games/<game_id>/resign")
def resign_game(call: Call) -> Response:
    """Resign

    Your team concedes once all its humans have resigned. Until then, play goes on.
    """
    call.spend("arrange")
    return reply_view(call, play.resign(call.tables, call.game_id, call.asker))


def _move(call: Call, move: Move) -> Response:
    expected_version = call.body.get("expected_version")
    return reply_view(call, play.move(call.tables, call.game_id, call.asker, move, expected_version))
