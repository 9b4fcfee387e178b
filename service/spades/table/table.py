"""Everything that is stored of a game but its history. Times are milliseconds since 1970."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVarTuple

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.ending import Outcome
from spades.rules.events import Event
from spades.rules.frozen import Frozen, put
from spades.rules.game import Game, Turn
from spades.rules.refusals import GameOver, WrongPhase
from spades.rules.sheet import FinishedHand
from spades.rules.start_position import StartPosition
from spades.rules.variant import Variant, variant_of
from spades.table.events import Logged
from spades.table.jobs.queues import shared_with
from spades.table.phases import Finished, InPlay, Lobby, Pause, Phase
from spades.table.seat import Departure, Open, Person, Player, Seat, Ticket, named
from spades.table.setup import Setup

# The result lists everyone who has played, so there must be an end to them. A person can always go.
MAX_DEPARTURES = 100
# Once a log is this long, its game takes only the changes that it needs to reach its end.
MAX_EVENTS = 100_000
GAME_ID_PATTERN = "[0-9a-hjkmnp-tv-z]{20}"

Args = TypeVarTuple("Args")
Status = Literal["waiting", "bidding", "passing", "playing", "finished"]
_STATUS_AWAITING: dict[str, Status] = {
    "blind_nil": "bidding",
    "blind_bid": "bidding",
    "bid": "bidding",
    "pass": "passing",
    "play": "playing",
}


class SeatHistory(Frozen, omit_defaults=True):
    """What a table remembers for as long as it takes newcomers."""

    # The version at which each seat last changed hands.
    versions: tuple[int, ...] = ()
    # The fingerprints of those who were removed, and of those with no API key who left after the deal.
    removed: tuple[str, ...] = ()
    left: tuple[str, ...] = ()


_NO_HISTORY = SeatHistory()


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
    start_position: StartPosition | None = None
    # The quick-match pool that opened this table, or the game that it follows.
    pool: str | None = None
    rematch_of: str | None = None
    # Whose share of the workers it uses: see jobs/queues.py. It never holds an address in the clear.
    owner: str = ""
    # The host's and the spectator's tokens derive from these.
    host_nonce: str = ""
    spectator_nonce: str = ""
    phase: Phase = Lobby()
    departures: tuple[Departure, ...] = ()
    seat_history: SeatHistory = _NO_HISTORY
    # The version and the time of the newest event.
    version: int = 0
    updated_at: int = 0
    expires_at: int | None = None

    @property
    def variant(self) -> Variant:
        return variant_of(self.setup.rules)

    @property
    def status(self) -> Status:
        if isinstance(self.phase, InPlay) and (turn := self.phase.game.turn):
            return _STATUS_AWAITING[turn.action]
        return "waiting" if isinstance(self.phase, Lobby) else "finished"

    @property
    def play(self) -> InPlay:
        """Refuses unless the game is in play."""
        if isinstance(self.phase, InPlay):
            return self.phase
        raise WrongPhase("waiting") if isinstance(self.phase, Lobby) else GameOver

    @property
    def game(self) -> Game | None:
        return self.phase.game

    @property
    def turn(self) -> Turn | None:
        return self.phase.game.turn if isinstance(self.phase, InPlay) else None

    @property
    def pause(self) -> Pause | None:
        return self.phase.pause if isinstance(self.phase, InPlay) else None

    @property
    def finished(self) -> Finished | None:
        return self.phase if isinstance(self.phase, Finished) else None

    @property
    def outcome(self) -> Outcome | None:
        return self.phase.outcome if isinstance(self.phase, Finished) else None

    @property
    def hands_finished(self) -> int:
        return self.game.last_hand.number if self.game and self.game.last_hand else 0

    @property
    def open_seats(self) -> dict[int, Open]:
        return {number: seat for number, seat in enumerate(self.seats) if isinstance(seat, Open)}

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in self.open_seats.items() if seat.is_free]

    @property
    def people(self) -> dict[int, Person]:
        return {number: seat for number, seat in enumerate(self.seats) if isinstance(seat, Person)}

    @property
    def tickets(self) -> list[Ticket]:
        return [person.ticket for person in self.people.values() if person.ticket]

    @property
    def everyone(self) -> list[Seat]:
        """Every seat's occupant, and those who left."""
        return [*self.seats, *[departure.player for departure in self.departures]]

    def person(self, seat: int) -> Person:
        person = self.seats[seat]
        assert isinstance(person, Person)
        return person

    def holder(self, seat: int) -> Player:
        """Whoever has this seat's cards: for a latecomer who is still watching, the bot before them."""
        player = self.seats[seat]
        assert not isinstance(player, Open)
        if isinstance(player, Person) and player.replaced and player.plays_from_hand:
            return player.replaced
        return player

    def is_turn_of(self, seat: int) -> bool:
        return self.turn is not None and self.turn.seat == seat

    def is_watching(self, seat: int) -> bool:
        """Whether the seat has a latecomer who is yet to be dealt in."""
        latecomer = self.seats[seat].latecomer
        return latecomer is not None and latecomer.plays_from_hand is not None

    def plays_manually(self, seat: int) -> bool:
        person = self.seats[seat]
        return isinstance(person, Person) and not person.autopilot and not person.plays_from_hand

    def is_asked_to_move(self, seat: int) -> bool:
        """Whether this seat's moves are awaited from outside: from a person, or from a caller's own bot."""
        return self.plays_manually(seat) or self.seats[seat].external

    def is_out(self, seat: int) -> bool:
        """Whether this seat's team has resigned, so that the game goes on without it, if at all."""
        game = self.game
        return game is not None and bool(game.resignations) and self.variant.team_of(seat) in game.resigned

    def seat_with(self, nonce: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.nonce == nonce:
                return number
        return None

    def seat_of_person(self, external_id: str | None) -> int | None:
        seats = (number for number, person in self.people.items() if person.external_id == external_id)
        return next(seats, None) if external_id else None

    def joined_by(self, guest: str) -> "Table":
        """An API key answers for its games, whoever joins them."""
        return self if self.setup.key_name else replace(self, owner=shared_with(self.owner, guest))

    def closed_to_newcomers(self) -> "Table":
        """Fingerprints derive from people's ids and addresses, so they are kept no longer than needed."""
        seats = tuple(
            seat.without_fingerprints() if isinstance(seat, Person) else seat for seat in self.seats
        )
        return replace(self, seats=seats, seat_history=_NO_HISTORY)

    def with_setup(self, **changes: Any) -> "Table":
        return replace(self, setup=replace(self.setup, **changes))

    def with_play(self, **changes: Any) -> "Table":
        return replace(self, phase=replace(self.play, **changes))

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=put(self.seats, number, seat))

    def with_person(self, number: int, **changes: Any) -> "Table":
        return self.with_seat(number, replace(self.person(number), **changes))

    def with_player(self, number: int, player: Player) -> "Table":
        """Seats a newcomer, with a name that nobody here has or had."""
        others = [
            *put(self.seats, number, Open()),
            *(person.replaced for person in self.people.values() if person.replaced),
            *(gone.player for gone in self.departures if isinstance(gone.player, Person)),
        ]
        if self.setup.preset_seed:  # All the tables with this seed must get the same deals.
            player = replace(player, entropy=None)
        return self.with_seat(number, named(player, number, others))


class Change(NamedTuple):
    """What a decision gives: the new table, what happened, and the hand that it finished, if any."""

    table: Table
    events: tuple[Event, ...] = ()
    finished_hand: FinishedHand | None = None

    def preceded_by(self, *earlier: Event) -> "Change":
        return Change(self.table, earlier + self.events, self.finished_hand)

    def then(self, decide: Callable[[Table, *Args], "Change"], *args: *Args) -> "Change":
        """With a further decision on the table that this one leaves."""
        later = decide(self.table, *args)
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


class Snapshot(Frozen, eq=False):
    """A table as one commit left it. It is hashed by identity, which makes it a cheap key for a cache."""

    commit_id: bytes
    table: Table
    # The format that it is stored in, if that is an earlier release's.
    earlier_format: int | None = None
    # Its JSON by audience, which api/render.py makes once for all who ask.
    rendered: dict[str, bytes] = {}  # noqa: RUF012 (msgspec copies it)
