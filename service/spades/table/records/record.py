"""The portable record of a game, and a finished hand with all its cards face up."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Raw

from spades.rules.bidding import bidders
from spades.rules.cards import Cards, Deal
from spades.rules.ending import ABORTED, Outcome
from spades.rules.hand import PassedCards, PlayedCard, Trick
from spades.rules.opening import Opening
from spades.rules.options import Rules, record_format_of
from spades.rules.replay import HandMoves
from spades.rules.scoring import ScoreLine
from spades.rules.sheet import FinishedHand
from spades.rules.shuffle import commitment
from spades.rules.tricks import tricks_in
from spades.table.phases import Lobby
from spades.table.seat import Kind, Level, is_external, level_of, strength_of
from spades.table.shapes.fields import AdjustmentShape, External, RulesShape, Shape
from spades.table.shapes.times import Moment, rfc3339
from spades.table.shapes.view import adjustments_view, all_who_sat, rules_view
from spades.table.table import Table

FORMAT = "spades-record"
# A record has the earliest whose readers would not misjudge it.
FORMAT_VERSIONS = (1, 2, 3, 4)

_BY_SEAT = Meta(min_length=3, max_length=4)


class HeldCardsShape(Shape):
    cards: Annotated[Cards, "One seat's cards."]


class DealShape(Shape):
    hands: Annotated[list[HeldCardsShape], _BY_SEAT, "By seat."]

    @classmethod
    def of(cls, deal: Deal) -> "DealShape":
        return cls([HeldCardsShape(cards) for cards in deal])


class AnyHandShape(Shape):
    number: Annotated[int, "From 1."]
    first_seat: Annotated[int, "Who bid and led first."]
    blind_seats: Annotated[tuple[int, ...], "The seats that bid blind: a nil, or their team's contract."]


class FinishedHandShape(AnyHandShape):
    deal: DealShape
    bids: Annotated[tuple[int, ...], Meta(max_length=4), "By seat. Empty for an unbid hand."]
    passes: Annotated[tuple[PassedCards, ...], "In order."]
    tricks: Annotated[tuple[Trick, ...], "All of them, in order."]
    tricks_taken: Annotated[tuple[int, ...], "By seat."]
    teams: Annotated[tuple[ScoreLine, ...], "By team, from A."]

    def moves(self) -> HandMoves:
        cards = tuple(play.card for trick in self.tricks for play in trick.plays)
        return HandMoves(self.bids, self.blind_seats, self.passes, cards)


class SeatBidShape(Shape):
    seat: int
    bid: int


class UnfinishedHandShape(AnyHandShape):
    bids: Annotated[list[SeatBidShape], "The bids so far, in order. The partner of a blind bid has none."]
    plays: Annotated[list[PlayedCard], "The cards so far, in order."]
    # Only once the game is over, when the seed gives them away anyhow.
    deal: DealShape | None = None
    passes: Annotated[
        tuple[PassedCards, ...] | None, "With `deal`: shown once the game is over, unless it was preset."
    ] = None


class RecordSeatShape(Shape):
    seat: int
    kind: Kind
    name: str | None = None
    entropy: Annotated[str | None, "What this seat adds to every shuffle."] = None
    external_id: Annotated[str | None, "Shown only to the API key."] = None


class RecordPlayerShape(Shape):
    seat: int
    kind: Kind
    left: Annotated[bool, "Whether they left, or were replaced, before the end."]
    left_in_hand: Annotated[int | None, "The number of the hand in which they did."] = None
    name: Annotated[str | None, "Absent after an erasure."] = None
    level: Annotated[Level | None, "How well a bot plays. With `strength`, the nearest level."] = None
    external_id: Annotated[str | None, "Shown only to the API key."] = None
    strength: Annotated[int | None, "From 1 to 12, for a bot that was asked for by strength."] = None
    external: External = None


class ResignationShape(Shape):
    team: str
    hand_number: Annotated[int, "The hand during which it resigned."]


class Record(Shape, kw_only=True):
    format: Annotated[str, "Always `spades-record`."]
    format_version: Annotated[
        int, "From 1 to 4: the earliest format that has all this game's rules, and the way that it ended."
    ]
    game_id: str
    created_at: Annotated[Moment, "When the game was created."]
    rules: RulesShape
    seats: Annotated[list[RecordSeatShape], _BY_SEAT, "By seat: whoever is there now. See also `players`."]
    seed_hash: Annotated[str, "The SHA-256 of the seed, in hex."]
    seed: Annotated[str | None, "Shown once the game is over."] = None
    preset_hands: Annotated[
        int, Meta(ge=0), "How many of the first hands the creator fixed, rather than the seed."
    ]
    hands: Annotated[list[FinishedHandShape], "In order."]
    unfinished_hand: UnfinishedHandShape | None = None
    result: Outcome | None = None
    finished_at: Annotated[Moment | None, "When the game ended."] = None
    players: Annotated[list[RecordPlayerShape] | None, "All who have played, by seat and then in turn."] = (
        None
    )
    metadata: Annotated[Raw | None, "The creator's own. Shown only to the API key."] = None
    resignations: Annotated[
        list[ResignationShape] | None, "The teams that resigned or forfeited, in order."
    ] = None
    start: Opening | None = None
    undos: Annotated[int | None, "How many moves were taken back, if any. They are not in the hands."] = None
    time_up_in_hand: Annotated[int | None, "In a timed game: the hand during which the time ran out."] = None
    preset_seed: Annotated[bool | None, "True if the creator chose the seed."] = None
    adjustments: Annotated[list[AdjustmentShape] | None, "The API key's changes to the scores, in order."] = (
        None
    )
    # The API describes these, and fills them in.
    events: list[Any] | None = None


def hand_view(rules: Rules, hand: FinishedHand) -> FinishedHandShape:
    line = hand.line
    return FinishedHandShape(
        number=line.number,
        first_seat=hand.first_seat,
        deal=DealShape.of(hand.deal),
        bids=line.bids,
        blind_seats=line.blind_seats,
        passes=hand.passes,
        tricks=tuple(tricks_in(rules, hand.first_seat, hand.played)),
        tricks_taken=line.tricks,
        teams=line.teams,
    )


def record_of(table: Table, hands: Iterable[FinishedHand], for_key: bool = False) -> Record:
    outcome, metadata = table.outcome, table.setup.metadata
    resignations = table.game.resignations if table.game else ()
    return Record(
        format=FORMAT,
        format_version=_format_of(table),
        game_id=table.id,
        created_at=rfc3339(table.created_at),
        rules=rules_view(table.setup.rules),
        seats=[
            RecordSeatShape(n, seat.kind, seat.name, seat.entropy, seat.external_id if for_key else None)
            for n, seat in enumerate(table.seats)
        ],
        seed_hash=commitment(table.seed),
        seed=table.seed if outcome else None,
        preset_hands=table.preset_deals,
        hands=[hand_view(table.setup.rules, hand) for hand in hands],
        unfinished_hand=_unfinished_hand(table),
        result=outcome,
        finished_at=rfc3339(table.finished.at) if table.finished else None,
        players=[
            RecordPlayerShape(
                seat=seat,
                kind=player.kind,
                left=departure is not None,
                left_in_hand=departure.hand_number if departure else None,
                name=player.name,
                level=level_of(player),
                strength=strength_of(player),
                external=is_external(player) or None,
                external_id=player.external_id if for_key else None,
            )
            for seat, player, departure in all_who_sat(table)
        ],
        metadata=Raw(metadata) if metadata and for_key else None,
        start=table.opening,
        preset_seed=table.setup.preset_seed or None,
        adjustments=adjustments_view(table),
        undos=None if isinstance(table.phase, Lobby) else table.phase.undos or None,
        time_up_in_hand=table.game.time_up_in if table.game else None,
        resignations=[
            ResignationShape(table.variant.teams[each.team], each.hand_number) for each in resignations
        ]
        or None,
    )


def _format_of(table: Table) -> int:
    rules = table.setup.rules
    has_zeros = not (rules.nil_points and rules.blind_nil_points)
    if has_zeros and (rules.failed_nil_tricks != "count" or rules.double_nil == "joint"):
        return 4  # readers of 3 score those zeros as nils
    if adjustments_view(table) or (table.outcome and table.outcome.reason == "forfeit"):
        return 4
    if table.game and table.game.time_up_in:
        return 3
    return max(record_format_of(rules), 2 if table.opening or table.outcome == ABORTED else 1)


def _unfinished_hand(table: Table) -> UnfinishedHandShape | None:
    if table.game is None or not any(table.game.hand.held):
        return None
    hand, rules = table.game.hand, table.setup.rules
    bids = [
        SeatBidShape(seat, bid)
        for seat in bidders(rules, hand.first_seat, hand.bids, hand.blind_seats)
        if (bid := hand.bids[seat]) is not None
    ]
    plays = [play for trick in tricks_in(rules, hand.first_seat, hand.played) for play in trick.plays]
    shape = UnfinishedHandShape(hand.number, hand.first_seat, hand.blind_seats, bids, plays)
    # A preset deal that was not played out stays secret, since other tables may yet play it.
    if table.game.outcome and hand.number > table.preset_deals:
        shape.deal, shape.passes = DealShape.of(hand.deal), hand.passes
    return shape
