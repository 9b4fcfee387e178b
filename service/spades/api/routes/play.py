from functools import partial

from flask import Response, request

from spades.api.blueprint import Blueprint, empty_body
from spades.api.call import current_call, current_caller
from spades.api.coaching import in_words, why_of_tip
from spades.api.guards import can_spend, credential_required, rate_limited, spend
from spades.api.render import Headers, view_answer
from spades.api.schemas.answers import Hint, SeatView
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import HintQuery, SeatQuery
from spades.api.schemas.requests.play import (
    AutopilotRequest,
    BidRequest,
    BlindBidRequest,
    BlindNilRequest,
    ClaimRequest,
    PassRequest,
    PlayRequest,
    UndoRequest,
)
from spades.api.service import use_cases
from spades.api.subscribing import wait_until
from spades.api.words import language_of
from spades.rules.cards import Card, Cards
from spades.rules.moves import Bid, BlindBid, Move, Pass, Play, blind_nil

blp = Blueprint("play", "What a player does from a seat. Each move answers with the view right after it.")


@blp.route("/games/<game_id>/bids", methods=["POST"], shed="move")
@credential_required
@blp.arguments(BidRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def make_bid(
    game_id: str, bid: int, expected_version: int | None = None, seat: int | None = None
) -> Response:
    """Bid

    When `action` is `bid`: one of the view's `legal_bids`.
    """
    return _move(game_id, seat, Bid(bid), expected_version)


@blp.route("/games/<game_id>/plays", methods=["POST"], shed="move")
@credential_required
@blp.arguments(PlayRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def play_card(
    game_id: str, card: Card, expected_version: int | None = None, seat: int | None = None
) -> Response:
    """Play a card

    When `action` is `play`: one of the view's `legal_cards`. A hand's last card also scores the hand and
    deals the next.
    """
    return _move(game_id, seat, Play(card), expected_version)


@blp.route("/games/<game_id>/hint", shed="other")
@credential_required
@blp.arguments(HintQuery(), location="query", as_kwargs=True)
@blp.response(200, schema_of(Hint))
@blp.alt_response(409, "Conflict")
def get_hint(
    game_id: str, seat: int | None = None, level: str | None = None, extras: frozenset[str] = frozenset()
) -> tuple[Hint, Headers]:
    """Ask for a hint

    On your turn: what a bot would do, as the body of the awaited call, and its `reason`. Send it without
    `reason`, `level` and `why`. A worker finds the `expert`'s move; if none has in 2 s, `normal` answers.
    """
    caller, hinting, language = current_caller(seat), use_cases().hinting, language_of(request)
    may_solve = partial(can_spend, "ending")
    if level == "expert":
        spend("hint")
        given_by, tip = hinting.from_expert(game_id, caller, partial(wait_until, caller), may_solve)
    else:
        given_by, tip = hinting.from_normal(game_id, caller, may_solve)
    why = why_of_tip(tip)
    # Only if asked for: released clients send all but the reason back as their move.
    hint = Hint(
        in_words(why, language),
        level=given_by if level else None,
        why=why if "why" in extras else None,
        **tip.move,
    )
    return hint, {"Content-Language": language}


@blp.route("/games/<game_id>/undo", methods=["POST"], shed="move")
@credential_required
@rate_limited("arrange")
@blp.arguments(UndoRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def undo_move(game_id: str, expected_version: int | None = None, seat: int | None = None) -> Response:
    """Take back a move

    At a table with `undo`, when the view has `can_undo`: goes back to just before your last bid or card of
    this hand. The bots' replies are taken back too.
    """
    call = current_call(seat)
    return view_answer(use_cases().playing.undo(game_id, call, expected_version), call.caller)


@blp.route("/games/<game_id>/claim", methods=["POST"], shed="move")
@credential_required
@blp.arguments(ClaimRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def claim_tricks(game_id: str, expected_version: int | None = None, seat: int | None = None) -> Response:
    """Claim the remaining tricks

    When the view has `can_claim`. The rest of the hand is played out at once, as ordinary events.
    """
    call = current_call(seat)
    return view_answer(use_cases().playing.claim(game_id, call, expected_version), call.caller)


@blp.route("/games/<game_id>/autopilot", methods=["PUT"], shed="move")
@credential_required
@blp.arguments(AutopilotRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def set_autopilot(game_id: str, enabled: bool, seat: int | None = None) -> Response:
    """Let a bot play for you

    It plays the seat until you switch it off or make a move.
    """
    # Taking a seat back is never limited.
    if enabled:
        spend("arrange")
    call = current_call(seat)
    return view_answer(use_cases().playing.set_autopilot(game_id, call, enabled), call.caller)


@blp.route("/games/<game_id>/resign", methods=["DELETE"], shed="other")
@credential_required
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def withdraw_resignation(game_id: str, seat: int | None = None) -> Response:
    """Withdraw your resignation

    For as long as your partner has not resigned too.
    """
    call = current_call(seat)
    return view_answer(use_cases().playing.withdraw_resignation(game_id, call), call.caller)


@blp.route("/games/<game_id>/resign", methods=["POST"], shed="other")
@credential_required
@rate_limited("arrange")
@empty_body
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def resign_game(game_id: str, seat: int | None = None) -> Response:
    """Resign

    Your team concedes once all its humans have resigned. Until then, play goes on. Playing alone, you are
    placed last and a bot plays your cards, until no human or only one player is left in the game. While
    others are playing, a latecomer who resigns only leaves, and their token ends.
    """
    call = current_call(seat)
    return view_answer(use_cases().playing.resign(game_id, call), call.caller)


@blp.route("/games/<game_id>/blind-nil", methods=["POST"], shed="move")
@credential_required
@blp.arguments(BlindNilRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def decide_blind_nil(
    game_id: str, accept: bool, expected_version: int | None = None, seat: int | None = None
) -> Response:
    """Bid blind nil, or look at your cards

    When `action` is `blind_nil`. Until you decide, your view has no cards.
    """
    return _move(game_id, seat, blind_nil(accept), expected_version)


@blp.route("/games/<game_id>/blind-bids", methods=["POST"], shed="move")
@credential_required
@blp.arguments(BlindBidRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def decide_blind_bid(
    game_id: str, bid: int | None = None, expected_version: int | None = None, seat: int | None = None
) -> Response:
    """Bid blind, or look at your cards

    When `action` is `blind_bid`: one of the view's `legal_bids`, or no `bid` to look. Until you decide, your
    view has no cards.
    """
    return _move(game_id, seat, BlindBid(bid), expected_version)


@blp.route("/games/<game_id>/passes", methods=["POST"], shed="move")
@credential_required
@blp.arguments(PassRequest(), as_kwargs=True)
@blp.arguments(SeatQuery(), location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.alt_response(409, "Conflict")
def pass_cards(
    game_id: str, cards: Cards, expected_version: int | None = None, seat: int | None = None
) -> Response:
    """Pass cards to your partner

    When `action` is `pass`. Until the hand is over, only the two of you see which.
    """
    return _move(game_id, seat, Pass(cards), expected_version)


def _move(game_id: str, seat: int | None, move: Move, expected_version: int | None) -> Response:
    call = current_call(seat)
    return view_answer(use_cases().playing.move(game_id, call, move, expected_version), call.caller)
