"""The coach sees each decision exactly as a bot in that seat would have."""

import random

import pytest
from msgspec.structs import replace

from spades.bots.position import position_of
from spades.coach.positions import decisions_in, seats_in
from spades.rules.game import resign
from spades.rules.presets import resolve
from spades.rules.start_position import StartPosition
from spades.rules.variant import variant_of
from spades.table.lobby import arranging, occupants
from spades.table.play import turns
from spades.table.records.record import record_of
from spades.table.seat import Bot
from spades.table.setup import Setup
from spades.table.table import Table
from tests.support.cards import GAME_ID, NOW, human, new_table, random_move

RULES = {
    "standard": resolve(bag_limit=3),
    "blind nil and passing": resolve("traditional", blind_nil="always", nil_pass=1, losing_score=0),
    "jokers": resolve("jokers", first_seat="rotating"),
    "street": resolve("street", blind_bid="always", sets_to_lose=5, target_score=2000),
    "solo": resolve(variant="solo", blind_nil="behind_100"),
    "three players": resolve(variant="three_player", bidding="whiz", bag_limit=2),
}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_each_position_is_the_one_that_the_live_table_gave(rules):
    seats = [human(0), Bot(skill="easy"), Bot(skill=6), *map(human, variant_of(rules).seats[3:])]
    table, rng = new_table(seats, rules=replace(rules, max_hands=3)), random.Random(1)
    hands, live = [], []
    while table.turn:
        position, move = position_of(table, table.turn.seat), random_move(table, rng)
        if position.action in ("bid", "play") and len(position.legal_bids or position.legal_cards) > 1:
            live.append((position, move))
        table, _, hand = turns.human_move(table, position.seat, move, NOW)
        hands += [hand] if hand else []

    assert len(hands) == 3
    for hand in hands:
        record, number = record_of(table, [hand]), hand.line.number
        for seat in range(len(seats)):
            then = [each for each in live if (each[0].hand_number, each[0].seat) == (number, seat)]
            assert list(decisions_in(record, number, seat)) == then != []


def test_the_hand_in_which_time_ran_out_is_judged_as_the_last():
    table, rng, hands = new_table(rules=resolve(tie_break="shared")), random.Random(1), []
    while table.turn:
        timed = table.with_setup(ends_at=NOW) if hands else table
        table, _, hand = turns.human_move(timed, table.turn.seat, random_move(table, rng), NOW)
        hands += [hand] if hand else []
    first, last = (next(decisions_in(record_of(table, hands), number, 0))[0] for number in (1, 2))
    assert (first.rules, last.rules.max_hands) == (table.setup.rules, 2)


def test_the_first_hand_has_the_scores_and_bags_of_a_start():
    opening, rng = StartPosition(scores=(480, -20), bags=(9, 8), bids=(1, 1, 1, 1)), random.Random(1)
    deals = (new_table().game.hand.deal,)
    table = Table(
        GAME_ID, Setup(), tuple(map(human, range(4))), "seed", NOW, deals=deals, start_position=opening
    )
    table, hand = arranging.open_table(table, NOW).table, None
    while not hand:
        table, _, hand = turns.human_move(table, table.turn.seat, random_move(table, rng), NOW)
    assert any(team.bag_penalty for team in hand.line.teams)
    position, _ = next(decisions_in(record_of(table, [hand]), 1, 0))
    assert (position.scores, position.bags) == (opening.scores, opening.bags)


def test_a_resignation_counts_from_the_next_hand():
    table, rng = new_table(rules=resolve(variant="solo")), random.Random(1)
    table, hands = table.with_play(game=resign(table.game, 3)), []
    while len(hands) < 2:
        table, _, hand = turns.bot_move(table, table.turn.seat, random_move(table, rng), NOW)
        hands += [hand] if hand else []
    assert [next(decisions_in(record_of(table, hands), n, 0))[0].resigned for n in (1, 2)] == [(), (3,)]


def test_a_hand_keeps_the_players_that_it_ended_with():
    table, rng = new_table(), random.Random(1)
    while table.game.hand.number == 1:
        table = turns.human_move(table, table.turn.seat, random_move(table, rng), NOW).table
    record = record_of(occupants.substitute(table, 1, Bot(skill="expert"), NOW).table, [])
    assert [seats_in(record, number)[1].level for number in (1, 2)] == [None, "expert"]
