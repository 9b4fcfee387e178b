"""Creating a game."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.start_position import StartPosition
from spades.store import ids
from spades.table import access
from spades.table.lobby import arranging
from spades.table.lobby.fingerprints import Address, with_fingerprints
from spades.table.seat import Person, Seat
from spades.table.setup import Setup
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables


class NewGame(NamedTuple):
    setup: Setup
    seats: tuple[Seat, ...]
    deals: tuple[Deal, ...]
    start_position: StartPosition | None
    # Whether `join` was sent, since its default depends on the caller.
    has_join_policy: bool
    seed: str | None


def new_table(game_id: str, setup: Setup, seats: tuple[Seat, ...], now: int) -> Table:
    """With its secrets drawn."""
    seed = secrets.token_hex(32)
    return Table(game_id, setup, seats, seed, now, host_nonce=new_nonce(), spectator_nonce=new_nonce())


def create(tables: Tables, call: Call, owner: str, address: Address | None, new: NewGame) -> Answer:
    access.may_identify(call.caller, *(seat.external_id for seat in new.seats))
    access.may_hold_events(call.caller, new.setup)
    # Repeats must meet the first one's idempotency record, and so land in its partition.
    game_id = ids.new_game_id(call.key.partition if call.key else None)
    setup = replace(new.setup, key_name=call.caller.key_name)
    if setup.key_name and not setup.assistance and not new.has_join_policy:
        setup = replace(setup, join="key_only")  # or a ranked player could use the code for a second seat

    def open_table(now: int) -> Change:
        table, code = new_table(game_id, setup, new.seats, now), ids.new_invite_code(game_id)
        table = replace(
            table,
            seed=new.seed or table.seed,
            invite_code=code,
            deals=new.deals,
            start_position=new.start_position,
            owner=owner,
        )
        for number, seat in enumerate(table.seats):
            if isinstance(seat, Person):
                seat = with_fingerprints(table, seat, address)
            if isinstance(seat, Person) or seat.external:
                table = table.with_seat(number, replace(seat, nonce=new_nonce(), issued_to_creator=True))
        return arranging.open_table(table, now)

    return tables.change(game_id, lambda table, _: Change(table), call, or_open=open_table)
