"""No bot from `normal` up throws a game away in its last tricks or bid, and the coach sees who does."""

import dataclasses
import random
from itertools import count, islice, permutations

import pytest
from msgspec.structs import replace

from spades.bots import endings
from spades.bots.giving_way import wait_for_others
from spades.bots.normal import Advice, advise
from spades.bots.position import Position
from spades.coach.hint import expert_hint
from spades.coach.review import judge
from spades.coach.sampling import Sampler
from spades.rules import tricks
from spades.rules.game import make_move
from spades.rules.moves import Bid, Play
from spades.rules.presets import resolve
from tests.bots.card_table import STANDARD, after, dealt, position, seen
from tests.support.coach import reason_in_words

UPPER = ("normal", 5, 8, 9, 10, "expert", 12)
DEAL = (
    "AS KS QS     KH QH JH     JC TC 7C 2C  QD 7D 4D",
    "8S 5S 2S     8H 5H 2H     AC KC QC     AD KD JD 8D",
    "JS 9S 6S 3S  9H 6H 4H     8C 5C 3C     9D 5D 2D",
    "TS 7S 4S     AH TH 7H 3H  9C 6C 4C     TD 6D 3D",
)
# Both contracts are made, and seat 3 has AH 3H. One more trick wins the game, 502 to 501.
TO_THE_KING = """
    2C AC 3C 4C / KC 5C 6C 7C / QC 8C 9C TC / AD 2D 3D 4D / KD 5D 6D 7D / 8D 9D TD QD /
    AS 2S 3S 4S / KS 5S 6S 7S / QS 8S 9S TS / QH 2H 4H 7H / JH 8H 9H TH / KH 5H 6H
"""
ENDING = position(DEAL, "3 3 3 2", TO_THE_KING, resolve(spades_lead="any_time"), scores=(440, 451))
LAST_TO_BID = (
    "KS 9S 2S  KH 9H 4H  AC 9C 5C     AD 8D 4D 2D",
    "QS 8S 5S  QH TH 5H 2H  QC TC 7C  QD TD 3D",
    "JS TS 6S 3S  JH 7H 6H  JC 8C 3C  JD 7D 6D",
    "AS 7S 4S  AH 8H 3H  KC 6C 4C 2C  KD 9D 5D",
)


@pytest.mark.parametrize("skill", UPPER)
def test_it_takes_the_bag_that_wins_the_game(roster, skill):
    assert roster.choose(skill, ENDING) == Play("AH")


def test_both_hints_say_that_the_game_hangs_on_it_and_early_in_a_game_it_is_only_a_bag():
    assert advise(ENDING) == Advice(Play("AH"), "play_for_the_game")
    assert expert_hint(ENDING).reason == "play_for_the_game"
    assert advise(dataclasses.replace(ENDING, scores=(40, 51))) == Advice(Play("3H"), "avoid_bags")


def test_the_coach_calls_the_duck_a_blunder_though_it_costs_hardly_a_point():
    ducked, taken = (judge(Sampler(ENDING), Play(card)) for card in ("3H", "AH"))
    assert (ducked.best, ducked.grade, taken.grade, taken.win_chance_lost) == ("AH", "blunder", "best", 0)
    assert ducked.points_lost <= 2
    assert "playing the ace of hearts wins you the game about 100% of" in reason_in_words(ducked.reason, "en")


@pytest.mark.parametrize("skill", UPPER)
def test_it_takes_that_bag_at_a_low_score_too_once_a_timed_game_has_run_out(roster, skill):
    moves = [Bid(int(bid)) for bid in "3332"] + [Play(card) for card in TO_THE_KING.split() if card != "/"]
    table = after(dealt(ENDING.rules, DEAL), *moves[:-1])
    time_is_up = seen(after(table.with_setup(ends_at=0), moves[-1]))
    time_is_left = seen(after(table.with_setup(ends_at=1), moves[-1]))
    assert roster.choose(skill, dataclasses.replace(time_is_up, scores=(40, 51))) == Play("AH")
    assert time_is_left.rules == ENDING.rules


def test_bags_are_charged_only_while_the_game_goes_on():
    def gain(scores):
        outcomes = Sampler(dataclasses.replace(ENDING, scores=scores)).run((Play("AH"), Play("3H")), 2)
        return outcomes["margin"][0] - outcomes["margin"][1]

    assert set(gain((440, 451))) == {2}
    assert set(gain((40, 51))) == {-18}


@pytest.mark.parametrize("skill", UPPER)
def test_it_bids_enough_to_win(roster, skill):
    assert roster.choose(skill, position(LAST_TO_BID, "2 3 3", scores=(465, 450))).bid >= 4


