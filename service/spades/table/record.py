"""The portable record of a game, and a finished hand with all its cards face up."""

from typing import Annotated

from msgspec import Meta

from spades.rules.cards import Cards, Deal
from spades.rules.deck import DECKS
from spades.rules.ending import Outcome
from spades.rules.hand import PassedCards, PlayedCard, Trick
from spades.rules.options import Rules
from spades.rules.scoring import ScoreLine
from spades.rules.seats import clockwise_from
from spades.rules.sheet import FinishedHand
from spades.rules.shuffle import commitment
from spades.rules.tricks import tricks_in
from spades.table.shapes import Shape
from spades.table.table import Table
from spades.table.times import rfc3339
from spades.table.view import rules_view

FORMAT = "spades-record"
FORMAT_VERSION = 1

_BY_SEAT = Meta(min_length=4, max_length=4)


class HeldShape(Shape):
    cards: Cards


class DealShape(Shape):
    hands: Annotated[list[HeldShape], _BY_SEAT]

    @classmethod
    def of(cls, deal: Deal) -> "DealShape":
        return cls([HeldShape(cards) for cards in deal])


class HandShape(Shape):
    number: int
    first_seat: int
    deal: DealShape
    bids: Annotated[tuple[int, ...], _BY_SEAT]
    blind_seats: tuple[int, ...]
    passes: tuple[PassedCards, ...]
    tricks: tuple[Trick, ...]
    tricks_taken: tuple[int, ...]
    teams: tuple[ScoreLine, ...]


class BidShape(Shape):
    seat: int
    bid: int


class UnfinishedHandShape(Shape):
    number: int
    first_seat: int
    bids: list[BidShape]
    blind_seats: tuple[int, ...]
    plays: list[PlayedCard]
    # Only once the game is over, when the seed gives them away anyhow.
    deal: DealShape | None = None
    passes: tuple[PassedCards, ...] | None = None


class RecordSeatShape(Shape):
    seat: int
    kind: str
    name: str | None = None
    entropy: str | None = None


class Record(Shape, kw_only=True):
    format: str
    format_version: int
    game_id: str
    created_at: str
    rules: dict[str, str | int | bool]
    seats: Annotated[list[RecordSeatShape], _BY_SEAT]
    seed_hash: str
    seed: str | None = None
    preset_hands: Annotated[int, Meta(ge=0)]
    hands: list[HandShape]
    unfinished_hand: UnfinishedHandShape | None = None
    result: Outcome | None = None
    finished_at: str | None = None


def hand_view(rules: Rules, hand: FinishedHand) -> HandShape:
    line = hand.line
    return HandShape(
        number=line.number,
        first_seat=hand.first_seat,
        deal=DealShape.of(hand.deal),
        bids=line.bids,
        blind_seats=line.blind_seats,
        passes=hand.passes,
        tricks=tuple(tricks_in(DECKS[rules.deck], hand.first_seat, hand.played)),
        tricks_taken=line.tricks,
        teams=line.teams,
    )


def record_of(table: Table, hands: list[FinishedHand]) -> Record:
    outcome = table.game.outcome if table.game else None
    return Record(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        game_id=table.id,
        created_at=rfc3339(table.created_at),
        rules=rules_view(table.setup.rules),
        seats=[RecordSeatShape(n, seat.kind, seat.name, seat.entropy) for n, seat in enumerate(table.seats)],
        seed_hash=commitment(table.seed),
        seed=table.seed if outcome else None,
        preset_hands=table.preset_deals,
        hands=[hand_view(table.setup.rules, hand) for hand in hands],
        unfinished_hand=_unfinished_hand(table),
        result=outcome,
        finished_at=rfc3339(table.finished_at) if table.finished_at else None,
    )


def _unfinished_hand(table: Table) -> UnfinishedHandShape | None:
    if table.game is None or not any(table.game.hand.held):
        return None
    hand, deck = table.game.hand, DECKS[table.setup.rules.deck]
    bids = [
        BidShape(seat, bid)
        for seat in clockwise_from(hand.first_seat)
        if (bid := hand.bids[seat]) is not None
    ]
    plays = [play for trick in tricks_in(deck, hand.first_seat, hand.played) for play in trick.plays]
    shape = UnfinishedHandShape(hand.number, hand.first_seat, bids, hand.blind_seats, plays)
    # A preset deal that was not played out stays secret, since other tables may yet play it.
    if table.game.outcome and hand.number > table.preset_deals:
        shape.deal, shape.passes = DealShape.of(hand.deal), hand.passes
    return shape
