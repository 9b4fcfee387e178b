"""The shapes that view.py fills in. A field left at None is absent from the JSON."""

import msgspec

from spades.rules.cards import Cards
from spades.rules.hand import PlayedCard, Trick
from spades.rules.moves import Action
from spades.rules.sheet import SheetLine
from spades.table.seat import Level
from spades.table.table import Status


class Shape(msgspec.Struct, omit_defaults=True, gc=False):
    pass


class SeatShape(Shape):
    seat: int
    team: str
    kind: str
    tricks: int
    cards_left: int
    name: str | None = None
    level: Level | None = None
    external_id: str | None = None
    entropy: str | None = None
    bid: int | None = None
    blind_nil: bool | None = None
    issued_to_creator: bool | None = None
    autopilot: bool | None = None
    resigned: bool | None = None
    may_start: bool | None = None


class TeamShape(Shape):
    team: str
    score: int
    bags: int
    bid: int
    tricks: int
    tricks_needed: int


class PlayerShape(Shape):
    seat: int
    team: str
    kind: str
    left: bool
    bot_moves: int
    name: str | None = None
    level: Level | None = None
    external_id: str | None = None


class ResultShape(Shape):
    winners: tuple[str, ...]
    reason: str
    players: list[PlayerShape]


class TableShape(Shape, kw_only=True):
    id: str
    version: int
    status: Status
    rules: dict[str, str | int | bool]
    visibility: str
    assistance: bool
    bot_delay_ms: int
    preset_deals: bool
    seed_hash: str
    created_at: str
    hand_number: int
    first_seat: int
    seats: list[SeatShape]
    teams: list[TeamShape]
    trick: tuple[PlayedCard, ...]
    played_cards: Cards
    spades_broken: bool
    spades_played: int
    turn: int | None = None
    action: Action | None = None
    last_trick: Trick | None = None
    last_hand: SheetLine | None = None
    turn_seconds: int | None = None
    turn_deadline: str | None = None
    bots_at: str | None = None
    expires_at: str | None = None
    finished_at: str | None = None
    result: ResultShape | None = None
    seed: str | None = None
    rematch_of: str | None = None
    rematch_id: str | None = None
    invite_code: str | None = None
    metadata: msgspec.Raw | None = None


class OwnShape(Shape):
    """What a view adds to the table."""

    seat: int
    hand: Cards
    legal_bids: tuple[int, ...]
    legal_cards: Cards
    passed_cards: Cards | None = None
    received_cards: Cards | None = None
