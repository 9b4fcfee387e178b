from collections.abc import Callable
from functools import partial

from flask import request

from spades.api.blueprint import Blueprint
from spades.api.call import current_call, current_caller
from spades.api.coaching import in_words, why_of_tip
from spades.api.guards import can_spend, spend
from spades.api.render import Headers
from spades.api.schemas.answers import Hint
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import HintQuery
from spades.api.schemas.requests import play
from spades.api.service import tables
from spades.api.spec import may_conflict
from spades.api.subscribing import wait_until
from spades.api.words import language_of
from spades.rules.cards import Card, Cards
from spades.rules.moves import Bid, BlindBid, Pass, Play, blind_nil
from spades.table.lobby import occupants
from spades.table.play import claiming, resigning, undoing
from spades.table.table import Args, Change, Table
from spades.usecases.changes.calls import Answer
from spades.usecases.coaching import hints
from spades.usecases.play import playing

blp = Blueprint("play", "What a player does from a seat. Each move answers with the view right after it.")


@blp.post("/games/<game_id>/bids", shed="move")
@blp.arguments(play.BidRequest(), as_kwargs=True)
@blp.answers_with_view
def make_bid(game_id: str, bid: int, expected_version: int | None = None) -> Answer:
    """Bid

    When `action` is `bid`: one of the view's `legal_bids`.
    """
    return playing.move(tables(), game_id, current_call(), Bid(bid), expected_version)


@blp.post("/games/<game_id>/plays", shed="move")
@blp.arguments(play.PlayRequest(), as_kwargs=True)
@blp.answers_with_view
def play_card(game_id: str, card: Card, expected_version: int | None = None) -> Answer:
    """Play a card

    When `action` is `play`: one of the view's `legal_cards`. A hand's last card also scores the hand and
    deals the next.
    """
    return playing.move(tables(), game_id, current_call(), Play(card), expected_version)


@blp.get("/games/<game_id>/hint", shed="other")
@blp.query(HintQuery)
@blp.response(200, schema_of(Hint))
@may_conflict
def get_hint(
    game_id: str, level: str | None = None, extras: frozenset[str] = frozenset()
) -> tuple[Hint, Headers]:
    """Ask for a hint

    On your turn: what a bot would do, as the body of the awaited call, and its `reason`. Send it without
    `reason`, `level` and `why`. A worker finds the `expert`'s move; if none has in 2 s, `normal` answers.
    """
    caller, language = current_caller(), language_of(request)
    may_solve = partial(can_spend, "ending")
    if level == "expert":
        spend("hint")
        given_by, tip = hints.from_expert(tables(), game_id, caller, partial(wait_until, caller), may_solve)
    else:
        given_by, tip = hints.from_normal(tables(), game_id, caller, may_solve)
    why = why_of_tip(tip)
    # Only if asked for: released clients send all but the reason back as their move.
    hint = Hint(
        in_words(why, language),
        level=given_by if level else None,
        why=why if "why" in extras else None,
        **tip.move,
    )
    return hint, {"Content-Language": language}


@blp.post("/games/<game_id>/undo", shed="move", limit="arrange")
@blp.arguments(play.UndoRequest(), as_kwargs=True)
@blp.answers_with_view
def undo_move(game_id: str, expected_version: int | None = None) -> Answer:
    """Take back a move

    At a table with `undo`, when the view has `can_undo`: goes back to just before your last bid or card of
    this hand. The bots' replies are taken back too.
    """
    return _from_seat(game_id, undoing.undo, expected_version)


@blp.post("/games/<game_id>/claim", shed="move")
@blp.arguments(play.ClaimRequest(), as_kwargs=True)
@blp.answers_with_view
def claim_tricks(game_id: str, expected_version: int | None = None) -> Answer:
    """Claim the remaining tricks

    When the view has `can_claim`. The rest of the hand is played out at once, as ordinary events.
    """
    return _from_seat(game_id, claiming.claim, expected_version)


@blp.put("/games/<game_id>/autopilot", shed="move")
@blp.arguments(play.AutopilotRequest(), as_kwargs=True)
@blp.answers_with_view
def set_autopilot(game_id: str, enabled: bool) -> Answer:
    """Let a bot play for you

    It plays the seat until you switch it off or make a move.
    """
    # Taking a seat back is never limited.
    if enabled:
        spend("arrange")
    return playing.set_autopilot(tables(), game_id, current_call(), enabled)


@blp.delete("/games/<game_id>/resign", shed="other")
@blp.answers_with_view
def withdraw_resignation(game_id: str) -> Answer:
    """Withdraw your resignation

    For as long as your partner has not resigned too.
    """
    return _from_seat(game_id, resigning.withdraw)


@blp.post("/games/<game_id>/resign", shed="other", limit="arrange")
@blp.answers_with_view
def resign_game(game_id: str) -> Answer:
    """Resign

    Your team concedes once all its humans have resigned. Until then, play goes on. Playing alone, you are
    placed last and a bot plays your cards, until no human or only one player is left in the game. While
    others are playing, a latecomer who resigns only leaves, and their token ends.
    """
    return _from_seat(game_id, occupants.resign)


@blp.post("/games/<game_id>/blind-nil", shed="move")
@blp.arguments(play.BlindNilRequest(), as_kwargs=True)
@blp.answers_with_view
def decide_blind_nil(game_id: str, accept: bool, expected_version: int | None = None) -> Answer:
    """Bid blind nil, or look at your cards

    When `action` is `blind_nil`. Until you decide, your view has no cards.
    """
    return playing.move(tables(), game_id, current_call(), blind_nil(accept), expected_version)


@blp.post("/games/<game_id>/blind-bids", shed="move")
@blp.arguments(play.BlindBidRequest(), as_kwargs=True)
@blp.answers_with_view
def decide_blind_bid(game_id: str, bid: int | None = None, expected_version: int | None = None) -> Answer:
    """Bid blind, or look at your cards

    When `action` is `blind_bid`: one of the view's `legal_bids`, or no `bid` to look. Until you decide, your
    view has no cards.
    """
    return playing.move(tables(), game_id, current_call(), BlindBid(bid), expected_version)


@blp.post("/games/<game_id>/passes", shed="move")
@blp.arguments(play.PassRequest(), as_kwargs=True)
@blp.answers_with_view
def pass_cards(game_id: str, cards: Cards, expected_version: int | None = None) -> Answer:
    """Pass cards to your partner

    When `action` is `pass`. Until the hand is over, only the two of you see which.
    """
    return playing.move(tables(), game_id, current_call(), Pass(cards), expected_version)


def _from_seat(game_id: str, act: Callable[[Table, int, int, *Args], Change], *args: *Args) -> Answer:
    return playing.from_seat(tables(), game_id, current_call(), act, *args)
