"""The twelve strengths. Their margins are in docs/bots.md."""

from functools import partial
from itertools import islice, pairwise

import pytest

from spades.bots import strengths
from spades.bots.arena.duplicate import margin_a_hand, play_round
from spades.bots.arena.match import Player, play_game
from spades.bots.expert import glance
from spades.bots.roster import Roster
from spades.rules.moves import Play
from spades.rules.presets import resolve
from spades.rules.variant import variant_of
from spades.table.seat import STRONGEST, WEAKEST, searches
from tests.bots.card_table import EVEN_DEAL, HOUSE_RULES, STANDARD, VARIANT_RULES, position

ALL = range(WEAKEST, STRONGEST + 1)


def player(roster, strength):
    return Player(partial(roster.choose, strength), strength)


def turns(roster, rules, strengths_seated, count):
    players = [player(roster, each) for each in strengths_seated]
    return islice((turn for seed in range(count) for turn in play_game(rules, str(seed), players)), count)


@pytest.mark.parametrize(
    "rules", [*HOUSE_RULES.values(), *VARIANT_RULES.values()], ids=[*HOUSE_RULES, *VARIANT_RULES]
)
def test_the_rules_refuse_no_move_of_any_way_to_think(roster, rules):
    seated = (8, 9, 4, 6)[: variant_of(rules).size]
    assert any(turn.change.finished_hand for turn in turns(roster, rules, seated, 66))


def test_a_seat_is_queued_as_a_search_just_when_it_waits_for_the_search_to_compile():
    cold = Roster(pytest.fail)
    for skill in (*ALL, "easy", "normal", "expert"):
        assert searches(skill) != cold.is_ready(skill)


def test_each_strength_thinks_at_least_as_hard_as_the_one_below_and_somewhere_harder(roster):
    positions = [turn.position for turn in turns(roster, STANDARD, [1] * 4, 200)]
    efforts = [
        [-1 if (effort := strengths.effort_of(each, now)) is None else effort for now in positions]
        for each in ALL
    ]
    for lower, higher in pairwise(efforts):
        assert lower != higher
        assert all(one <= other for one, other in zip(lower, higher, strict=True))


def test_strength_1_is_easy_and_11_is_expert(roster):
    for turn in turns(roster, STANDARD, [1, 11, 1, 1], 56):
        assert turn.move == roster.choose("expert" if turn.position.seat == 1 else "easy", turn.position)


def test_a_strength_is_read_as_the_bot_that_makes_most_of_its_moves(roster):
    (turn,) = turns(roster, STANDARD, (4, 5, "normal", 1), 1)
    assert turn.position.levels == ("easy", "expert", "normal", "easy")


def test_a_first_thought_bids_as_normal_does_where_a_nil_passes_cards(roster):
    played = turns(roster, resolve(nil_pass=2, min_team_bid=4), [8] * 4, 170)
    bids = [turn for turn in played if turn.position.action == "bid"]
    assert len(bids) > 8
    assert all(turn.move == roster.choose("normal", turn.position) for turn in bids)


@pytest.mark.slow
def test_three_steps_up_outscores(roster):
    for strength in (4, 7):
        sides = [(player(roster, each),) * 2 for each in (strength, strength - 3)]
        assert margin_a_hand([play_round(STANDARD, str(seed), *sides)[0] for seed in range(8)]).low > 0


def test_a_first_thought_takes_the_trick_that_its_contract_needs_in_fourth_seat(roster):
    assert glance.choose(position(EVEN_DEAL, "3 3 3 2", "2D 3D 5D")) == Play("TD")


@pytest.mark.slow
@pytest.mark.parametrize("seated", [(2, 3, 5, 8), (8, 7, 1, 4)])
def test_no_strength_sabotages_its_partner(roster, seated):
    chances = dict.fromkeys(("nil", "cover", "partner's trick", "needed"), 0)
    for now, move, *_ in turns(roster, STANDARD, seated, 6000):
        # In a game's last tricks, the win comes first.
        if now.action != "play" or not now.trick or now.tricks_left <= 3:
            continue
        winner = now.history[-1].winner
        best = next(played.card for played in now.trick if played.seat == winner)
        if len({now.deck.beats(card, best) for card in now.legal_cards}) == 1:
            continue
        is_last, is_open = len(now.trick) == 3, not any(map(now.bid_nil, range(4)))
        if now.on_nil(now.seat):
            kind, should_win = "nil", False
        elif winner == now.partner and now.on_nil(winner):
            kind, should_win = "cover", True
        elif is_last and is_open and winner == now.partner:
            kind, should_win = "partner's trick", False
        elif is_last and is_open and now.needed_by(now.team):
            kind, should_win = "needed", True
        else:
            continue
        chances[kind] += 1
        assert now.deck.beats(move.card, best) == should_win, (kind, now)
    assert min(chances.values()) >= 5
