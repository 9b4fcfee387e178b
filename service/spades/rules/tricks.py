"""Trick play: which cards are legal, when spades are broken, and who wins."""

from collections.abc import Iterator

from msgspec.structs import replace

from spades.rules.cards import Card, Cards
from spades.rules.deck import Deck
from spades.rules.frozen import put
from spades.rules.hand import Hand, PlayedCard, Trick
from spades.rules.options import Rules
from spades.rules.refusals import CardNotInHand, MustFollowSuit, SpadesNotBroken
from spades.rules.variant import deck_of, variant_of


def legal_cards(rules: Rules, hand: Hand, seat: int) -> Cards:
    return playable(rules, deck_of(rules), hand.held[seat], hand.trick, hand.spades_broken)


def playable(rules: Rules, deck: Deck, held: Cards, trick: Cards, spades_broken: bool) -> Cards:
    if trick:
        return deck.of_suit(held, deck.suit[trick[0]]) or held
    if spades_broken or rules.spades_lead == "any_time":
        return held
    return tuple([card for card in held if card not in deck.spades]) or held


def breaks_spades(rules: Rules, deck: Deck, card: Card, lead: Card) -> bool:
    return card in deck.spades and (rules.spades_lead != "after_ruff" or lead not in deck.spades)


def winning_card(deck: Deck, trick: Cards) -> Card:
    best = trick[0]
    for card in trick[1:]:
        if deck.beats(card, best):
            best = card
    return best


def play(rules: Rules, hand: Hand, seat: int, card: Card) -> tuple[Hand, Trick | None]:
    """The hand after this card, and the trick if the card completes it."""
    deck, held, earlier = deck_of(rules), hand.held[seat], hand.trick
    if card not in (legal := playable(rules, deck, held, earlier, hand.spades_broken)):
        if card not in held:
            raise CardNotInHand(legal_cards=legal)
        raise (MustFollowSuit if earlier else SpadesNotBroken)(legal_cards=legal)

    place, trick = held.index(card), (*earlier, card)
    hand = replace(
        hand,
        held=put(hand.held, seat, held[:place] + held[place + 1 :]),
        played=(*hand.played, card),
        spades_broken=hand.spades_broken or breaks_spades(rules, deck, card, trick[0]),
    )
    if len(trick) < len(hand.held):
        return hand, None
    won = settle(rules, hand.leader, trick)
    tricks = put(hand.tricks, won.winner, hand.tricks[won.winner] + 1)
    return replace(hand, leader=won.winner, tricks=tricks), won


def plays_from(rules: Rules, leader: int, cards: Cards) -> tuple[PlayedCard, ...]:
    return tuple(map(PlayedCard, variant_of(rules).clockwise_from(leader), cards))


def settle(rules: Rules, leader: int, cards: Cards) -> Trick:
    """Who is winning these cards, led by `leader`.

    >>> settle(Rules(), 1, ("4H", "AH", "2S", "AD")).winner
    3
    """
    plays = plays_from(rules, leader, cards)
    return Trick(plays[cards.index(winning_card(deck_of(rules), cards))].seat, plays)


def tricks_in(rules: Rules, first_seat: int, played: Cards) -> Iterator[Trick]:
    """A hand's cards, in order, as tricks. The last may be unfinished."""
    leader, size = first_seat, variant_of(rules).size
    for start in range(0, len(played), size):
        trick = settle(rules, leader, played[start : start + size])
        leader = trick.winner
        yield trick
