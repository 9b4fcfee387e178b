import pytest

from spades.rules.cards import NotACard, parse_card
from spades.rules.deck import DECKS


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("as", "AS"),
        ("10D", "TD"),
        ("d10", "TD"),
        ("SA", "AS"),
        ("A♠", "AS"),
        ("q♥\ufe0f", "QH"),
        (" 2c\t", "2C"),
        ("lj", "LJ"),
    ],
)
def test_a_card_is_read_as_people_type_it(typed, card):
    assert parse_card(typed) == card


@pytest.mark.parametrize("typed", ["", "A", "1S", "11S", "ASS", "A S", "SS", "JB", "🂡", "a\u017f"])
def test_other_text_is_not_a_card(typed):
    with pytest.raises(NotACard):
        parse_card(typed)


@pytest.mark.parametrize(
    ("deck", "top", "spades", "without"),
    [
        ("standard", "AS KS", 13, "BJ LJ"),
        ("jokers", "BJ LJ AS KS", 15, "2C 2D"),
        ("jokers_deuces", "BJ LJ 2D 2S AS KS", 16, "2C 2H"),
    ],
)
def test_each_deck_has_52_cards_with_its_own_top_spades(deck, top, spades, without):
    deck = DECKS[deck]
    assert len(set(deck.cards)) == 52
    assert " ".join(deck.cards).startswith(top)
    assert len(deck.spades) == spades
    assert not set(without.split()) & set(deck.cards)


def test_a_hand_is_sorted_spades_hearts_clubs_diamonds_from_high_to_low():
    assert DECKS["standard"].sorted(["AD", "2S", "TC", "JC", "3H", "KS"]) == (
        "KS",
        "2S",
        "3H",
        "JC",
        "TC",
        "AD",
    )
