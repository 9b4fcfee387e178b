"""A position as the kernel's records, and moves as its numbers."""

from collections.abc import Iterable
from functools import cache
from typing import get_args

import numpy as np

from spades.bots.expert.kernel.bits import SPADES
from spades.bots.expert.kernel.records import (
    BID,
    BLIND,
    CLUES,
    EXPERT,
    GO_BLIND,
    LOOK,
    PASS,
    PLAY,
    STRANGER,
    STYLES,
    TERMS,
    Array,
    Record,
    blank,
)
from spades.bots.expert.kernel.trials import replay
from spades.bots.expert.pace import pace_of
from spades.bots.position import Position
from spades.rules import blind
from spades.rules.bidding import bidders
from spades.rules.cards import SUITS, Card
from spades.rules.deck import Deck
from spades.rules.moves import BLIND_ACTIONS, Bid, BlindBid, Move, Pass, Play
from spades.rules.options import OPTIONS
from spades.rules.variant import variant_of

ACTIONS = {"blind_nil": BLIND, "blind_bid": BLIND, "bid": BID, "pass": PASS, "play": PLAY}
# The options that the kernel's terms have under their own names. A choice is given by its place.
_OPTIONS = {name: get_args(OPTIONS[name].kind) for name in TERMS.names or () if name in OPTIONS}
del _OPTIONS["first_seat"], _OPTIONS["losing_score"]
_NO_LOSING_SCORE = -(10**9)
# The log odds that a nil parts with a card, for each card passed: at the top of a suit, then on the way down.
_TOP_SPADE_DANGER, _SPADE_DANGER_RATIO = 2.2, 0.72
_TOP_SIDE_DANGER, _SIDE_DANGER_STEP = 0.45, 0.085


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


def encode(deck: Deck, move: Move) -> int:
    """As a set, which has one member unless the move is a pass."""
    match move:
        case BlindBid():
            return 1 << (LOOK if move.bid is None else GO_BLIND + move.bid)
        case Bid(bid):
            return 1 << bid
        case Pass(cards):
            return bits_of(deck, cards)
        case Play(card):
            return 1 << numbers(deck)[card]


def decode(position: Position, move: int) -> Move:
    if position.action in BLIND_ACTIONS:
        return BlindBid(None if move == 1 << LOOK else move.bit_length() - 1 - GO_BLIND, position.action)
    if position.action == "bid":
        return Bid(move.bit_length() - 1)
    number = numbers(position.deck)
    cards = tuple(card for card in position.held if move >> number[card] & 1)
    return Pass(cards) if position.action == "pass" else Play(cards[0])


def terms_of(position: Position) -> Record:
    rules, variant, terms = position.rules, variant_of(position.rules), blank(TERMS)
    terms["seats"], terms["teams"] = variant.size, len(variant.teams)
    terms["hand_size"], terms["has_partners"] = variant.hand_size, variant.has_partners
    terms["first_seat"] = position.first_seat
    for option, choices in _OPTIONS.items():
        terms[option] = choices.index(getattr(rules, option)) if choices else getattr(rules, option)
    terms["unbid"], terms["lowest_blind_bid"] = not position.bids, blind.blind_contracts(rules)[0]
    terms["missed_contract_costs"] = rules.missed_contract == "minus_bid"
    terms["joint_double_nil"] = rules.double_nil == "joint"
    terms["shared_ties"] = rules.tie_break == "shared"
    terms["losing_score"] = rules.losing_score or _NO_LOSING_SCORE
    terms["hands_to_come"] = rules.max_hands - position.hand_number
    terms["pace"], terms["swing"] = pace_of(rules)

    # A bot that plays the cards of one who has resigned plays them as if they still counted.
    teams = range(len(variant.teams))
    contenders = [team for team in teams if team not in position.resigned or team == position.team]
    best = max(position.scores[team] for team in contenders)
    terms["contenders"] = _set_of(contenders)
    terms["scores"][: len(teams)], terms["bags"][: len(teams)] = position.scores, position.bags
    terms["sets"][: len(teams)] = position.sets
    terms["behind"] = best - terms["scores"]
    nils, contracts = (
        set(blind.offered(rules, to, position.scores, position.resigned))
        for to in (rules.blind_nil, rules.blind_bid)
    )
    # One who has resigned since the deal may have been the leader then, so the table has the last word.
    for seat in position.blind_seats:
        (contracts if position.bids[seat] else nils).add(seat)
    if position.action in BLIND_ACTIONS:
        for bid in position.legal_bids or (0,):
            (contracts if bid else nils).add(position.seat)
    terms["offered_blind_nil"], terms["offered_blind_bid"] = _set_of(nils), _set_of(contracts)
    return terms


