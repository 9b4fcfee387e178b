"""Bidding: who starts, which bids are legal, and the blind nil."""

from msgspec.structs import replace

from spades.rules.cards import HAND_SIZE, SPADES
from spades.rules.deck import DECKS
from spades.rules.frozen import put
from spades.rules.hand import Hand
from spades.rules.options import Rules
from spades.rules.refusals import IllegalBid
from spades.rules.seats import SEATS, partner_of, team_of

NIL = 0
BLIND_NIL_DEFICIT = 100


def first_seat(rules: Rules, hand_number: int) -> int:
    return (hand_number - 1) % 4 if rules.first_seat == "rotating" else 0


def legal_bids(rules: Rules, hand: Hand, seat: int) -> tuple[int, ...]:
    if rules.bidding in ("mirror", "whiz"):
        spades = len(DECKS[rules.deck].of_suit(hand.held[seat], SPADES))
        return (NIL, spades) if rules.bidding == "whiz" and spades else (spades,)

    partners_bid = hand.bids[partner_of(seat)]
    if rules.bidding == "suicide":
        contracts = tuple(range(max(1, rules.min_team_bid), HAND_SIZE + 1))
        if partners_bid is None:
            return (NIL, *contracts)
        return contracts if partners_bid == NIL else (NIL,)

    lowest = NIL if rules.nil_allowed else 1
    if partners_bid is not None:
        lowest = max(lowest, rules.min_team_bid - partners_bid)
    return tuple(range(lowest, HAND_SIZE + 1))


def bid(rules: Rules, hand: Hand, seat: int, tricks: int) -> Hand:
    if tricks not in (legal := legal_bids(rules, hand, seat)):
        raise IllegalBid(bid=tricks, legal_bids=legal)
    hand = replace(hand, bids=put(hand.bids, seat, tricks))
    partner = partner_of(seat)
    if seat in hand.blind_seats or NIL not in legal_bids(rules, hand, partner):
        return _pick_up(hand, partner)
    return hand


def offered_blind_nil(rules: Rules, scores: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that are dealt their cards face down."""
    if rules.blind_nil == "behind_100":
        behind = (scores[1] - scores[0], scores[0] - scores[1])
        return tuple(seat for seat in SEATS if behind[team_of(seat)] >= BLIND_NIL_DEFICIT)
    return tuple(SEATS) if rules.blind_nil == "always" else ()


def decide_blind_nil(rules: Rules, hand: Hand, seat: int, accept: bool) -> Hand:
    hand = _pick_up(hand, seat)
    return bid(rules, replace(hand, blind_seats=(*hand.blind_seats, seat)), seat, NIL) if accept else hand


def _pick_up(hand: Hand, seat: int) -> Hand:
    return replace(hand, face_down=tuple(each for each in hand.face_down if each != seat))
