"""A position as the kernel's records."""

from collections.abc import Iterable
from functools import cache
from typing import get_args, get_type_hints

from spades.bots.expert.kernel.records import CLUES, NO_BID, STRANGER, STYLES, TERMS, Record, blank
from spades.bots.expert.kernel.trials import replay
from spades.bots.position import Position
from spades.rules.cards import SUITS, Card
from spades.rules.deck import Deck
from spades.rules.options import Rules
from spades.rules.seats import SEATS, clockwise_from, partner_of

_NUMBERED = {
    option: get_args(get_type_hints(Rules)[option])
    for option in ("bidding", "spades_lead", "failed_nil_tricks")
}
_AS_THEY_ARE = ("min_team_bid", "nil_allowed", "ten_for_200", "bag_limit", "bag_penalty", "target_score")
_NO_LOSING_SCORE = -(10**9)


@cache
def numbers(deck: Deck) -> dict[Card, int]:
    """Each card's bit."""
    return {
        card: 16 * place + rank
        for place, suit in enumerate(SUITS)
        for rank, card in enumerate(reversed(deck.of_suit(deck.cards, suit)))
    }


def bits_of(deck: Deck, cards: Iterable[Card]) -> int:
    number = numbers(deck)
    return sum(1 << number[card] for card in cards)


def terms_of(position: Position) -> Record:
    rules, terms = position.rules, blank(TERMS)
    for option, values in _NUMBERED.items():
        terms[option] = values.index(getattr(rules, option))
    for option in _AS_THEY_ARE:
        terms[option] = getattr(rules, option)
    terms["missed_contract_costs"] = rules.missed_contract == "minus_bid"
    terms["shared_ties"] = rules.tie_break == "shared"
    terms["losing_score"] = rules.losing_score or _NO_LOSING_SCORE
    terms["hands_to_come"] = rules.max_hands - position.hand_number
    terms["scores"], terms["bags"] = position.scores, position.bags
    terms["nil_points"] = [
        rules.blind_nil_points if seat in position.blind_seats else rules.nil_points for seat in SEATS
    ]
    return terms


def clues_of(position: Position, terms: Record) -> Record:
    deck, clues, blind = position.deck, blank(CLUES), position.blind_seats
    bids = [position.bids[seat] for seat in clockwise_from(position.first_seat)]
    moves = [bid for bid in bids if bid is not None] + [numbers(deck)[card] for card in position.played]
    clues["moves"][: len(moves)], clues["moves_made"] = moves, len(moves)
    clues["own_cards"], clues["passed"] = bits_of(deck, position.held), bits_of(deck, position.passed)
    clues["styles"] = [STYLES.index(level) if level else STRANGER for level in position.levels]
    swapped = [
        partner_of(seat) for seat in blind if position.rules.blind_nil_pass and position.action == "play"
    ]
    clues["bid_tells"] = [seat not in (*blind, *swapped) for seat in SEATS]

    dealt = clues["hands"][0]
    dealt["unplayed"], dealt["bids"], dealt["turn"] = bits_of(deck, deck.cards), NO_BID, position.first_seat
    replay(terms, clues)
    return clues
