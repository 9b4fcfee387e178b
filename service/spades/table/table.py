"""Everything that is stored of a game but its history. Times are milliseconds since 1970."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.events import Event
from spades.rules.frozen import Frozen, put
from spades.rules.game import Game
from spades.rules.options import Rules
from spades.rules.sheet import FinishedHand
from spades.table.events import Logged
from spades.table.seat import Departure, Seat

Visibility = Literal["private", "public"]
Status = Literal["waiting", "bidding", "passing", "playing", "finished"]
_STATUS_AWAITING: dict[str, Status] = {
    "blind_nil": "bidding",
    "bid": "bidding",
    "pass": "passing",
    "play": "playing",
}


class Setup(Frozen):
    """What the creator chose."""

    rules: Rules = Rules()
    visibility: Visibility = "private"
    turn_seconds: int | None = None
    bot_delay_ms: int = 0
    assistance: bool = True
    # A JSON object, kept as text since it is only ever handed back.
    metadata: str | None = None
    # The name of the API key that the game was made under.
    key_name: str | None = None


class Table(Frozen):
    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    seed: str
    created_at: int
    invite_code: str | None = None
    # The preset deals that are still to come, and how many there were.
    deals: tuple[Deal, ...] = ()
    preset_deals: int = 0
    # The quick-match pool that opened this table.
    pool: str | None = None
    rematch_of: str | None = None
    rematch_id: str | None = None
    game: Game | None = None
    departures: tuple[Departure, ...] = ()
    version: int = 0
    turn_started_at: int = 0
    finished_at: int | None = None
    expires_at: int | None = None

    @property
    def status(self) -> Status:
        if self.game is None:
            return "waiting"
        turn = self.game.turn
        return _STATUS_AWAITING[turn.action] if turn else "finished"

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def players(self) -> list[Seat]:
        """Every seat's occupant, and those who left."""
        return [*self.seats, *(departure.player for departure in self.departures)]

    def seat_with(self, nonce: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.nonce == nonce:
                return number
        return None

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=put(self.seats, number, seat))


class Change(NamedTuple):
    """What a decision gives: the new table, what happened, and the hand that it finished, if any."""

    table: Table
    events: tuple[Event, ...] = ()
    finished_hand: FinishedHand | None = None

    def preceded_by(self, *earlier: Event) -> "Change":
        return self._replace(events=earlier + self.events)


class Commit(NamedTuple):
    """A change as it is stored. `before` is None for a new game, and `after` for a deletion."""

    id: bytes
    at: int
    before: Table | None
    after: Table | None
    events: Sequence[Logged] = ()
    finished_hand: FinishedHand | None = None

    @property
    def table(self) -> Table:
        """As the commit leaves it, or as it was when it was deleted."""
        table = self.after or self.before
        assert table
        return table
