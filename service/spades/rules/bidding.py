"""Bidding with the cards in sight: which bids are legal, and what a bid of 0 means."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from spades.rules.cards import SPADES
from spades.rules.frozen import put
from spades.rules.hand import Hand
from spades.rules.options import Rules
from spades.rules.refusals import IllegalBid
from spades.rules.variant import deck_of, variant_of

NIL = 0
# By seat, as a hand has them.
Bids = Sequence[int | None]


def is_unbid(rules: Rules, hand_number: int) -> bool:
    return hand_number == 1 and rules.first_hand == "unbid"


def legal_bids(rules: Rules, hand: Hand, seat: int) -> tuple[int, ...]:
    if rules.bidding in ("mirror", "whiz"):
        spades = len(deck_of(rules).of_suit(hand.held[seat], SPADES))
        return (NIL, spades) if rules.bidding == "whiz" and spades else (spades,)

    variant = variant_of(rules)
    contracts = tuple(range(max(1, rules.min_team_bid), variant.hand_size + 1))
    if (partner := variant.partner_of(seat)) is None:
        return (NIL, *contracts) if rules.nil_allowed else contracts

    partners_bid = hand.bids[partner]
    if rules.bidding == "suicide":
        if partners_bid is None:
            return (NIL, *contracts)
        return contracts if partners_bid == NIL else (NIL,)

    lowest, highest = NIL if rules.nil_allowed else 1, variant.hand_size
    if rules.cap_team_bid:
        highest -= lowest if partners_bid is None else partners_bid
    if partners_bid is not None:
        lowest = max(lowest, rules.min_team_bid - partners_bid)
    return tuple(range(lowest, highest + 1))


def bid(rules: Rules, hand: Hand, seat: int, tricks: int) -> Hand:
    if tricks not in (legal := legal_bids(rules, hand, seat)):
        raise IllegalBid(bid=tricks, legal_bids=legal)
    return replace(hand, bids=put(hand.bids, seat, tricks))


def bidders(rules: Rules, first_seat: int, bids: Bids, blind_seats: Collection[int]) -> list[int]:
    """The seats that bid in this hand, in the order of their turns."""
    in_turn = variant_of(rules).clockwise_from(first_seat) if bids else ()
    return [seat for seat in in_turn if not _is_bid_for(rules, bids, blind_seats, seat)]


def is_nil(rules: Rules, bids: Bids, blind_seats: Collection[int], seat: int) -> bool:
    return bool(bids) and bids[seat] == NIL and not _is_bid_for(rules, bids, blind_seats, seat)


def _is_bid_for(rules: Rules, bids: Bids, blind_seats: Collection[int], seat: int) -> bool:
    """The partner of a blind contract doesn't bid, and is shown with a 0 that is no nil."""
    partner = variant_of(rules).partner_of(seat)
    return partner is not None and partner in blind_seats and bool(bids[partner])
