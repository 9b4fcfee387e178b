"""The benchmark that looks for holes."""

import pytest
from click.testing import CliRunner

from bench.bots.tricks import main, share_won
from spades.bots.arena.duplicate import Tally
from spades.bots.normal import _ADVISERS, Advice
from spades.rules.moves import BlindNil

ONE_HAND = "blind_nil=always blind_nil_pass=4 max_hands=1"


def run():
    return CliRunner().invoke(
        main, ["normal", "--trick", "always_blind_nil", "--rules", ONE_HAND, "--games", "32"]
    )


def test_it_finds_the_hole_in_a_bot_that_never_goes_blind(monkeypatch):
    monkeypatch.setitem(_ADVISERS, "blind_nil", lambda _: Advice(BlindNil(False), "look_first"))
    result = run()
    assert (result.exit_code, result.stdout.split()[-1]) == (1, "HOLE")


def test_accepting_every_blind_nil_gains_nothing_on_normal():
    result = run()
    assert result.exit_code == 0
    assert " 50.0% (" in result.stdout


def test_rounds_that_are_all_alike_still_leave_room_for_doubt():
    assert share_won([Tally(games=2, wins=1)] * 8) == pytest.approx((0.5, 0.3367, 0.6633), abs=1e-4)
