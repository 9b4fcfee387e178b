"""Creating a game, and arranging its lobby."""

import secrets

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.opening import Opening
from spades.store import ids
from spades.table import access
from spades.table.lobby import arranging, occupants
from spades.table.lobby.fingerprints import Address, marked
from spades.table.seat import Seat, Skill
from spades.table.table import Change, Setup, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Decide, Tables


def new_table(game_id: str, setup: Setup, seats: tuple[Seat, ...], now: int) -> Table:
    """With its secrets drawn."""
    seed = secrets.token_hex(32)
    return Table(game_id, setup, seats, seed, now, host_nonce=new_nonce(), spectator_nonce=new_nonce())


class Hosting:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def create(
        self,
        call: Call,
        owner: str,
        address: Address | None,
        setup: Setup,
        seats: tuple[Seat, ...],
        deals: tuple[Deal, ...],
        opening: Opening | None = None,
        has_join_policy: bool = False,
    ) -> Answer:
        access.may_identify(call.caller, *(seat.external_id for seat in seats))
        # Repeats must meet the first one's receipt, and so land in its partition.
        game_id = ids.new_game_id(call.key.partition if call.key else None)
        setup = replace(setup, key_name=call.caller.key_name)
        if setup.key_name and not setup.assistance and not has_join_policy:
            setup = replace(setup, join="key_only")  # or a ranked player could use the code for a second seat

        def open_table(now: int) -> Change:
            table = new_table(game_id, setup, seats, now)
            for number, seat in enumerate(seats):
                if seat.kind == "human":
                    issued = replace(seat, nonce=new_nonce(), issued_to_creator=True)
                    table = table.with_seat(number, marked(table, issued, address))
            code = ids.new_invite_code(game_id)
            return arranging.open_table(
                replace(table, invite_code=code, deals=deals, opening=opening, owner=owner), now
            )

        return self._tables.change(game_id, lambda table, _: Change(table), call, or_open=open_table)

    def swap(self, game_id: str, call: Call, one: int, other: int) -> Answer:
        return self._as_host(game_id, call, lambda table, _: arranging.swap(table, one, other))

    def remove(self, game_id: str, call: Call, seat: int, version: int | None = None) -> Answer:
        def decide(table: Table, now: int) -> Change:
            code = ids.new_invite_code(game_id)
            if seat < len(table.seats) and access.can_be_turned_away(table, seat):
                access.may_turn_away(table, call.caller)
                return occupants.turn_away(table, seat, code, now, version)
            access.may_host(table, call.caller)
            access.has_seat(table, seat)
            return arranging.remove(table, seat, code, version)

        return self._tables.change(game_id, decide, call)

    def replace_spectator_token(self, game_id: str, call: Call) -> Answer:
        return self._as_host(
            game_id, call, lambda table, _: Change(replace(table, spectator_nonce=new_nonce()))
        )

    def start(self, game_id: str, call: Call, skill: Skill | None) -> Answer:
        def decide(table: Table, now: int) -> Change:
            access.may_start(table, call.caller)
            return arranging.start(table, now, skill)

        return self._tables.change(game_id, decide, call)

    def _as_host(self, game_id: str, call: Call, arrange: Decide) -> Answer:
        def decide(table: Table, now: int) -> Change:
            access.may_host(table, call.caller)
            return arrange(table, now)

        return self._tables.change(game_id, decide, call)
