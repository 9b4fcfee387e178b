"""What holds for easy, normal and expert alike."""

import dataclasses
import pickle
import random
from functools import partial

import pytest
from msgspec.structs import replace

from spades.bots.arena.duplicate import margin_a_hand, play_round
from spades.bots.arena.match import Player
from spades.bots.position import position_of
from spades.rules.deck import DECKS
from spades.rules.moves import blind_nil
from spades.store.ids import new_game_id
from spades.table.seat import Bot
from spades.table.table import Change
from spades.usecases.play import due
from tests.bots.card_table import HOUSE_RULES, STANDARD, after, dealt, seen

LEVELS = ("easy", "normal", "expert")


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_a_hand_under_every_house_rule(roster, level, rules):
    """The rules refuse an illegal move. Seat 0 goes blind where it may, so that there are cards to pass."""
    table = dealt(rules)
    if seen(table).action == "blind_nil":
        table = after(table, blind_nil(True))
    while not table.game.last_hand:
        table = after(table, roster.choose(level, seen(table)))
    assert sum(table.game.last_hand.tricks) == 13


def with_hidden_cards_rearranged(table, rng):
    hand, turn = table.game.hand, table.game.turn
    unseen = [card for seat, cards in enumerate(hand.held) if seat != turn.seat for card in cards]
    hidden, deck = iter(rng.sample(unseen, len(unseen))), DECKS[table.setup.rules.deck]
    held = tuple(
        cards if seat == turn.seat else deck.sorted([next(hidden) for _ in cards])
        for seat, cards in enumerate(hand.held)
    )
    return replace(table, seed="other").with_play(
        game=replace(table.game, hand=replace(hand, held=held, deal=held))
    )


def attended(app, table, choose):
    """Stores the table, and has the worker's own code move. Gives all that the bot was told, and its move."""
    table, told = replace(table, id=new_game_id()), []

    def spy(level, position):
        told.append((pickle.dumps(vars(position)), choose(level, position)))
        return told[-1][1]

    app.tables.change(table.id, lambda opened, _: Change(opened), or_open=lambda _: Change(table))
    due.attend(app.tables, table.id, spy)
    # The bots that follow may move in the same commit.
    given, move = told[0]
    return pickle.loads(given), move


def hidden_cards_matter(app, level, choose):
    table, rng = replace(dealt(), seats=(Bot(skill=level),) * 4), random.Random(3)
    while not table.game.last_hand:
        given, move = attended(app, table, choose)
        if attended(app, with_hidden_cards_rearranged(table, rng), choose) != (given, move):
            return True
        table = after(table, move)
    return False


@pytest.mark.parametrize("level", LEVELS)
def test_a_stored_tables_hidden_cards_and_seed_reach_no_bot(app, roster, level):
    assert not hidden_cards_matter(app, level, roster.choose)


def test_a_bot_that_is_shown_a_hidden_card_is_caught(app, roster, monkeypatch):
    def peeking(table, seat):
        return dataclasses.replace(position_of(table, seat), passed=table.game.hand.held[seat - 1][:1])

    monkeypatch.setattr("spades.usecases.play.due.position_of", peeking)
    assert hidden_cards_matter(app, "easy", roster.choose)


@pytest.mark.slow
def test_normal_outscores_easy(roster):
    normal, easy = (Player(partial(roster.choose, level), level) for level in ("normal", "easy"))
    rounds = [play_round(STANDARD, str(seed), (normal, normal), (easy, easy))[0] for seed in range(10)]
    assert margin_a_hand(rounds).low > 0
