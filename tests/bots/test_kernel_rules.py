"""The kernel has its own copy of the rules. These tests hold it to spades.rules."""

import random

import pytest
from msgspec.structs import replace

from spades.bots.expert.encoding import ACTIONS, bits_of, clues_of, encode, terms_of
from spades.bots.expert.kernel.records import GO_BLIND, LOOK, OUTCOME, blank
from spades.bots.expert.kernel.rules import legal_moves, make_move
from spades.bots.expert.kernel.worth import judge, prospects
from spades.rules.options import Rules
from spades.rules.presets import resolve
from spades.rules.scoring import bags_won
from spades.rules.variant import variant_of
from tests.bots.card_table import HOUSE_RULES, VARIANT_RULES, after, any_move, dealt, seen

RULES = (
    HOUSE_RULES
    | VARIANT_RULES
    | {
        "both passes": resolve(blind_nil="always", blind_nil_pass=1, nil_pass=3, first_seat="rotating"),
        "three, blind and bidding 4": resolve("traditional", variant="three_player", min_team_bid=4),
    }
)


def kernels_hand(table, position):
    """With every seat's cards."""
    terms = terms_of(position)
    clues = clues_of(position, terms)
    hand = clues["hands"][clues["moves_made"]]
    for seat, cards in enumerate(table.game.hand.held):
        hand["held"][seat] = bits_of(position.deck, cards)
    return terms, hand


def facts(hand):
    names = ("turn", "action", "held", "bids", "tricks", "short", "to_pass", "blind", "spades_broken")
    return [hand[name].tolist() for name in names]


def assert_scored_alike(terms, hand, game, rules):
    outcome, teams, scored_hand = blank(OUTCOME), variant_of(rules).teams, game.last_hand
    for team, line in enumerate(game.last_hand.teams):
        judge(terms, hand, team, outcome)
        scored = outcome["scores"][team], outcome["bags"][team], outcome["bags_carried"][team]
        bags = bags_won(rules, team, scored_hand.bids, scored_hand.tricks, scored_hand.blind_seats)
        assert scored == (line.score, bags, line.bags)
        if game.outcome:
            assert outcome["win_chance"] == game.outcome.winners.count(teams[team]) / len(
                game.outcome.winners
            )


@pytest.mark.parametrize(("games", "hands"), [(1, 1), pytest.param(3, 3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_kernel_agrees_with_the_rules_on_every_move_and_score_of_random_games(rules, games, hands):
    rng = random.Random(1)
    for seed in range(games):
        table, played_on = dealt(replace(rules, max_hands=min(rules.max_hands, hands)), seed=str(seed)), None
        while table.game.turn:
            now = seen(table)
            terms, hand = kernels_hand(table, now)
            assert played_on in (None, facts(hand))
            assert (hand["turn"], hand["action"]) == (now.seat, ACTIONS[now.action])
            legal = sum(1 << bid for bid in now.legal_bids) or bits_of(now.deck, now.legal_cards)
            assert legal_moves(terms, hand) == (legal if now.held else 1 << LOOK | (legal or 1) << GO_BLIND)
            assert hand["to_pass"][now.seat] == now.pass_count
            assert (tuple(hand["tricks"][: terms["seats"]]), hand["spades_broken"]) == (
                now.tricks,
                now.spades_broken,
            )

            move = any_move(now, rng)
            table, parts = after(table, move), encode(now.deck, move)
            for part in (bit for bit in range(64) if parts >> bit & 1):
                make_move(terms, hand, part)
            played_on = facts(hand) if hand["unplayed"] else None
            if not played_on:
                assert_scored_alike(terms, hand, table.game, rules)


def chances(scores, bags=(), resigned=0):
    """Of winning and of finishing above a rival, for the first team."""
    variant = {2: "partnership", 3: "three_player", 4: "solo"}[len(scores)]
    terms, outcome = terms_of(seen(dealt(Rules(variant=variant)))), blank(OUTCOME)
    terms["contenders"] &= ~resigned
    outcome["scores"][: len(scores)], outcome["bags_carried"][: len(bags)] = scores, bags
    return prospects(terms, outcome, 0)


def test_a_lead_counts_for_more_near_the_end_and_bags_count_against_it():
    assert chances((200, 200), (3, 3)) == (0.5, 0.5)
    assert 0.5 < chances((150, 100))[0] < chances((490, 440))[0] < 1
    assert chances((200, 200), (9, 0))[0] < chances((200, 200), (4, 0))[0] < 0.5


def test_alone_a_place_counts_even_when_the_game_is_lost():
    assert chances((100, 100, 100, 100)) == pytest.approx((1 / 4, 1 / 2))
    assert chances((300, 510, 290, 280)) == pytest.approx((0, 2 / 3))
    assert chances((270, 510, 290)) == (0, 0)


def test_one_who_has_resigned_neither_ends_the_game_nor_wins_it():
    assert chances((300, 510, 300), resigned=0b010) == (0.5, 0.5)
