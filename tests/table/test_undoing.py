import random

import pytest

from spades.rules.game import resign
from spades.rules.moves import blind_nil
from spades.rules.presets import resolve
from spades.rules.start_position import StartPosition
from spades.table.lobby import arranging, occupants
from spades.table.play import turns, undoing
from spades.table.refusals import NothingToUndo
from spades.table.seat import Bot
from spades.table.setup import Setup
from spades.table.table import Table
from tests.support.cards import GAME_ID, NOW, human, new_table, random_move


def lesson(size=4, **options):
    seats = [Bot(), human(1), *[Bot()] * (size - 2)]
    return new_table(
        seats, undo=True, rules=resolve("traditional", max_hands=2, blind_nil="always", **options)
    )


def moved(table, rng):
    seat = table.turn.seat
    return (turns.human_move if seat == 1 else turns.bot_move)(table, seat, random_move(table, rng), NOW)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "options", [{"nil_pass": 1}, {"variant": "solo"}, {"variant": "three_player", "size": 3}]
)
def test_undos_lead_back_through_the_very_same_tables_to_the_deal_and_no_further(options, seed):
    table, rng, before_own_moves = lesson(**options), random.Random(seed), []
    while table.turn:
        change = moved(table, rng)
        if table.turn.seat == 1 and any(event.type in ("bid_made", "card_played") for event in change.events):
            before_own_moves.append(table)
        if change.finished_hand:
            for earlier in reversed([each for each in before_own_moves if each is not table]):
                table = undoing.undo(table, 1, NOW).table
                assert table.with_play(undos=0) == earlier
            with pytest.raises(NothingToUndo):
                undoing.undo(table, 1, NOW)
            before_own_moves = []
        table = change.table


def test_nothing_can_be_undone_once_a_second_person_is_seated():
    table, rng = lesson(), random.Random(1)
    while not undoing.can_undo(table):
        table = moved(table, rng).table
    table = occupants.substitute(table, 0, human(0), NOW).table
    for _ in range(12):
        table = moved(table, rng).table
        assert not undoing.can_undo(table)


@pytest.mark.parametrize("cards_later", [0, 8])
def test_a_blind_nil_is_still_on_offer_in_an_undo_after_the_leader_has_resigned(cards_later):
    setup = Setup(resolve(variant="solo", blind_nil="behind_100"), undo=True)
    seats, opening, rng = (
        (human(0), Bot(), Bot(), Bot()),
        StartPosition(scores=(0, 200, 0, 0)),
        random.Random(1),
    )
    table = arranging.open_table(Table(GAME_ID, setup, seats, "seed", NOW, start_position=opening), NOW).table
    table = turns.human_move(table, 0, blind_nil(True), NOW).table
    table = table.with_play(game=resign(table.game, 1))
    while len(table.game.hand.played) < cards_later:
        table = turns.bot_move(table, table.turn.seat, random_move(table, rng), NOW).table
    undone = undoing.undo(table, 0, NOW).table
    assert (undone.turn, 0 in undone.game.hand.blind_seats) == (
        (0, "play" if cards_later else "blind_nil"),
        bool(cards_later),
    )