def clues_of(position: Position, terms: Record) -> Record:
    deck, variant, clues = position.deck, variant_of(position.rules), blank(CLUES)
    order = variant.clockwise_from(position.first_seat)
    moves = [
        bid + GO_BLIND * (seat in position.blind_seats)
        for seat in bidders(position.rules, position.first_seat, position.bids, position.blind_seats)
        if (bid := position.bids[seat]) is not None
    ]
    moves += [numbers(deck)[card] for card in position.played]
    clues["moves"][: len(moves)], clues["moves_made"] = moves, len(moves)
    clues["seat"], clues["action"] = position.seat, ACTIONS[position.action]
    clues["own_cards"] = bits_of(deck, position.held)
    clues["hidden"] = _set_of(seat for seat in order if seat != position.seat or not position.held)
    played = {each.seat for each in position.trick}
    for seat, level in enumerate(position.levels):
        clues["styles"][seat] = (
            EXPERT if seat == position.seat else STYLES.index(level) if level else STRANGER
        )
        clues["sizes"][seat] = variant.hand_size - sum(position.tricks) - (seat in played)
        clues["bid_tells"][seat] = seat not in position.blind_seats

    clues["hands"][0]["unplayed"] = bits_of(deck, deck.cards)
    replay(terms, clues)

    now = clues["hands"][len(moves)]
    for seat in order:
        if now["exchanging"] >> seat & 1 and not now["to_pass"][seat]:
            _note_exchange(position, clues, seat)
    return clues


def _note_exchange(position: Position, clues: Record, nil: int) -> None:
    """What can be told once this nil has passed its cards."""
    deck, rules, cover, is_blind = position.deck, position.rules, nil ^ 2, nil in position.blind_seats
    kept, handed_over = _leanings(deck, rules.blind_nil_pass if is_blind else rules.nil_pass)
    clues["leanings"][nil] = kept
    if position.seat not in (nil, cover):
        clues["leanings"][cover] = handed_over
        # Its cards still look like a nil's, but how many of them are spades may have changed.
        clues["bid_tells"][nil], clues["bid_tells"][cover] = not is_blind and rules.bidding != "mirror", False
        return
    passed, partner = bits_of(deck, position.passed), position.seat ^ 2
    clues["exchanged"][partner] = passed ^ bits_of(deck, position.received)
    for seat in variant_of(rules).opponents_of(position.seat):
        clues["ruled_out"][seat] |= passed
    owed = len(position.received) - len(position.passed)
    clues["sizes"][position.seat] += owed
    clues["sizes"][partner] -= owed


@cache
def _leanings(deck: Deck, cards_passed: int) -> tuple[Array, Array]:
    """The log of the chance that each of a team's cards ends up with the nil, and with its partner."""
    dangers = np.zeros(64)
    for number in numbers(deck).values():
        suit, rank = divmod(number, 16)
        depth = len(deck.of_suit(deck.cards, SUITS[suit])) - 1 - rank
        if suit == SPADES:
            dangers[number] = _TOP_SPADE_DANGER * _SPADE_DANGER_RATIO**depth
        else:
            dangers[number] = _TOP_SIDE_DANGER - _SIDE_DANGER_STEP * depth
    return -np.logaddexp(0, cards_passed * dangers), -np.logaddexp(0, -cards_passed * dangers)


def _set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)
