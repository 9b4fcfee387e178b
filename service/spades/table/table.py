"""Everything that is stored of a game but its history. Times are milliseconds since 1970."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.ending import ABORTED, Outcome
from spades.rules.events import Event
from spades.rules.frozen import Frozen, put
from spades.rules.game import Game, Turn
from spades.rules.hand import Trick
from spades.rules.moves import Action
from spades.rules.opening import Opening
from spades.rules.options import Rules
from spades.rules.sheet import FinishedHand
from spades.rules.variant import Variant, variant_of
from spades.table.events import Logged
from spades.table.jobs.queues import shared_with
from spades.table.seat import Departure, Seat, named

DEFAULT_GRACE_SECONDS = 300
# The result lists everyone who has played, so there must be an end to them. A person can always go.
MAX_DEPARTURES = 100
# Once a log is this long, its game takes only the changes that it needs to reach its end.
MAX_EVENTS = 100_000
GAME_ID_PATTERN = "[0-9a-hjkmnp-tv-z]{20}"

JoinPolicy = Literal["anyone", "key_only"]
Visibility = Literal["private", "public"]
Status = Literal["waiting", "bidding", "passing", "playing", "finished"]
_STATUS_AWAITING: dict[str, Status] = {
    "blind_nil": "bidding",
    "blind_bid": "bidding",
    "bid": "bidding",
    "pass": "passing",
    "play": "playing",
}


class Setup(Frozen, omit_defaults=True):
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
    grace_seconds: int | None = None
    cover_after_seconds: int | None = None
    late_join: bool = False
    auto_start: bool = True
    join: JoinPolicy = "anyone"
    rematch: bool = True
    signals: bool = True
    undo: bool = False
    bank_seconds: int | None = None
    game_seconds: int | None = None
    # Quick match: of the bots that fill the table.
    bot_strength: int | None = None

    @property
    def pause_seconds(self) -> int:
        if self.grace_seconds is None:
            return max(DEFAULT_GRACE_SECONDS, self.turn_seconds or 0)
        return self.grace_seconds


class Extension(Frozen):
    """A turn's deadline, as it was moved at a time to make up for an outage."""

    at: int
    deadline: int


class Checkpoint(Frozen, array_like=True):
    """Where an undo goes back to. The rest of that position is found by playing the hand again."""

    version: int
    action: Action
    cards_played: int
    last_trick: Trick | None
    bot_moves: tuple[int, ...]


