"""Where one card is plainly no worse than another, no bot that thinks as `expert` chooses the other."""

import dataclasses
from itertools import islice

import pytest

from spades.bots.arena.match import Player, play_game
from spades.bots.expert.sure_things import without_plainly_worse
from spades.bots.normal import advise
from spades.rules.moves import Play
from tests.bots.card_table import STANDARD, holding

SEARCHERS = (8, 10, "expert")
# Seat 0 takes eight tricks, and seat 3 is last to play to its ninth lead.
EIGHT_TRICKS = """
    AH 2H 3H 4H / KH 5H 6H 7H / QH 8H 9H TH / AC 2C 3C 4C / KC 5C 6C 7C / AD 2D 3D 4D / KD 5D 6D 7D /
    QD 8D 9D TD / QC 8C 9C
"""


def kept(now):
    return {move.card for move in without_plainly_worse(now, tuple(map(Play, now.legal_cards)))}


@pytest.mark.parametrize("skill", SEARCHERS)
def test_last_to_play_and_short_of_tricks_it_ruffs_low(roster, skill):
    now = holding("AS JS 3S JH JD", "6 1 2 3", EIGHT_TRICKS)
    assert (now.needed_by(now.team), now.tricks_left) == (4, 5)
    assert kept(now) == {"3S", "JH", "JD"}
    assert roster.choose(skill, now) == Play("3S")


@pytest.mark.parametrize("skill", SEARCHERS)
def test_last_to_play_it_takes_the_trick_that_sets_the_opponents_though_it_is_a_bag(roster, skill):
    now = dataclasses.replace(holding("9S 5S 3S JH JD", "9 1 2 1", EIGHT_TRICKS), tricks=(6, 2, 0, 0))
    assert (now.needed_by(now.team), now.needed_by(0), now.tricks_left) == (0, 5, 5)
    assert kept(now) <= {"9S", "5S", "3S"}
    assert roster.choose(skill, now).card.endswith("S")


def test_a_high_ruff_is_left_to_the_search_once_it_may_save_a_bag_or_break_a_nil():
    for bids in ("6 1 2 1", "6 1 0 3"):
        now = holding("AS KS 3S JH JD", bids, EIGHT_TRICKS)
        assert kept(now) == set(now.legal_cards)


@pytest.mark.slow
def test_in_whole_games_it_never_wins_dearly_in_last_seat_with_tricks_still_to_find(roster):
    players = [Player(lambda now: advise(now).move)] * 4
    turns = (turn for seed in range(40) for turn in play_game(STANDARD, str(seed), players))
    spots = (
        (now, winners)
        for now, *_ in turns
        if len(now.trick) == 3 and not any(map(now.on_nil, range(4))) and now.tricks_left > 3
        if now.needed_by(now.team) > max(now.sure_spades, 1)
        if len(winners := [card for card in now.legal_cards if wins(now, card)]) > 1
    )
    chosen = [roster.choose("expert", now).card in winners[:-1] for now, winners in islice(spots, 50)]
    assert chosen == [False] * 50


def wins(now, card):
    best = next(each.card for each in now.trick if each.seat == now.history[-1].winner)
    return now.deck.beats(card, best)
