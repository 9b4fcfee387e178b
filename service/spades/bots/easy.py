"""The `easy` bot: a beginner, who counts top cards, grabs tricks and remembers nothing."""

from spades.bots.normal import advise
from spades.bots.normal.counting import depths
from spades.bots.normal.inference import Reading
from spades.bots.position import Position
from spades.rules.bidding import NIL
from spades.rules.cards import SPADES, SUITS, Card
from spades.rules.moves import Bid, Move, Play, blind_nil


def choose(position: Position) -> Move:
    if position.action == "blind_nil":
        return blind_nil(False)
    if position.action == "bid":
        return Bid(_bid(position))
    if position.action != "play" or position.on_nil(position.seat) or position.on_nil(position.partner):
        # Wrecking one's own side's nil is no fun for anyone.
        return advise(position).move
    return Play(_card(position))


def _bid(position: Position) -> int:
    deck, held = position.deck, position.held
    aces_and_kings = sum(depth < 2 for suit in SUITS for depth in depths(deck, held, suit))
    tricks = max(aces_and_kings + max(len(deck.of_suit(held, SPADES)) - 3, 0), 1)
    tricks -= position.loses_if_set(position.team)
    if position.rules.bidding != "free" and NIL in position.legal_bids and tricks <= 2:
        return NIL
    is_a_nil = position.rules.nil_points > 0
    return min(position.legal_bids, key=lambda bid: (bid == NIL and is_a_nil, abs(bid - tricks)))


def _card(position: Position) -> Card:
    """Wins whatever it can, with no thought for bags or for the opponents' bids."""
    reading = Reading(position)
    if not position.trick:
        return min(reading.cards, key=lambda card: depths(position.deck, (card,), position.deck.suit[card]))
    if reading.winning and not reading.partner_is_winning:
        return reading.winning[0]
    return reading.cards[0]
