"""The arena's figures."""

import pytest

from spades.bots.arena.duplicate import Tally, margin_a_hand, play_round, win_rate
from spades.bots.arena.match import Player
from spades.bots.normal import advise
from spades.rules.presets import resolve
from spades.rules.scoring import score_team
from spades.rules.sheet import SheetLine
from tests.bots.card_table import STANDARD


def test_equal_sides_come_out_exactly_even_since_the_luck_cancels():
    side = (Player(lambda position: advise(position).move),) * 2
    one, other = play_round(STANDARD, "seed", side, side)
    assert (one.games, one.wins, one.margin) == (other.games, other.wins, other.margin) == (2, 1, 0)


@pytest.mark.parametrize(("variant", "seats"), [("solo", 4), ("three_player", 3)])
def test_alone_among_its_equals_a_player_wins_exactly_its_share(variant, seats):
    side = (Player(lambda position: advise(position).move),)
    one, others = play_round(resolve(variant=variant, max_hands=1), "seed", side, side)
    assert (one.games, one.hands, others.games, others.hands) == (seats, seats, seats, seats * (seats - 1))
    assert (one.wins, one.margin, others.wins, others.margin) == pytest.approx((1, 0, seats - 1, 0))


def test_a_bag_counts_as_minus_nine_whenever_its_penalty_falls():
    bids, tricks = (0, 4, 5, 3), (0, 3, 7, 3)
    line = SheetLine(
        1, bids, (), tricks, tuple(score_team(STANDARD, team, bids, tricks, bags=9) for team in (0, 1))
    )
    ours, theirs = Tally(), Tally()
    ours.add_hand(STANDARD, line, 0, against=[1])
    theirs.add_hand(STANDARD, line, 1, against=[0])
    assert ours == Tally(hands=1, margin=100 + 50 - 2 * 9 + 70, nils=1, nils_made=1, bags=2)
    assert theirs == Tally(hands=1, margin=-ours.margin, sets=1)


def test_a_clean_sweep_still_leaves_room_for_doubt():
    assert win_rate([Tally(games=2, wins=2)] * 5) == pytest.approx((1, 0.7225, 1), abs=1e-4)


def test_the_margins_interval_comes_from_the_spread_between_rounds():
    rounds = [Tally(hands=10, margin=100), Tally(hands=10, margin=300)]
    assert margin_a_hand(rounds) == pytest.approx((20, 20 - 19.6, 20 + 19.6))