class Table(Frozen, omit_defaults=True):
    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    seed: str
    created_at: int
    invite_code: str | None = None
    # The preset deals that are still to come, of which only the next is stored here; and how many there were.
    deals: tuple[Deal, ...] = ()
    preset_deals: int = 0
    # The quick-match pool that opened this table, and the callers' own label for it.
    pool: str | None = None
    pool_label: str | None = None
    rematch_of: str | None = None
    rematch_id: str | None = None
    game: Game | None = None
    departures: tuple[Departure, ...] = ()
    version: int = 0
    turn_started_at: int = 0
    finished_at: int | None = None
    expires_at: int | None = None
    # The time of the newest event, and the version of the newest move or deal.
    updated_at: int = 0
    played_version: int = 0
    extension: Extension | None = None
    paused_until: int | None = None
    # A pause has run out, and nobody has come back since.
    abandoned: bool = False
    # In the lobby: whether the creator has left their seat, or gone away from it.
    creator_left: bool = False
    # The marks of those who were removed.
    barred: tuple[str, ...] = ()
    # In the lobby, or with `late_join`: the version at which each seat last changed hands.
    seat_versions: tuple[int, ...] = ()
    # With `game_seconds`, from the deal on.
    ends_at: int | None = None
    opening: Opening | None = None
    # With `undo`: one for each bid and card of the player's in this hand; and how many were taken back.
    checkpoints: tuple[Checkpoint, ...] = ()
    undos: int = 0
    # Whose share of the workers it uses: see jobs/queues.py. It never holds an address in the clear.
    owner: str | None = None
    # Whether it is among the counts of games by status, as every commit leaves it.
    is_counted: bool = True
    # The fingerprints of those with no key who left after the deal.
    left_by: tuple[str, ...] = ()
    # These two tokens derive from them. A game from before 1.3 has empty ones.
    host_nonce: str = ""
    spectator_nonce: str = ""

    @property
    def variant(self) -> Variant:
        return variant_of(self.setup.rules)

    @property
    def status(self) -> Status:
        if self.game is None:
            return "finished" if self.finished_at else "waiting"
        turn = self.game.turn
        return _STATUS_AWAITING[turn.action] if turn else "finished"

    @property
    def outcome(self) -> Outcome | None:
        if self.game is None:
            return ABORTED if self.finished_at else None
        return self.game.outcome

    @property
    def turn(self) -> Turn | None:
        return self.game.turn if self.game else None

    @property
    def hands_finished(self) -> int:
        return self.game.last_hand.number if self.game and self.game.last_hand else 0

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def players(self) -> list[Seat]:
        """Every seat's occupant, and those who left."""
        return [*self.seats, *(departure.player for departure in self.departures)]

    def is_out(self, seat: int) -> bool:
        """Whether this seat's team has resigned, so that the game goes on without it, if at all."""
        return self.game is not None and self.variant.team_of(seat) in self.game.resigned

    def seat_with(self, nonce: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.nonce == nonce:
                return number
        return None

    def seat_of_person(self, external_id: str | None) -> int | None:
        seats = (
            n for n, seat in enumerate(self.seats) if seat.kind == "human" and seat.external_id == external_id
        )
        return next(seats, None) if external_id else None

    def joined_by(self, guest: str) -> "Table":
        """An API key answers for its games, whoever joins them."""
        if self.owner is None or self.setup.key_name:
            return self
        return replace(self, owner=shared_with(self.owner, guest))

    def without_marks(self) -> "Table":
        """They derive from people's ids and addresses, so they are kept only while anyone can walk in."""
        return replace(self, seats=tuple(seat.without_marks() for seat in self.seats), barred=(), left_by=())

    def with_new_clock(self, now: int) -> "Table":
        return replace(self, turn_started_at=now, extension=None)

    def with_player(self, number: int, player: Seat) -> "Table":
        others = [
            *put(self.seats, number, Seat("open")),
            *(seat.replaced for seat in self.seats if seat.replaced and seat.replaced is not player),
            *(each.player for each in self.departures if each.player.kind == "human"),
        ]
        return self.with_seat(number, named(player, number, others))

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=put(self.seats, number, seat))


class Change(NamedTuple):
    """What a decision gives: the new table, what happened, and the hand that it finished, if any."""

    table: Table
    events: tuple[Event, ...] = ()
    finished_hand: FinishedHand | None = None

    def preceded_by(self, *earlier: Event) -> "Change":
        return Change(self.table, earlier + self.events, self.finished_hand)

    def then(self, decide: Callable[[Table, int], "Change"], now: int) -> "Change":
        return self.followed_by(decide(self.table, now))

    def followed_by(self, later: "Change") -> "Change":
        return Change(later.table, self.events + later.events, self.finished_hand or later.finished_hand)


class Commit(NamedTuple):
    """A change as it is stored. `before` is None for a new game, and `after` for a deletion."""

    id: bytes
    at: int
    before: Table | None
    after: Table | None
    events: Sequence[Logged] = ()
    finished_hand: FinishedHand | None = None
    # Preset deals to be kept apart, so that they are not written again with every move.
    later_deals: tuple[Deal, ...] = ()

    @property
    def table(self) -> Table:
        """As the commit leaves it, or as it was when it was deleted."""
        table = self.after or self.before
        assert table
        return table


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    """A table as one commit left it."""

    commit_id: bytes
    table: Table
