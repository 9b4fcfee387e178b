"""The benchmark that looks for holes."""

import pytest
from click.testing import CliRunner

from bench.bots.tricks import main, rout, share_won
from spades.bots.arena.duplicate import Tally
from spades.bots.normal import _ADVISERS, Advice
from spades.rules.moves import blind_nil

ONE_HAND = "blind_nil=always blind_nil_pass=4 max_hands=1"


def run(rules=ONE_HAND, trick="always_blind_nil"):
    return CliRunner().invoke(main, ["normal", "--trick", trick, "--rules", rules, "--games", "32"])


def test_it_finds_the_hole_in_a_bot_that_never_goes_blind(monkeypatch):
    monkeypatch.setitem(_ADVISERS, "blind_nil", lambda _: Advice(blind_nil(False), "look_first"))
    result = run()
    assert (result.exit_code, result.stdout.split()[-1]) == (1, "HOLE")


@pytest.mark.slow
def test_accepting_every_blind_nil_gains_nothing_on_normal():
    result = run()
    assert result.exit_code == 0
    assert " 50.0% (" in result.stdout


def test_rounds_that_are_all_alike_still_leave_room_for_doubt():
    assert share_won([Tally(games=2, wins=1)] * 8) == pytest.approx((0.5, 0.3367, 0.6633), abs=1e-4)


def test_a_trick_that_loses_its_first_six_games_is_played_no_further():
    result = run("max_hands=4", "high_bid")
    assert result.stdout.split("high_bid")[1].split()[:5] == ["6", "0.0%", "(0.0%", "to", "45.9%)"]
    assert result.stdout.split()[-1] == "holds"


@pytest.mark.parametrize(("teams", "games"), [(2, 6), (3, 9), (4, 12)])
def test_a_rout_takes_more_losses_the_smaller_the_share_and_half_a_win_ends_it(teams, games):
    def losing(number, seats):
        played.append((number, *seats))
        return Tally(games=1)

    played = []
    assert len(rout(losing, teams, 1.1 / teams)) == games
    assert played == list(enumerate(list(range(teams)) * 3))
    assert rout(lambda number, _: Tally(games=1, wins=(number == games - 1) / 2), teams, 1.1 / teams) is None
