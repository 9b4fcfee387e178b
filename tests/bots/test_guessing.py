"""The expert's guesses at the hidden cards."""

import random

import pytest

from spades.bots.expert.encoding import bits_of
from spades.bots.expert.trials import Trials
from spades.rules.moves import Bid, Pass, blind_nil
from spades.rules.presets import PRESETS, resolve
from tests.bots.card_table import EVEN_DEAL, HOUSE_RULES, after, any_move, dealt, position, seen

RULES = {
    **{name: HOUSE_RULES[name] for name in ("standard", "blind nil passing four", "deuces")},
    "nil passing two": resolve("suicide", nil_pass=2),
    "three": resolve(variant="three_player", blind_nil="always"),
}


def guesses(position, many):
    """Each is the hands, as sets of cards."""
    trials, deck = Trials(position), position.deck
    for seed in range(many):
        trials.run((), seed, 20)
        hands = trials._guess["held"].tolist()[: len(position.bids)]
        yield [{card for card in deck.cards if held & bits_of(deck, [card])} for held in hands]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_guess_never_contradicts_what_the_seat_has_seen(rules):
    rng = random.Random(2)
    for seed in range(4):
        table = dealt(rules, seed=str(seed))
        while table.game.hand.number == 1 and table.game.turn:
            now = seen(table)
            (hands,) = guesses(now, 1)
            assert hands[now.seat] == set(now.held) or now.action == "blind_nil"
            assert set().union(*hands) == {*now.held, *now.unseen}
            assert list(map(len, hands)) == list(map(len, table.game.hand.held))
            assert not any(now.deck.of_suit(hands[seat], suit) for seat, suit in now.voids)
            assert all(card in hands[now.partner] for card in now.passed if card in now.unseen)
            table = after(table, any_move(now, rng))


def test_the_top_spades_are_not_placed_with_a_blind_nil_that_has_passed():
    table = dealt(resolve(blind_nil="always", blind_nil_pass=2), EVEN_DEAL)
    table = after(table, blind_nil(False), Bid(4), blind_nil(True), blind_nil(False), Bid(3), Bid(2))
    table = after(table, Pass(("QS", "AC")), Pass(("5H", "4C")))
    holders = [next(seat for seat in range(4) if "QS" in hands[seat]) for hands in guesses(seen(table), 100)]
    assert holders.count(1) < 15
    assert holders.count(3) > 40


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
