"""The rules of one hand again, for speed. A differential test holds them to spades.rules."""

from spades.bots.expert.kernel.bits import ALL_SPADES, SPADES, count, suit_bits
from spades.bots.expert.kernel.jit import compiled
from spades.bots.expert.kernel.records import (
    AFTER_RUFF,
    ANY_TIME,
    BAGS_ONLY,
    BIDS,
    COUNT,
    FREE,
    NO_BID,
    SUICIDE,
    WHIZ,
    Record,
)

NIL = 0
_EVERY_BID = (1 << 14) - 1


@compiled
def legal_moves(terms: Record, hand: Record) -> int:
    held: int = hand.held[hand.turn]
    if hand.moves_made < BIDS:
        return _legal_bids(terms, held, hand.bids[hand.turn ^ 2])
    if hand.moves_made & 3:
        return held & suit_bits(hand.suit_led) or held
    if hand.spades_broken or terms.spades_lead == ANY_TIME:
        return held
    return held & ~ALL_SPADES or held


@compiled
def _legal_bids(terms: Record, held: int, partners_bid: int) -> int:
    least: int = terms.min_team_bid
    if terms.bidding == FREE:
        least = 0 if partners_bid == NO_BID else least - partners_bid
        return _EVERY_BID & (-1 << max(least, 0 if terms.nil_allowed else 1))
    if terms.bidding == SUICIDE:
        contracts = _EVERY_BID & (-1 << max(least, 1))
        if partners_bid == NO_BID:
            return contracts | 1 << NIL
        return contracts if partners_bid == NIL else 1 << NIL
    spades: int = count(held & ALL_SPADES)
    return 1 << spades | (1 << NIL if terms.bidding == WHIZ else 0)


@compiled
def make_move(terms: Record, hand: Record, move: int) -> None:
    seat, place = hand.turn, hand.moves_made & 3
    hand.turn = (seat + 1) & 3
    hand.moves_made += 1
    if hand.moves_made <= BIDS:
        hand.bids[seat] = move
        return

    suit = move >> 4
    hand.held[seat] &= ~(1 << move)
    hand.unplayed &= ~(1 << move)
    if place == 0:
        hand.suit_led = suit
    if place == 0 or beats(move, hand.best_card):
        hand.best_card, hand.winner = move, seat
    if suit != hand.suit_led:
        hand.voids[hand.suit_led] |= 1 << seat
    if suit == SPADES and (hand.suit_led != SPADES or terms.spades_lead != AFTER_RUFF):
        hand.spades_broken = True
    if place == 3:
        hand.tricks[hand.winner] += 1
        hand.turn = hand.winner


@compiled
def beats(card: int, best: int) -> bool:
    return card > best if card >> 4 == best >> 4 else card >> 4 == SPADES


@compiled
def tricks_short(terms: Record, hand: Record, team: int) -> int:
    """How many more tricks the contract needs; below zero, how many it has over."""
    short = 0
    for seat in (team, team + 2):
        if hand.bids[seat] != NIL or terms.failed_nil_tricks == COUNT:
            short += hand.bids[seat] - hand.tricks[seat]
    return short


@compiled
def score(terms: Record, hand: Record, team: int) -> tuple[int, int]:
    """A finished hand's points before any bag penalty, and its bags."""
    contract, short = hand.bids[team] + hand.bids[team + 2], tricks_short(terms, hand, team)
    bags = max(-short, 0)
    if short > 0:
        points = -10 * contract if terms.missed_contract_costs else 0
    else:
        points = 200 if terms.ten_for_200 and contract >= 10 else 10 * contract
    for seat in (team, team + 2):
        if hand.bids[seat] == NIL:
            points += -terms.nil_points[seat] if hand.tricks[seat] else terms.nil_points[seat]
            if terms.failed_nil_tricks == BAGS_ONLY:
                bags += hand.tricks[seat]
    return points + bags, bags
