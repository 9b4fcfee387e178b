import random

import pytest
from msgspec.structs import replace

from spades.rules.options import resolve
from spades.table import occupants, turns, undoing
from spades.table.refusals import NothingToUndo
from spades.table.seat import bot
from tests.support.cards import NOW, human, new_table, random_move


def lesson(size=4, **options):
    seats = [bot(), human(1), *[bot()] * (size - 2)]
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
                assert replace(table, undos=0) == earlier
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