@pytest.mark.parametrize(
    ("scores", "advice"),
    [
        ((465, 450), Advice(Bid(4), "bid_for_the_game", {"bid": 4})),
        ((475, 450), Advice(Bid(5), "bid_for_the_game", {"bid": 5})),
        # The game goes on; it is won anyway; and only a set can save it.
        *(
            (each, Advice(Bid(3), "count_winners", {"tricks": 3}))
            for each in ((365, 350), (465, 470), (495, 400))
        ),
    ],
)
def test_normal_bids_more_only_where_that_saves_the_game(scores, advice):
    assert advise(position(LAST_TO_BID, "2 3 3", scores=scores)) == advice


def last_tricks(rules, left):
    """Tables with a choice of cards in a hand's last tricks, at scores that the hand may well decide."""
    rng = random.Random(left)
    for seed in count():
        table = dealt(rules, seed=str(seed))
        while not table.game.last_hand:
            now = seen(table)
            if now.tricks_left == left and len(now.legal_cards) > 1:
                teams = range(len(now.scores))
                bids = [now.variant.total(team, now.bids) if now.bids else 6 for team in teams]
                scores = tuple(rules.target_score - 10 * max(bid, 1) + rng.randint(-2, 3) for bid in bids)
                yield table.with_play(game=replace(table.game, first_scores=scores))
            table = after(table, advise(now).move)


def can_force_a_win(rules, game, team, card):
    """By the real rules, with all cards open."""
    game = make_move(rules, game, game.turn.seat, Play(card), lambda _: game.hand.deal).game
    if game.last_hand:
        return bool(game.outcome) and game.outcome.winners == (team[0],)
    wins = (
        can_force_a_win(rules, game, team, each)
        for each in tricks.legal_cards(rules, game.hand, game.turn.seat)
    )
    return any(wins) if game.turn.seat in team[1] else all(wins)


def side_of(now):
    return now.variant.teams[now.team], now.variant.seats_of(now.team)


def layouts(table):
    now, hand = seen(table), table.game.hand
    found = set()
    for order in map(iter, permutations(now.unseen)):
        held = tuple(
            cards if seat == now.seat else now.deck.sorted(islice(order, len(cards)))
            for seat, cards in enumerate(hand.held)
        )
        if not any(
            (seat, now.deck.suit[card]) in now.voids for seat, cards in enumerate(held) for card in cards
        ):
            found.add(held)
    return [replace(table.game, hand=replace(hand, held=held)) for held in found]


RULES = {
    "standard": STANDARD,
    "street": resolve("street"),
    "solo": resolve(variant="solo", deck="jokers_deuces"),
    "three": resolve(variant="three_player", spades_lead="after_any_spade"),
}


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_three_tricks_are_solved_as_the_rules_would_have_them(rules, monkeypatch):
    wins = set()
    for table in islice(last_tricks(rules, 3), 60):
        now, held = seen(table), table.game.hand.held
        monkeypatch.setattr(Position, "may_hold", lambda _, seat, held=held: held[seat])
        for card, (result,) in endings.Ending(now, endings.MANY_STEPS).results().items():
            assert (result == endings.WON) == can_force_a_win(rules, table.game, side_of(now), card)
            wins.add(result == endings.WON)
        monkeypatch.undo()
    assert wins == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_with_two_tricks_left_a_sure_win_is_never_missed_or_graded_best(roster, rules):
    def decisive(tables):
        for table in tables:
            now, games = seen(table), layouts(table)
            sure = [
                card
                for card in now.legal_cards
                if all(can_force_a_win(rules, game, side_of(now), card) for game in games)
            ]
            if len(sure) == 1:
                yield now, Play(*sure)

    for now, winning in islice(decisive(last_tricks(rules, 2)), 12):
        assert [roster.choose(skill, now) for skill in UPPER] == [winning] * len(UPPER)
        (other,) = set(now.legal_cards) - {winning.card}
        assert judge(Sampler(now), Play(other)).best == winning.card
        assert judge(Sampler(now), winning).grade == "best"


def test_past_its_cap_the_search_goes_by_the_layouts_that_it_has_solved():
    cut_short = endings.Ending(ENDING, 10)
    assert cut_short.results()
    assert cut_short.is_cut_short
    assert endings.sound_cards(ENDING, 10) == ("AH",)
    assert endings.sound_cards(ENDING, 0) == ("AH", "3H")


def test_a_card_that_equals_another_takes_no_more_steps():
    """The queen between the king and the jack has been played."""
    now = position(
        DEAL, "3 3 3 2", TO_THE_KING[: TO_THE_KING.index("JH")], ENDING.rules, scores=ENDING.scores
    )
    both, one = (
        endings.Ending(dataclasses.replace(now, legal_cards=cards), 200).results()
        for cards in (("KH", "JH"), ("KH",))
    )
    assert both["JH"] == both["KH"] == one["KH"] != []


def test_a_search_gives_way_before_each_of_its_runs():
    waits = []
    token = wait_for_others.set(lambda: waits.append("waited"))
    Sampler(ENDING).run([Play("AH")], runs=3)
    wait_for_others.reset(token)
    assert len(waits) == 3
