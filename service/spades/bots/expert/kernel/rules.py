"""The moves of one hand again, for speed. A differential test holds them to spades.rules."""

from spades.bots.expert.kernel.bits import ALL_SPADES, SPADES, count, suit_bits
from spades.bots.expert.kernel.jit import compiled, entry_point
from spades.bots.expert.kernel.records import (
    AFTER_RUFF,
    ANY_TIME,
    BID,
    BLIND,
    COUNT,
    FREE,
    GO_BLIND,
    LOOK,
    MOST_SEATS,
    NIL,
    NO_BID,
    PASS,
    PLAY,
    SUICIDE,
    WHIZ,
    Record,
)


@compiled
def seat_after(terms: Record, seat: int, steps: int) -> int:
    """At most once round the table, which saves a division."""
    size: int = terms.seats
    return seat + steps - size * (seat + steps >= size)


@compiled
def team_of(terms: Record, seat: int) -> int:
    return seat & 1 if terms.has_partners else seat


@compiled
def partners_bid(terms: Record, hand: Record) -> int:
    return int(hand.bids[hand.turn ^ 2] if terms.has_partners else NO_BID)


@compiled
def beats(card: int, best: int) -> bool:
    return card > best if card >> 4 == best >> 4 else card >> 4 == SPADES


@entry_point
def legal_moves(terms: Record, hand: Record) -> int:
    held: int = hand.held[hand.turn]
    if hand.place:
        return held & suit_bits(hand.suit_led) or held
    if hand.action == BLIND:
        return 1 << LOOK | _blind_bids(terms, hand) << GO_BLIND
    if hand.action == BID:
        return _legal_bids(terms, hand)
    if hand.action == PASS or hand.spades_broken or terms.spades_lead == ANY_TIME:
        return held
    return held & ~ALL_SPADES or held


@compiled
def _legal_bids(terms: Record, hand: Record) -> int:
    least: int = terms.min_team_bid
    every_bid: int = (2 << terms.hand_size) - 1
    partner, nil = partners_bid(terms, hand), 1 << NIL if terms.nil_allowed else 0
    contracts = every_bid & (-1 << max(least, 1))
    if terms.bidding == FREE:
        if not terms.has_partners:
            return contracts | nil
        least = 0 if partner == NO_BID else least - partner
        if terms.cap_team_bid:
            every_bid >>= 1 - nil if partner == NO_BID else partner
        return every_bid & (-1 << max(least, 1 - nil))
    if terms.bidding == SUICIDE:
        return contracts | nil if partner == NO_BID else contracts if partner == NIL else nil
    spades: int = count(hand.held[hand.turn] & ALL_SPADES)
    return 1 << spades | (nil if terms.bidding == WHIZ else 0)


@compiled
def _blind_bids(terms: Record, hand: Record) -> int:
    seat, bids = hand.turn, 0
    partner_is_blind = terms.has_partners and hand.blind >> (seat ^ 2) & 1 > 0
    if terms.offered_blind_nil >> seat & 1 and not partner_is_blind:
        bids = _legal_bids(terms, hand) & 1 << NIL
    if terms.offered_blind_bid >> seat & 1 and partners_bid(terms, hand) == NO_BID:
        bids |= (2 << terms.hand_size) - (1 << terms.lowest_blind_bid)
    return bids


@entry_point
def begin(terms: Record, hand: Record) -> None:
    """Sets up the first turn of a blank hand."""
    hand.turn, hand.bids_made = terms.first_seat, terms.seats * terms.unbid
    for seat in range(MOST_SEATS):
        hand.bids[seat] = 0 if terms.unbid else NO_BID
        hand.short[seat] = terms.min_team_bid * (terms.unbid and seat < terms.teams)
    hand.action = PLAY if terms.unbid else BLIND if _blind_bids(terms, hand) else BID


@entry_point
def make_move(terms: Record, hand: Record, move: int) -> None:
    if hand.action == PLAY:
        _play(terms, hand, move)
    elif hand.action == PASS:
        hand.held[hand.turn] &= ~(1 << move)
        hand.held[hand.turn ^ 2] |= 1 << move
        hand.to_pass[hand.turn] -= 1
        _call_on_passer_or_leader(terms, hand)
    elif move == LOOK:
        hand.action = BID
    else:
        _bid(terms, hand, move)


@compiled
def _bid(terms: Record, hand: Record, move: int) -> None:
    seat, is_blind = hand.turn, move >= GO_BLIND
    bid = move - GO_BLIND * is_blind
    hand.bids[seat] = bid
    hand.blind |= is_blind << seat
    if bid == NIL:
        hand.nils |= 1 << seat
        hand.staked |= ((terms.blind_nil_points if is_blind else terms.nil_points) > 0) << seat
    elif is_blind and terms.has_partners:
        hand.bids[seat ^ 2] = 0
        hand.bids_made += 1
    hand.short[team_of(terms, seat)] += bid
    hand.bids_made += 1
    if hand.bids_made == terms.seats:
        _owe_passes(terms, hand)
        _call_on_passer_or_leader(terms, hand)
        return
    while hand.bids[hand.turn] != NO_BID:
        hand.turn = seat_after(terms, hand.turn, 1)
    hand.action = BLIND if _blind_bids(terms, hand) else BID


@compiled
def _owe_passes(terms: Record, hand: Record) -> None:
    """A team exchanges once: for its blind nil if that passes, and else for its first nil that was not."""
    for step in range(terms.seats * terms.has_partners):
        seat = seat_after(terms, terms.first_seat, step)
        blind, partner = hand.blind >> seat & 1, seat ^ 2
        cards = terms.blind_nil_pass if blind else terms.nil_pass
        if hand.nils >> seat & 1 and cards and (blind or not hand.to_pass[seat]):
            hand.to_pass[seat] = hand.to_pass[partner] = cards
            hand.exchanging = hand.exchanging & ~(1 << partner) | 1 << seat


@compiled
def _call_on_passer_or_leader(terms: Record, hand: Record) -> None:
    for step in range(terms.seats):
        seat = seat_after(terms, terms.first_seat, step)
        if hand.exchanging >> seat & 1 and hand.to_pass[seat ^ 2]:
            hand.turn, hand.action = seat if hand.to_pass[seat] else seat ^ 2, PASS
            return
    hand.turn, hand.action = terms.first_seat, PLAY


@compiled
def _play(terms: Record, hand: Record, card: int) -> None:
    seat, suit = hand.turn, card >> 4
    hand.held[seat] &= ~(1 << card)
    hand.unplayed &= ~(1 << card)
    if hand.place == 0:
        hand.suit_led = suit
    if hand.place == 0 or beats(card, hand.best_card):
        hand.best_card, hand.winner = card, seat
    if suit != hand.suit_led:
        hand.voids[hand.suit_led] |= 1 << seat
    if suit == SPADES and (hand.suit_led != SPADES or terms.spades_lead != AFTER_RUFF):
        hand.spades_broken = True
    hand.place += 1
    hand.turn = seat_after(terms, seat, 1)
    if hand.place == terms.seats:
        hand.turn, hand.place = hand.winner, 0
        hand.tricks[hand.winner] += 1
        if not hand.staked >> hand.winner & 1 or terms.failed_nil_tricks == COUNT:
            hand.short[team_of(terms, hand.winner)] -= 1
