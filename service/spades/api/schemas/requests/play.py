"""The bodies of what a player does from a seat."""

from collections.abc import Callable

from spades.api.schemas.fields import CardText, Flag, Items, Request, matching, whole
from spades.api.schemas.requests.common import MAX_VERSION, trick_count
from spades.rules.moves import Bid, BlindBid, Move, Pass, Play, blind_nil


class MoveRequest(Request):
    expected_version = whole(
        0,
        MAX_VERSION,
        "Refuse with `stale_version` if there has been a move, a deal or an undo since this version.",
    )


class BidRequest(MoveRequest):
    bid = trick_count("Tricks to take, up to 13, or 17 with three players; 0 is nil.", required=True)


class PlayRequest(MoveRequest):
    card = CardText(required=True)


class BlindNilRequest(MoveRequest):
    accept = Flag("True bids nil unseen; false shows your cards, and you then bid.", required=True)


class BlindBidRequest(MoveRequest):
    bid = trick_count("Your team's whole contract, or 0 for a blind nil. Leave it out to look, and then bid.")


class PassRequest(MoveRequest):
    cards = Items(CardText(), 1, 4, "As many different cards as the table's `pass_count`.", required=True)


class UndoRequest(MoveRequest):
    pass


class ClaimRequest(MoveRequest):
    pass


class AutopilotRequest(Request):
    enabled = Flag("Whether a bot plays the seat.", required=True)


class SignalRequest(Request):
    code = matching("[a-z0-9_]{1,32}", "signal_code", "1 to 32 of `a-z0-9_`. The app decides what it means.")


# By action: the last part of its route's path, its body, and what makes the move from the body's own fields.
MOVES: dict[str, tuple[str, type[Request], Callable[..., Move]]] = {
    "bid": ("bids", BidRequest, Bid),
    "play": ("plays", PlayRequest, Play),
    "blind_nil": ("blind-nil", BlindNilRequest, blind_nil),
    "blind_bid": ("blind-bids", BlindBidRequest, BlindBid),
    "pass": ("passes", PassRequest, Pass),
}
