"""The bodies of what a player does from a seat."""

from spades.api.schemas.fields import CardText, Flag, Items, Request, matching, whole
from spades.api.schemas.requests.common import MAX_VERSION, trick_count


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
