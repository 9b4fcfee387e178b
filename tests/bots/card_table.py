"""Set positions, written as they would be at a card table and played through the real rules."""

import dataclasses
import random

from spades.bots.position import Position, position_of
from spades.rules.moves import Bid, BlindBid, Move, Pass, Play, blind_nil
from spades.rules.options import Rules
from spades.rules.presets import PRESETS, resolve
from spades.rules.tricks import playable, tricks_in
from spades.rules.variant import variant_of
from spades.table.lobby import arranging
from spades.table.play import turns
from spades.table.seat import Person
from spades.table.setup import Setup
from spades.table.table import Table

STANDARD = Rules()

EVEN_DEAL = (
    "AS KS 4S     AH KH 3H     9C 5C 2C     8D 6D 4D 2D",
    "QS 8S 5S     QH 9H 6H 2H  AC TC 6C     KD 9D 3D",
    "JS 9S 3S 2S  JH 7H 4H     KC QC 3C     AD 7D 5D",
    "TS 7S 6S     TH 8H 5H     JC 8C 7C 4C  QD JD TD",
)

# Between them, these use every value of every option that bears on a hand.
HOUSE_RULES = {
    **{name: rules for name, rules in PRESETS.items() if name != "custom"},
    "blind nil passing four": resolve("custom", blind_nil="always", blind_nil_pass=4, spades_lead="any_time"),
    "blind whiz": resolve("whiz", blind_nil="always", blind_nil_pass=1, failed_nil_tricks="ignored"),
    "blind suicide": resolve("suicide", blind_nil="always", blind_nil_points=0, min_team_bid=7),
    "deuces": resolve("custom", deck="jokers_deuces", min_team_bid=7, missed_contract="zero", nil_points=500),
    "harsh bags": resolve("custom", bag_limit=1, bag_penalty=500, target_score=50, losing_score=-50),
    "all blind": resolve(
        "street", blind_bid="always", blind_nil="always", blind_nil_pass=2, nil_points=100, sets_to_lose=2
    ),
    "no nil, capped": resolve(
        "street", nil_allowed=False, blind_bid_min=4, boston="taken", points_per_bag=-1
    ),
    "zeros apart": resolve(
        "street", blind_bid="always", failed_nil_tricks="bags_only", missed_contract="zero", sets_to_lose=1
    ),
    "plain zeros": resolve("traditional", nil_points=0, blind_nil="always", double_nil="joint"),
    "blind zeros": resolve("traditional", blind_nil_points=0, blind_nil="always", double_nil="joint"),
    "one free hand": resolve("custom", bag_penalty=0, nil_points=0, max_hands=1, tie_break="shared"),
}
VARIANT_RULES = {
    "solo": resolve(variant="solo"),
    "traditional solo": resolve("traditional", variant="solo"),
    "solo whiz": resolve("whiz", variant="solo", blind_nil="always", failed_nil_tricks="ignored"),
    "three players": resolve(variant="three_player", blind_nil="always"),
    "three with jokers": resolve("jokers", variant="three_player", deck="jokers_deuces"),
    "three in the street": resolve(
        "street", variant="three_player", blind_bid="always", blind_nil="behind_100"
    ),
    "three mirrors": resolve("mirror", variant="three_player"),
    "nil passing three": resolve(nil_pass=3, blind_nil="always", blind_nil_pass=1),
    "joint nils": resolve(double_nil="joint", nil_pass=1, blind_nil="always"),
}


def dealt(rules: Rules = STANDARD, hands: tuple[str, ...] = (), seed: str = "seed") -> Table:
    deals = (tuple(tuple(hand.split()) for hand in hands),) if hands else ()
    seats = (Person(),) * variant_of(rules).size
    return arranging.open_table(Table("test", Setup(rules), seats, seed, 0, deals=deals), 0).table


def after(table: Table, *moves: Move) -> Table:
    for move in moves:
        table = turns.human_move(table, table.game.turn.seat, move, 0).table
    return table


def seen(table: Table) -> Position:
    return position_of(table, table.game.turn.seat)


def position(hands, bids: str = "", played: str = "", rules: Rules = STANDARD, **changes) -> Position:
    """Seat 0 bids and leads first. `changes` sets what earlier hands would have: the scores and bags."""
    moves = [Bid(int(bid)) for bid in bids.split()] + [Play(card) for card in played.split() if card != "/"]
    return dataclasses.replace(seen(after(dealt(rules, hands), *moves)), **changes)


def holding(cards: str, bids: str, played: str = "", rules: Rules = STANDARD, **changes) -> Position:
    """Where only the cards of the seat on turn matter: `cards` are those that it has left."""
    first, held = position((), rules=rules), tuple(cards.split())
    bids_made = tuple(int(bid) for bid in bids.split())
    cards_played = tuple(card for card in played.split() if card != "/")
    if len(bids_made) < 4:
        bids_made, seat = (*bids_made, *[None] * (4 - len(bids_made))), len(bids_made)
        return dataclasses.replace(first, seat=seat, bids=bids_made, held=held, **changes)
    history = list(tricks_in(rules, 0, cards_played))
    trick = history.pop().plays if len(cards_played) % 4 else ()
    broken = any(card in first.deck.spades for card in cards_played)
    return dataclasses.replace(
        first,
        action="play",
        seat=(trick[-1].seat + 1) % 4 if trick else history[-1].winner if history else 0,
        bids=bids_made,
        held=held,
        played=cards_played,
        spades_broken=broken,
        tricks=tuple(sum(each.winner == seat for each in history) for seat in range(4)),
        legal_bids=(),
        legal_cards=playable(rules, first.deck, held, tuple(each.card for each in trick), broken),
        **changes,
    )


def any_move(position: Position, rng: random.Random) -> Move:
    match position.action:
        case "blind_nil":
            return blind_nil(rng.random() < 0.3)
        case "blind_bid":
            return BlindBid(rng.choice(position.legal_bids[:3]) if rng.random() < 0.4 else None)
        case "bid":
            return Bid(rng.choice(position.legal_bids[: rng.choice((3, 6, 14))]))
        case "pass":
            return Pass(tuple(rng.sample(position.held, position.pass_count)))
    return Play(rng.choice(position.legal_cards))
