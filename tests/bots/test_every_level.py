"""What holds for easy, normal and expert alike."""

import random
from functools import partial

import pytest
from msgspec.structs import replace

from spades.bots.arena.duplicate import margin_a_hand, play_pair
from spades.bots.arena.match import Player
from spades.rules.moves import BlindNil
from tests.bots.card_table import HOUSE_RULES, STANDARD, after, dealt, seen

LEVELS = ("easy", "normal", "expert")


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_a_hand_under_every_house_rule(roster, level, rules):
    """The rules refuse an illegal move. Seat 0 goes blind where it may, so that there are cards to pass."""
    table = dealt(rules)
    if seen(table).action == "blind_nil":
        table = after(table, BlindNil(True))
    while not table.game.last_hand:
        table = after(table, roster.choose(level, seen(table)))
    assert sum(table.game.last_hand.tricks) == 13


@pytest.mark.parametrize("level", LEVELS)
def test_the_choice_is_the_same_when_the_hidden_cards_are_rearranged(roster, level):
    table, rng = dealt(), random.Random(3)
    while not table.game.last_hand:
        hand, now = table.game.hand, seen(table)
        hidden = iter(rng.sample(now.unseen, len(now.unseen)))
        held = tuple(
            cards if seat == now.seat else now.deck.sorted([next(hidden) for _ in cards])
            for seat, cards in enumerate(hand.held)
        )
        rearranged = replace(
            table, seed="other", game=replace(table.game, hand=replace(hand, held=held, deal=held))
        )

        move = roster.choose(level, now)
        assert roster.choose(level, seen(rearranged)) == move
        table = after(table, move)


def test_normal_outscores_easy(roster):
    normal, easy = (Player(partial(roster.choose, level), level) for level in ("normal", "easy"))
    pairs = [play_pair(STANDARD, str(seed), (normal, normal), (easy, easy))[0] for seed in range(10)]
    assert margin_a_hand(pairs).low > 0
