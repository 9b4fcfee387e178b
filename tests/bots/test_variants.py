"""`easy` and `normal` alone, three at a table, passing on a nil and with joint nils."""

import random
from functools import partial
from itertools import islice

import pytest

from spades.api.words import catalog
from spades.bots import easy
from spades.bots.arena.duplicate import play_round, win_rate
from spades.bots.arena.match import Player, play_game
from spades.bots.normal import advise
from spades.rules.moves import Bid, Pass, Play
from spades.rules.presets import resolve
from spades.rules.variant import variant_of
from tests.bots.card_table import EVEN_DEAL, VARIANT_RULES, after, any_move, dealt, position, seen

CHOOSERS = {"easy": easy.choose, "normal": lambda position: advise(position).move}
SOLO = VARIANT_RULES["solo"]


def straying(choose, rng, position):
    """Random bids bring about the nils and passes that the bots would keep clear of."""
    move = choose(position)
    is_bidding = position.action in ("blind_nil", "bid")
    return any_move(position, rng) if is_bidding and rng.random() < 0.5 else move


def some_hands(rules, choose, hands):
    players = [Player(partial(straying, choose, random.Random(1)))] * variant_of(rules).size
    turns = (turn for seed in range(hands) for turn in play_game(rules, str(seed), players))
    return list(islice((turn for turn in turns if turn.change.finished_hand), hands))


@pytest.mark.parametrize("rules", VARIANT_RULES.values(), ids=VARIANT_RULES)
@pytest.mark.parametrize("level", CHOOSERS)
def test_the_rules_refuse_none_of_its_moves(level, rules):
    assert len(some_hands(rules, CHOOSERS[level], 4)) == 4


@pytest.mark.parametrize("name", ["traditional solo", "solo whiz", "three players"])
def test_no_hint_speaks_of_a_partner_or_a_pass_where_there_is_none(name):
    reasons = set()

    def noting(position):
        reasons.add((advice := advise(position)).why)
        return advice.move

    some_hands(VARIANT_RULES[name], noting, 12)
    said = " ".join(catalog(language, "hints")[why] for why in reasons for language in ("en", "fr")).lower()
    assert len(reasons) > 10
    assert not [word for word in ("partner", "partenaire", "your side", "équipe", "échang") if word in said]


def test_alone_it_takes_a_trick_from_the_seat_opposite():
    assert advise(position(EVEN_DEAL, "4 3 3 2", "2C TC 3C")).move == Play("4C")
    assert advise(position(EVEN_DEAL, "4 3 3 2", "2C TC 3C", SOLO)).move == Play("JC")


@pytest.mark.parametrize("level", CHOOSERS)
def test_a_nil_that_was_not_blind_passes_its_dangers_too(level):
    table = after(dealt(resolve(nil_pass=2), EVEN_DEAL), *map(Bid, (0, 3, 4, 2)))
    assert CHOOSERS[level](seen(table)) == Pass(("AS", "KS"))


def test_a_joint_nil_is_lost_with_the_partners():
    def still_on_nil(double_nil):
        return position(EVEN_DEAL, "0 5 0 5", "AH 2H 4H 5H / 2C AC", resolve(double_nil=double_nil)).on_nil(2)

    assert still_on_nil("separate")
    assert not still_on_nil("joint")


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "least"), [("solo", 2 / 4), ("three_player", 1.5 / 3)])
def test_alone_among_easy_bots_normal_wins_well_over_its_share(variant, least):
    one, others = (Player(CHOOSERS["normal"]),), (Player(CHOOSERS["easy"]),)
    rounds = [play_round(resolve(variant=variant), str(seed), one, others)[0] for seed in range(10)]
    assert win_rate(rounds).value >= least
