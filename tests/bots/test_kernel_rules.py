"""The kernel has its own copy of the rules. These tests hold it to spades.rules."""

import random

import pytest
from msgspec.structs import replace

from spades.bots.arena.match import Player, play_game
from spades.bots.expert.encoding import bits_of, clues_of, numbers, terms_of
from spades.bots.expert.kernel.rules import legal_moves, make_move
from spades.bots.expert.kernel.worth import standing, win_chance
from spades.rules.seats import TEAMS
from tests.bots.card_table import EVEN_DEAL, HOUSE_RULES, any_move, position


def kernels_hand(position):
    terms = terms_of(position)
    clues = clues_of(position, terms)
    hand = clues["hands"][clues["moves_made"]]
    hand["held"][position.seat] = clues["own_cards"]
    return terms, hand


def random_turns(rules):
    rng = random.Random(1)
    players = [Player(lambda position: any_move(position, rng))] * 4
    for seed in range(6):
        yield from play_game(replace(rules, max_hands=min(rules.max_hands, 3)), str(seed), players)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_the_kernel_agrees_with_the_rules_on_every_move_and_score_of_random_games(rules):
    for seen, move, _, change in random_turns(rules):
        if seen.action in ("blind_nil", "pass"):
            continue
        terms, hand = kernels_hand(seen)
        legal = sum(1 << bid for bid in seen.legal_bids) or bits_of(seen.deck, seen.legal_cards)
        assert (hand["turn"], legal_moves(terms, hand)) == (seen.seat, legal)
        assert (tuple(hand["tricks"]), hand["spades_broken"]) == (seen.tricks, seen.spades_broken)

        if change.finished_hand:
            make_move(terms, hand, numbers(seen.deck)[move.card])
            ours, theirs = ((team.score, team.bags) for team in change.finished_hand.line.teams)
            assert (standing(terms, hand, 0), standing(terms, hand, 1)) == (ours, theirs)
            if outcome := change.table.game.outcome:
                share = outcome.winners.count(TEAMS[0]) / len(outcome.winners)
                assert win_chance(terms, *ours, *theirs) == share


def test_a_lead_counts_for_more_near_the_end_and_bags_count_against_it():
    terms = terms_of(position(EVEN_DEAL))
    assert win_chance(terms, 200, 3, 200, 3) == 0.5
    assert 0.5 < win_chance(terms, 150, 0, 100, 0) < win_chance(terms, 490, 0, 440, 0) < 1
    assert win_chance(terms, 200, 9, 200, 0) < win_chance(terms, 200, 4, 200, 0) < 0.5
