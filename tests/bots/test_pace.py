"""`expert` knows how long a game lasts under its rules."""

from statistics import fmean

import pytest

from spades.bots import normal
from spades.bots.arena.match import Player, play_game
from spades.bots.expert.pace import pace_of
from spades.rules.presets import resolve

NORMAL = Player(lambda position: normal.advise(position).move, "normal")


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"nil_pass": 3},
        {"blind_nil": "always", "blind_nil_pass": 2},
        {"blind_nil": "always", "blind_nil_pass": 4},
        {"blind_nil": "always", "blind_nil_pass": 4, "blind_nil_points": 100},
    ],
    ids=str,
)
def test_the_pace_is_that_of_the_winners_of_real_games(options):
    rules = resolve(**options)

    def winners_gain(seed):
        *_, last = play_game(rules, str(seed), [NORMAL] * 4)
        line = last.change.table.game.last_hand
        return max(team.score for team in line.teams) / line.number

    assert pace_of(rules).gain == pytest.approx(fmean(map(winners_gain, range(24))), rel=0.25)


@pytest.mark.parametrize(
    "options",
    [
        {"blind_nil": "always"},
        {"blind_nil": "behind_100", "blind_nil_pass": 4},
        {"blind_nil_pass": 4},
        {"nil_pass": 4, "nil_allowed": False},
        {"nil_pass": 4, "bidding": "mirror"},
    ],
    ids=str,
)
def test_a_pass_that_the_leader_cannot_choose_leaves_the_pace_alone(options):
    assert pace_of(resolve(**options)) == pace_of(resolve())
