import pytest

from spades.rules.moves import Bid, Play
from spades.rules.refusals import CardNotInHand, MustFollowSuit, NotYourTurn, SpadesNotBroken, WrongPhase
from tests.support.cards import CardTable


def dealt(*hands, **options):
    return CardTable(*hands, **options).bid(1, 1, 1, 1)


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    table = dealt("4H 2C", "KH 3C", "AD 4C", "9H 5C").play("4H KH AD 9H")
    assert table.game.last_trick.winner == 1
    assert table.game.turn == (1, "play")


def test_the_highest_spade_beats_the_suit_led():
    table = dealt("AH 2C", "2S 3C", "3S 4C", "9H 5C").play("AH 2S 3S 9H")
    assert table.game.hand.tricks == (0, 0, 1, 0)


def test_a_player_must_follow_suit():
    table = dealt("4H 2C 3D", "KH 3H AS", "AD 4C 5D", "9H 5C 6D").play("4H")
    with pytest.raises(MustFollowSuit) as refusal:
        table.play("AS")
    assert refusal.value.facts["legal_cards"] == ("KH", "3H")


def test_a_spade_may_not_be_led_until_one_has_ruffed():
    table = dealt("AS AH 2H 2C", "2S 4S 3C 4C", "3H 4H 5C 6C", "9H 8H 7C 8C")
    with pytest.raises(SpadesNotBroken):
        table.play("AS")
    assert table.play("AH 2S 3H 9H").legal == "4S 4C 3C"


@pytest.mark.parametrize(("spades_lead", "legal"), [("after_ruff", "3C"), ("after_any_spade", "KS 3C")])
def test_a_forced_spade_lead_breaks_spades_only_under_after_any_spade(spades_lead, legal):
    table = dealt("2S 3S 4S", "AS KS 3C", "3H 4H 5C", "9H 8H 7C", spades_lead=spades_lead)
    assert table.play("2S AS 3H 9H").legal == legal


def test_any_time_lets_a_spade_lead_the_first_trick():
    assert dealt("AS 2H", "2S 3C", "3H 5C", "9H 7C", spades_lead="any_time").legal == "AS 2H"


def test_spades_are_unbroken_again_with_each_deal():
    table = dealt("AH", "2S", "3H", "9H").play("AH 2S 3H 9H")
    assert (table.game.hand.number, table.game.hand.spades_broken) == (2, False)


def test_jokers_count_as_the_top_spades():
    table = dealt("AH 3C", "AS 4C", "LJ 5C", "BJ 6C", deck="jokers").play("AH AS LJ BJ")
    assert table.game.last_trick.winner == 3
    assert dealt("BJ 3C", "AS 4C", "LJ 5C", "2S 6C", deck="jokers").legal == "3C"


def test_with_deuces_the_two_of_diamonds_is_a_spade_and_no_diamond():
    table = dealt("AD 3C 4C", "2D 3D 5C", "2S AS 6C", "KD 7C 8C", deck="jokers_deuces").play("AD")
    assert table.legal == "3D"
    table = dealt("AH 3C", "AS 4C", "2D 5C", "2S 6C", deck="jokers_deuces").play("AH AS 2D 2S")
    assert table.game.last_trick.winner == 2


def test_the_phase_is_checked_before_the_turn_and_the_turn_before_the_card():
    table = dealt("AH", "2S", "3H", "9H")
    with pytest.raises(WrongPhase):
        table.move(Bid(1), seat=2)
    with pytest.raises(NotYourTurn):
        table.move(Play("KD"), seat=2)
    with pytest.raises(CardNotInHand):
        table.move(Play("KD"), seat=0)
