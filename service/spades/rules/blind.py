"""Bidding unseen. A blind nil and a blind contract are one decision: to bid now, or to look first."""

from msgspec.structs import replace

from spades.rules.bidding import NIL, legal_bids
from spades.rules.frozen import put
from spades.rules.hand import Hand
from spades.rules.options import BlindFor, Rules
from spades.rules.refusals import IllegalBid
from spades.rules.variant import variant_of

DEFICIT = 100


def offered(
    rules: Rules, to: BlindFor, scores: tuple[int, ...], resigned: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """The seats that are dealt face down, when `blind_nil` or `blind_bid` has the value `to`."""
    variant = variant_of(rules)
    if to == "behind_100":
        best = max(score for team, score in enumerate(scores) if team not in resigned)
        return tuple(seat for seat in variant.seats if best - scores[variant.team_of(seat)] >= DEFICIT)
    return tuple(variant.seats) if to == "always" else ()


def offer(rules: Rules, hand: Hand, scores: tuple[int, ...], resigned: tuple[int, ...]) -> Hand:
    return replace(
        hand,
        offered_blind_nil=offered(rules, rules.blind_nil, scores, resigned),
        offered_blind_bid=offered(rules, rules.blind_bid, scores, resigned),
        blind_action="blind_nil" if rules.blind_bid == "off" else "blind_bid",
    )


def blind_contracts(rules: Rules) -> range:
    return range(max(rules.blind_bid_min, rules.min_team_bid), variant_of(rules).hand_size + 1)


def blind_bids(rules: Rules, hand: Hand, seat: int) -> tuple[int, ...]:
    nil = (NIL,) if seat in hand.offered_blind_nil else ()
    return (*nil, *blind_contracts(rules)) if seat in hand.offered_blind_bid else nil


def decide(rules: Rules, hand: Hand, seat: int, bid: int | None) -> Hand:
    """With no bid, the seat looks at its cards, and then bids as usual."""
    if bid is not None and bid not in (legal := blind_bids(rules, hand, seat)):
        raise IllegalBid(bid=bid, legal_bids=legal)
    variant = variant_of(rules)
    team = variant.seats_of(variant.team_of(seat))
    hand = replace(hand, offered_blind_bid=_without(hand.offered_blind_bid, *team))
    if bid is None:
        return _no_blind_nil_for(hand, seat)
    bids = hand.bids
    if bid != NIL and (partner := variant.partner_of(seat)) is not None:
        bids = put(bids, partner, 0)
    hand = replace(hand, bids=put(bids, seat, bid), blind_seats=(*hand.blind_seats, seat))
    return _no_blind_nil_for(hand, *team)


def after_bid(rules: Rules, hand: Hand, seat: int) -> Hand:
    """If this bid makes a nil illegal for the partner, the partner is no longer offered a blind nil."""
    partner = variant_of(rules).partner_of(seat)
    if partner is None or partner not in hand.offered_blind_nil or NIL in legal_bids(rules, hand, partner):
        return hand
    return _no_blind_nil_for(hand, partner)


def _no_blind_nil_for(hand: Hand, *seats: int) -> Hand:
    return replace(hand, offered_blind_nil=_without(hand.offered_blind_nil, *seats))


def _without(seats: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in gone)
