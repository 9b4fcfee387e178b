"""Finding a seat: by invite code, at a public table, or by quick match."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from spades.failures import Damaged
from spades.rules.variant import variant_of
from spades.store import ids
from spades.store.formats.pools import pool_name
from spades.store.games import Games
from spades.store.shared_values import SharedValues
from spades.table import access
from spades.table.lobby import arranging, newcomers
from spades.table.refusals import NotFound, Overloaded, TableFull, Unauthorized
from spades.table.seat import Seat
from spades.table.table import Change, Setup, Snapshot, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.idempotency import Idempotency
from spades.usecases.changes.tables import Open, Tables
from spades.usecases.games.deleting import tombstone_of
from spades.usecases.seating.hosting import new_seed

QUICK_MATCH_TURN_SECONDS = 60
# In a rush, this many tables may fill under a request before it is told to try again.
_QUICK_MATCH_TABLES = 200


class Join(NamedTuple):
    """By `invite_code` if there is one, and otherwise at the public table `game_id`."""

    player: Seat
    invite_code: str | None = None
    game_id: str | None = None
    seat: int | None = None
    # None from a client that doesn't say.
    supports: tuple[str, ...] | None = None


class QuickMatch(NamedTuple):
    player: Seat
    setup: Setup
    bots_after_seconds: int | None
    # The caller's own name for a pool, such as a skill band.
    label: str | None


class Seated(NamedTuple):
    snapshot: Snapshot
    seat: int
    nonce: str
    replayed: bool


def seated(answer: Answer, nonce: str | None = None) -> Seated:
    """Whoever has this nonce; by default, whoever the change seated."""
    nonce = nonce or (answer.grants[0].nonce if answer.grants else "")
    seat = answer.snapshot.table.seat_with(nonce)
    if seat is None:  # A repeat must not show the table to someone who has since lost the seat.
        raise Unauthorized("ended")
    return Seated(answer.snapshot, seat, nonce, answer.replayed)


class Joining:
    def __init__(self, tables: Tables, games: Games, idempotency: Idempotency, shared: SharedValues) -> None:
        self._tables, self._games, self._idempotency = tables, games, idempotency
        self._table_of_pool = self._tombstones = shared

    def join(self, call: Call, owner: str, join: Join, address: str) -> Seated:
        player, invite_code, game_id, seat, supports = join
        access.may_identify(call.caller, player)
        refusal = NotFound("game" if invite_code is None else "invite")
        code = None if invite_code is None else ids.parse_invite_code(invite_code)
        tried = self._idempotency.game_tried(call)
        if tried and self._idempotency.has_changed(call, tried):
            game_id = tried
        elif code:
            game_id = self._games.invited_to(code)
        if game_id is None:
            raise refusal
        if game_id != tried:
            game_id = self._idempotency.try_game(call, game_id, instead_of=tried)

        def decide(table: Table, now: int) -> Change:
            is_public = table.setup.visibility == "public" and not table.rematch_of
            is_invited = is_public if invite_code is None else code is not None and code == table.invite_code
            if not is_invited or call.caller.key_name not in (None, table.setup.key_name):
                raise refusal
            access.may_join(table, call.caller)
            newcomers.refuse_if_unsupported(table, supports)
            enter = newcomers.walk_in if invite_code is None else newcomers.join
            # An API key's address says nothing of its player.
            known_from = None if call.caller.key_name else address
            return enter(table.joined_by(owner), replace(player, nonce=new_nonce()), seat, now, known_from)

        return seated(self._tables.change(game_id, decide, call))

    def quick_match(self, call: Call, owner: str, wish: QuickMatch, pay: Callable[[], None]) -> Seated:
        """A pool fills one table at a time, whose id is agreed on even before anyone opens it.

        `pay` is called before a table is opened, and may refuse that.
        """
        player, setup, bots_after_seconds, label = wish
        access.may_identify(call.caller, player)
        setup, pool = (
            replace(setup, key_name=call.caller.key_name),
            pool_name(setup, call.caller.key_name, label, bots_after_seconds is not None),
        )

        def open_table(now: int) -> Change:
            if self._table_of_pool.get(pool) != game_id or self._tombstones.get(tombstone_of(game_id)):
                raise TableFull  # it was there, and has been deleted
            pay()
            seats = (Seat("open"),) * variant_of(setup.rules).size
            return arranging.open_table(
                Table(game_id, setup, seats, new_seed(), now, pool=pool, owner=owner), now
            )

        def decide(table: Table, now: int) -> Change:
            if table.pool != pool:
                raise TableFull
            bots_at = None if bots_after_seconds is None else now + 1000 * bots_after_seconds
            return newcomers.match(
                table.joined_by(owner), replace(player, nonce=new_nonce(), bots_at=bots_at), now
            )

        def take_seat(or_open: Open | None) -> Seated:
            answer = self._tables.change(game_id, decide, call, or_open)
            table = answer.snapshot.table
            had = None if answer.grants else table.seat_of_person(player.external_id)
            return seated(answer, None if had is None else table.seats[had].nonce)

        closed = None
        for _ in range(_QUICK_MATCH_TABLES):
            game_id = self._table_of_pool.compare_and_set(pool, closed, ids.new_game_id())
            # A key leaves a table only once that can never seat anyone, so no repeat is seated twice.
            game_id = self._idempotency.try_game(call, game_id, instead_of=closed)
            try:
                return take_seat(open_table)
            except (TableFull, NotFound):
                if self._idempotency.has_changed(call, game_id):
                    return take_seat(None)
                closed = game_id
            except Damaged:
                closed = game_id
        raise Overloaded("contended")
