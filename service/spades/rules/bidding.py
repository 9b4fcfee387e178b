"""Bidding: who starts, which bids are legal, and the blind nil."""

from msgspec.structs import replace

from spades.rules.cards import SPADES
from spades.rules.frozen import put
from spades.rules.hand import Hand
from spades.rules.options import Rules
from spades.rules.refusals import IllegalBid
from spades.rules.variant import deck_of, variant_of

NIL = 0
BLIND_NIL_DEFICIT = 100


def first_seat(rules: Rules, hand_number: int) -> int:
    return (hand_number - 1) % variant_of(rules).size if rules.first_seat == "rotating" else 0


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

    lowest = NIL if rules.nil_allowed else 1
    if partners_bid is not None:
        lowest = max(lowest, rules.min_team_bid - partners_bid)
    return tuple(range(lowest, variant.hand_size + 1))


def bid(rules: Rules, hand: Hand, seat: int, tricks: int) -> Hand:
    if tricks not in (legal := legal_bids(rules, hand, seat)):
        raise IllegalBid(bid=tricks, legal_bids=legal)
    hand = replace(hand, bids=put(hand.bids, seat, tricks))
    partner = variant_of(rules).partner_of(seat)
    if partner is not None and (seat in hand.blind_seats or NIL not in legal_bids(rules, hand, partner)):
        return _pick_up(hand, partner)
    return hand


def offered_blind_nil(
    rules: Rules, scores: tuple[int, ...], resigned: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """The seats that are dealt their cards face down."""
    variant = variant_of(rules)
    if rules.blind_nil == "behind_100":
        best = max(score for team, score in enumerate(scores) if team not in resigned)
        return tuple(
            seat for seat in variant.seats if best - scores[variant.team_of(seat)] >= BLIND_NIL_DEFICIT
        )
    return tuple(variant.seats) if rules.blind_nil == "always" else ()


def decide_blind_nil(rules: Rules, hand: Hand, seat: int, accept: bool) -> Hand:
    hand = _pick_up(hand, seat)
    return bid(rules, replace(hand, blind_seats=(*hand.blind_seats, seat)), seat, NIL) if accept else hand


def _pick_up(hand: Hand, seat: int) -> Hand:
    return replace(hand, face_down=tuple(each for each in hand.face_down if each != seat))
