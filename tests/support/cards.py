"""A card table for tests of the pure layers."""

import random
import re
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.moves import Bid, BlindBid, Pass, Play, blind_nil
from spades.rules.options import OPTIONS
from spades.rules.presets import PRESETS, resolve
from spades.rules.shuffle import shuffled_deal
from spades.rules.variant import variant_of
from spades.table.clocks.clock import Clock
from spades.table.lobby import arranging
from spades.table.phases import InPlay
from spades.table.play import turns
from spades.table.responses.view import own_view, table_view
from spades.table.seat import Person
from spades.table.setup import Setup
from spades.table.table import Table

NOW = 1_800_000_000_000
GAME_ID = "k7c2v9x4tq8m1hd5r3nb"


def cards_in(text):
    """A token or an invite code has hyphens, and can have "-4C-" in it by chance."""
    return set(re.findall(r"(?<![\w-])(?:[2-9TJQKA][SHCD]|[BL]J)(?![\w-])", text))


def _values(option):
    if option.range:
        return st.integers(*option.range)
    return st.booleans() if option.kind is bool else st.sampled_from(get_args(option.kind) or tuple(PRESETS))


any_options = st.fixed_dictionaries(
    {"max_hands": st.integers(1, 3)},
    optional={name: _values(option) for name, option in OPTIONS.items() if name != "max_hands"},
)


class CardTable:
    """The hands, written as strings and as short as the test needs, and the moves made with them."""

    def __init__(self, *hands, scores=None, **options):
        self.rules, self.events = resolve(**{"preset": "custom"} | options), []
        self._hands = tuple(tuple(hand.split()) for hand in hands)
        self.game = rules_of_play.start(self.rules, self._deal).game
        if scores:
            self.game = replace(self.game, first_scores=scores)

    def _deal(self, number):
        return self._hands or shuffled_deal(self.rules, "seed", [""] * variant_of(self.rules).size, number)

    def move(self, move, seat=None):
        seat = self.game.turn.seat if seat is None else seat
        self.game, events, _ = rules_of_play.make_move(self.rules, self.game, seat, move, self._deal)
        self.events += events
        return self

    def bid(self, *bids):
        for bid in bids:
            self.move(Bid(bid))
        return self

    def play(self, cards):
        for card in cards.split():
            self.move(Play(card))
        return self

    def view(self, seat=None):
        table = Table(
            GAME_ID, Setup(self.rules), (), "seed", NOW, phase=InPlay(self.game, Clock.start(NOW, None))
        )
        return own_view(table, self.game.turn.seat if seat is None else seat)

    @property
    def legal(self):
        view = self.view()
        return list(view.legal_bids) or " ".join(view.legal_cards)


def human(number, **fields):
    return Person(f"P{number}", nonce=f"{number:016x}", **fields)


def new_table(seats=None, seed="seed", deals=(), **setup):
    setup = Setup(**setup)
    seats = tuple(seats or map(human, variant_of(setup.rules).seats))
    return arranging.open_table(Table(GAME_ID, setup, seats, seed, NOW, "K7MQ-2XRD", deals), NOW).table


def random_move(table, rng):
    seat, action = table.game.turn
    view = own_view(table, seat)
    match action:
        case "blind_nil":
            return blind_nil(rng.random() < 0.4)
        case "blind_bid":
            return BlindBid(
                rng.choice(view.legal_bids[: rng.choice((2, 18))]) if rng.random() < 0.4 else None
            )
        case "bid":
            return Bid(rng.choice(view.legal_bids[: rng.choice((5, 18))]))
        case "pass":
            return Pass(tuple(rng.sample(view.legal_cards, table_view(table, "public").pass_count)))
    return Play(rng.choice(view.legal_cards))


def random_game(table, seed):
    """The change that each move of a random game makes."""
    rng = random.Random(seed)
    while table.game.turn:
        change = turns.human_move(table, table.game.turn.seat, random_move(table, rng), NOW)
        table = change.table
        yield change
