"""The expert's guesses at the hidden cards."""

import random

import numpy as np
import pytest

from spades.bots.expert.encoding import bits_of, clues_of, terms_of
from spades.bots.expert.kernel.records import CHOICE, GUESS, blank
from spades.bots.expert.kernel.trials import try_moves
from spades.bots.expert.networks import fitted_networks
from spades.rules.options import PRESETS
from tests.bots.card_table import EVEN_DEAL, HOUSE_RULES, after, any_move, dealt, position, seen


def guesses(position, many):
    """Each is the four hands, as sets of cards."""
    terms, guess, deck = terms_of(position), blank(GUESS), position.deck
    clues, no_moves = clues_of(position, terms), np.empty(0, np.int64)
    for seed in range(many):
        try_moves(fitted_networks(), terms, clues, guess, blank(CHOICE), no_moves, seed, np.empty((0, 20)))
        yield [
            {card for card in deck.cards if held & bits_of(deck, [card])} for held in guess["held"].tolist()
        ]


@pytest.mark.parametrize("name", ["standard", "blind nil passing four", "deuces"])
def test_a_guess_never_contradicts_what_the_seat_has_seen(name):
    rng = random.Random(2)
    for seed in range(5):
        table = dealt(HOUSE_RULES[name], seed=str(seed))
        while table.game.hand.number == 1 and table.game.turn:
            now = seen(table)
            if now.action == "play":
                (hands,) = guesses(now, 1)
                assert hands[now.seat] == set(now.held)
                assert set().union(*hands) == {*now.held, *now.unseen}
                assert list(map(len, hands)) == list(map(len, table.game.hand.held))
                assert not any(now.deck.of_suit(hands[seat], suit) for seat, suit in now.voids)
                assert set(now.passed) & set(now.unseen) <= hands[now.partner]
            table = after(table, any_move(now, rng))


def test_the_ace_of_spades_is_placed_with_a_high_bid_and_not_with_a_nil():
    holders = [
        next(seat for seat in range(4) if "AS" in hands[seat])
        for hands in guesses(position(EVEN_DEAL, "6 0 2"), 100)
    ]
    assert holders.count(0) > 65
    assert holders.count(1) < 5


def test_a_nil_is_taken_to_have_shed_its_most_dangerous_card():
    def guesses_with_the_queen(played):
        return sum("QH" in hands[1] for hands in guesses(position(EVEN_DEAL, "3 0 4 3", played), 200))

    # Under the ace it would have thrown the queen. Under the three it couldn't.
    assert guesses_with_the_queen("AH 2H") < guesses_with_the_queen("3H 2H")


def test_a_mirror_bid_gives_away_the_number_of_spades():
    now = position(EVEN_DEAL, "3 3 4 3", rules=PRESETS["mirror"])
    for hands in guesses(now, 20):
        assert [len(hand & now.deck.spades) for hand in hands] == [3, 3, 4, 3]
