import pytest

from spades.rules.blind import offered
from spades.rules.moves import Pass, blind_nil
from spades.rules.presets import resolve
from spades.rules.refusals import CardNotInHand, IllegalBid, Invalid, WrongPhase
from tests.support.cards import CardTable

HANDS = ("AS KS 2H", "3H 4H 5H", "2S 2C 3C", "4S 5S 6S")


def from_(lowest):
    return list(range(lowest, 14))


def test_a_contract_has_no_cap():
    assert CardTable().bid(13, 13, 13, 13).game.turn == (0, "play")


@pytest.mark.parametrize(
    ("first_seat", "firsts"), [("fixed", [0, 0, 0, 0, 0]), ("rotating", [0, 1, 2, 3, 0])]
)
def test_who_bids_and_leads_first(first_seat, firsts):
    table = CardTable("2H", "3H", "4H", "5H", first_seat=first_seat)
    for first in firsts:
        assert table.game.turn == (first, "bid")
        assert table.bid(1, 1, 1, 1).game.turn == (first, "play")
        for _ in range(4):
            table.play(table.legal)


def test_with_no_nil_the_lowest_bid_is_one():
    table = CardTable(nil_allowed=False)
    with pytest.raises(IllegalBid) as refusal:
        table.bid(0)
    assert list(refusal.value.facts["legal_bids"]) == from_(1)


def test_the_second_partner_must_bring_the_contract_to_the_minimum():
    table = CardTable(min_team_bid=4)
    assert table.legal == from_(0)
    assert table.bid(1, 5).legal == from_(3)
    assert table.bid(3).legal == from_(0)


def test_in_mirror_you_bid_your_spades_and_none_is_nil():
    table = CardTable(*HANDS, bidding="mirror")
    assert [table.legal, table.bid(2).legal, table.bid(0).legal] == [[2], [0], [1]]


def test_in_whiz_you_bid_your_spades_or_nil():
    table = CardTable(*HANDS, bidding="whiz")
    assert [table.legal, table.bid(0).legal] == [[0, 2], [0]]


def test_jokers_and_deuces_count_toward_a_mirror_bid():
    assert CardTable("BJ 2D AS 3D", "3H", "4H", "5H", bidding="mirror", deck="jokers_deuces").legal == [3]


def test_in_suicide_exactly_one_partner_bids_nil():
    table = CardTable(preset="suicide")
    assert table.legal == [0, *from_(4)]
    assert table.bid(0, 5).legal == from_(4)
    assert table.bid(4).legal == [0]


@pytest.mark.parametrize(
    ("blind_nil", "scores", "seats"),
    [
        ("off", (0, 300), ()),
        ("always", (0, 0), (0, 1, 2, 3)),
        ("behind_100", (1, 100), ()),
        ("behind_100", (0, 100), (0, 2)),
        ("behind_100", (-20, -120), (1, 3)),
    ],
)
def test_who_is_offered_a_blind_nil(blind_nil, scores, seats):
    assert offered(resolve(), blind_nil, scores) == seats


def test_a_hand_stays_face_down_until_its_blind_nil_is_decided():
    table = CardTable(*HANDS, blind_nil="always")
    assert [table.view(seat).hand for seat in range(4)] == [()] * 4
    with pytest.raises(WrongPhase):
        table.bid(3)
    table.move(blind_nil(False))
    assert table.game.turn == (0, "bid")
    assert [len(table.view(seat).hand) for seat in range(4)] == [3, 0, 0, 0]


def test_a_team_has_one_blind_nil_so_the_partner_sees_their_cards():
    table = CardTable(*HANDS, blind_nil="always").move(blind_nil(True))
    assert (table.game.hand.bids[0], table.game.hand.blind_seats) == (0, (0,))
    assert [len(table.view(seat).hand) for seat in range(4)] == [3, 0, 3, 0]
    assert table.move(blind_nil(False)).bid(2).game.turn == (2, "bid")


def test_a_blind_nil_is_offered_only_where_a_nil_would_be_legal():
    table = CardTable(*HANDS, blind_nil="always", min_team_bid=4)
    table.move(blind_nil(False)).bid(3).move(blind_nil(False)).bid(4)
    assert table.game.turn == (2, "bid")
    assert table.bid(1).game.turn == (3, "blind_nil")


def test_after_the_bidding_a_blind_nil_passes_cards_and_gets_as_many_back():
    table = CardTable(*HANDS, blind_nil="always", blind_nil_pass=2)
    table.move(blind_nil(True)).move(blind_nil(False)).bid(2, 3).move(blind_nil(False)).bid(3)
    assert table.game.turn == (0, "pass")
    for cards, refusal in ((("AS",), Invalid), (("AS", "AS"), Invalid), (("AS", "2C"), CardNotInHand)):
        with pytest.raises(refusal):
            table.move(Pass(cards))
    table.move(Pass(("KS", "AS")))
    assert table.legal == "AS KS 2S 3C 2C"
    table.move(Pass(("2C", "3C")))
    assert (table.game.turn, table.view().hand) == ((0, "play"), ("2H", "3C", "2C"))
    assert (table.view(0).passed_cards, table.view(0).received_cards) == (("AS", "KS"), ("3C", "2C"))
    assert (table.view(1).passed_cards, table.view(1).received_cards) == (None, None)
