"""What must hold at every move of any game, under any combination of options."""

from itertools import islice

import msgspec
import pytest
from hypothesis import assume, event, example, given, settings
from hypothesis import strategies as st

from spades.api.problems import problem
from spades.rules.cards import JOKERS, PLAIN_CARDS
from spades.rules.moves import Bid, BlindBid, Play
from spades.rules.presets import resolve
from spades.rules.refusals import Invalid, Refusal
from spades.rules.variant import deck_of
from spades.store.formats import codec, event_log
from spades.store.formats.hands import decode_hand, encode_hand
from spades.table.events import Logged
from spades.table.play import resigning, turns
from spades.table.records.audit import audit
from spades.table.records.record import record_of
from spades.table.responses.view import own_view, table_view
from tests.support.cards import NOW, any_options, cards_in, new_table, random_game

ALWAYS_PLAYED = (
    {},
    {"blind_nil": "always", "blind_nil_pass": 2, "nil_pass": 3, "double_nil": "joint"},
    {"preset": "street", "max_hands": 4},
    {"preset": "street", "blind_bid": "always", "blind_nil": "always", "nil_pass": 1, "max_hands": 3},
    {"variant": "solo", "preset": "traditional"},
    {"variant": "three_player", "deck": "jokers_deuces", "blind_nil": "always"},
)
EVERY_MOVE = [*map(Bid, range(18)), *map(BlindBid, range(18)), *map(Play, PLAIN_CARDS + JOKERS)]


def games(count):
    def decorate(test):
        for seed, options in enumerate(ALWAYS_PLAYED, 1):
            test = example({"max_hands": 2} | options, seed)(test)
        return settings(max_examples=count)(test)

    return lambda test: decorate(given(any_options, st.integers(0, 2**32))(test))


def play(options, seed):
    try:
        rules = resolve(**options)
    except Invalid:
        assume(False)
    return random_game(new_table(rules=rules, seed=str(seed)), seed)


def cards_shown(*shown):
    return cards_in(msgspec.json.encode(shown).decode())


@games(400)
def test_any_options_are_refused_by_name_or_always_offer_a_move_and_end(options, seed):
    try:
        rules = resolve(**options)
    except Invalid as refusal:
        event("refused")
        named = {fault.field.removeprefix("rules.") for fault in refusal.faults}
        assert named & options.keys()
        return
    # Choosing from an empty list of legal moves would raise.
    *_, last = random_game(new_table(rules=rules, seed=str(seed)), seed)
    assert last.table.status == "finished"
    assert last.table.game.hand.number <= rules.max_hands


@games(40)
def test_the_cards_are_conserved(options, seed):
    for table, _, _ in play(options, seed):
        hand = table.game.hand
        assert sorted(sum(hand.held, hand.played)) == sorted(deck_of(table.setup.rules).cards)
        assert sum(hand.tricks) == len(hand.played) // len(table.seats)


@pytest.mark.parametrize("most_moves", [12, pytest.param(None, marks=pytest.mark.slow)])
@games(12)
def test_the_legal_list_is_exactly_what_is_accepted_and_no_refusal_shows_a_hidden_card(
    most_moves, options, seed
):
    for table, _, _ in islice(play(options, seed), most_moves):
        for seat in table.variant.clockwise_from(table.turn.seat)[:2] if table.turn else table.variant.seats:
            view, accepted, refusals = own_view(table, seat), set(), {}
            for move in EVERY_MOVE:
                try:
                    turns.human_move(table, seat, move, NOW)
                    accepted.add(move)
                except Refusal as refusal:
                    refusals[refusal.code] = refusal
            plays = map(Play, view.legal_cards) if table.status == "playing" else ()
            assert accepted == {*map(Bid if view.hand else BlindBid, view.legal_bids), *plays}
            assert cards_shown([problem(refusal) for refusal in refusals.values()]) <= set(view.hand)


@games(25)
def test_no_view_event_or_record_shows_a_hidden_card_or_the_seed(options, seed):
    for table, events, finished_hand in play(options, seed):
        hand, shown = table.game.hand, table_view(table, "members")
        last_trick = (
            {played.card for played in table.game.last_trick.plays} if table.game.last_trick else set()
        )
        assert cards_shown(shown, events) <= {*hand.played, *last_trick}
        assert cards_shown(record_of(table, [])) <= set(hand.played)
        assert (shown.seed is None) == (table.status != "finished")
        assert finished_hand is None or len(finished_hand.played) == len(deck_of(table.setup.rules).cards)
        for seat in table.variant.seats:
            team = table.variant.seats_of(table.variant.team_of(seat))
            passed = {card for each in hand.passes if each.seat in team for card in each.cards}
            known = set() if seat in hand.face_down else {*hand.held[seat], *passed}
            assert cards_shown(own_view(table, seat)) == known


@games(25)
def test_neither_partner_sees_a_card_until_the_blind_bid_is_decided(options, seed):
    blind = {"blind_bid": "always", "bidding": "free", "first_hand": "bid", "max_hands": 2}
    decided = set()
    for table, events, finished_hand in play(options | blind, seed):
        team_of = table.variant.team_of
        decided |= {team_of(each.seat) for each in events if each.type == "blind_bid_decided"}
        if finished_hand:
            decided = set()
        for seat in table.variant.seats:
            assert team_of(seat) in decided or not own_view(table, seat).hand


@games(25)
def test_all_that_is_stored_of_a_game_reads_back_equal(options, seed):
    for table, events, finished_hand in play(options, seed):
        assert codec.decode_table(codec.encode_table(bytes(12), table)) == table
        for logged in (Logged(7, NOW, each) for each in events):
            assert event_log.decode_event(7, event_log.encode_event(logged)) == logged
        if finished_hand:
            assert decode_hand(encode_hand(finished_hand)) == finished_hand


@games(25)
def test_the_record_passes_its_audit_at_any_point_and_after_a_resignation(options, seed):
    hands = []
    for moves, (table, _, finished_hand) in enumerate(play(options, seed)):
        hands += [finished_hand] if finished_hand else []
        if moves % 9 == seed % 9 or finished_hand:
            assert audit(record_of(table, hands)) == []
            for seat in table.variant.clockwise_from(1):
                if table.game.turn:
                    table = resigning.resign(table, seat, NOW).table
                    assert audit(record_of(table, hands)) == []


@pytest.mark.parametrize("shown", [{"hand": ["AS"]}, "Play one of: 2C, TD."])
def test_the_search_for_cards_finds_them_in_fields_and_in_prose(shown):
    assert cards_shown(shown)
