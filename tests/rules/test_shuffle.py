from collections import Counter

from spades.rules import shuffle
from spades.rules.deck import DECKS
from spades.rules.options import Rules
from spades.rules.shuffle import shuffled_deal

DECK = DECKS["standard"]
NONE = ["", "", "", ""]


def test_each_card_is_equally_likely_in_each_seat():
    deals = 6000
    seen = Counter(
        (card, seat)
        for number in range(deals)
        for seat, cards in enumerate(shuffled_deal(Rules(), f"seed {number // 10}", NONE, number % 10 + 1))
        for card in cards
    )
    expected = deals / 4
    chi_squared = sum(
        (seen[card, seat] - expected) ** 2 / expected for card in DECK.cards for seat in range(4)
    )
    # 153 degrees of freedom; a fair shuffle falls outside these bounds twice in a thousand times.
    assert 106 < chi_squared < 217


def test_every_pick_is_made_by_as_many_bytes_as_every_other():
    for bound in range(2, 53):
        every_byte = iter(range(255, -1, -1))
        picks = Counter(shuffle._below(bound, every_byte) for _ in range(256 // bound * bound))
        assert picks == dict.fromkeys(range(bound), 256 // bound)


def test_the_seed_the_hand_and_each_seats_entropy_all_change_the_deal():
    deals = {
        shuffled_deal(Rules(), "a", NONE, 1),
        shuffled_deal(Rules(), "b", NONE, 1),
        shuffled_deal(Rules(), "a", NONE, 2),
        shuffled_deal(Rules(), "a", ["x", "", "", ""], 1),
        shuffled_deal(Rules(), "a", ["", "x", "", ""], 1),
        shuffled_deal(Rules(), "a", ["", "", "", "1"], 1),
        shuffled_deal(Rules(), "a", NONE, 11),
    }
    assert len(deals) == 7
