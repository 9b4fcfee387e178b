"""A claim is checked against every lie of the unseen cards, and every defence."""

import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from spades.rules.claims import takes_the_rest
from spades.rules.hand import Hand
from spades.rules.presets import resolve
from spades.rules.tricks import legal_cards, play
from spades.rules.variant import deck_of, variant_of


def ending(rules, own, others, broken=True):
    held = tuple(deck_of(rules).sorted(cards) for cards in (own, *others))
    played = tuple(card for card in deck_of(rules).cards if card not in sum(held, ()))
    return replace(Hand.dealt(1, 0, held), played=played, spades_broken=broken)


def lies(unseen, each):
    if not unseen:
        yield ()
    for cards in combinations(unseen, each):
        for rest in lies([card for card in unseen if card not in cards], each):
            yield (cards, *rest)


def no_defence_takes_a_trick(rules, hand):
    seat = len(hand.trick)
    if hand.leader or not hand.held[seat]:
        return not hand.leader
    legal = legal_cards(rules, hand, seat)
    return all(
        no_defence_takes_a_trick(rules, play(rules, hand, seat, card)[0])
        for card in (legal if seat else legal[:1])
    )


@pytest.mark.parametrize(
    ("options", "cards", "claims"),
    [
        ({}, 2, 8),
        ({"variant": "three_player", "deck": "jokers_deuces"}, 3, 12),
        pytest.param({"variant": "three_player"}, 4, 8, marks=pytest.mark.slow),
    ],
)
def test_a_claim_holds_however_the_cards_lie(options, cards, claims):
    rules, rng = resolve(**options), random.Random(cards)
    while claims:
        left = rng.sample(deck_of(rules).cards, cards * variant_of(rules).size)
        own, unseen, broken = left[:cards], left[cards:], rng.random() < 0.7
        if takes_the_rest(rules, ending(rules, own, next(lies(unseen, cards)), broken)):
            claims -= 1
            for others in lies(unseen, cards):
                hand = ending(rules, own, others, broken)
                assert takes_the_rest(rules, hand)
                assert no_defence_takes_a_trick(rules, hand), hand.held


@pytest.mark.parametrize(
    ("own", "unseen", "broken", "is_sure"),
    [
        ("AS KS", "QS JS 2S 2H 3H 4H", True, True),
        ("AS 2S", "KS 2H 3H 4H 5H 6H", True, True),  # the ace draws the king
        ("AS 2S", "KS QS 3H 4H 5H 6H", True, False),
        ("AS AH", "KS 2H 3H 4H 5H 6H", True, True),
        ("AS AH", "KS 2H 3H 4H 5C 6C", False, False),  # the heart must go first, and may be ruffed
        ("AS AH", "KS QS 3H 4H 5H 6H", True, False),
        ("2S 2D", "AH KH QH AC KC QC", False, True),
        ("AH QH", "KH JH 2C 3C 4C 5C", True, False),
    ],
)
def test_a_claim_is_offered_when_the_top_cards_make_it_sure(own, unseen, broken, is_sure):
    rules = resolve()
    hands = [ending(rules, own.split(), others, broken) for others in lies(unseen.split(), 2)]
    assert (
        takes_the_rest(rules, hands[0])
        == all(no_defence_takes_a_trick(rules, hand) for hand in hands)
        == is_sure
    )
