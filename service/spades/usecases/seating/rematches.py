"""Asking for a rematch, which changes two games: the new one, and then the one that it follows."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from spades.store import ids
from spades.table import access
from spades.table.access import Caller
from spades.table.lobby import occupants, rematch
from spades.table.lobby.fingerprints import Address, with_fingerprints
from spades.table.refusals import NotFound
from spades.table.seat import Person
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Call
from spades.usecases.changes.tables import Tables
from spades.usecases.games import lookup
from spades.usecases.seating.creating import new_table
from spades.usecases.seating.joining import Seated, seated


def table(tables: Tables, game_id: str, caller: Caller) -> Table:
    """The rematch as it is now, for a player or a spectator of the earlier game."""
    earlier = lookup.snapshot(tables, game_id, caller).table
    if caller.role != "spectator":
        access.seat_of(earlier, caller)
    if not (earlier.finished and earlier.finished.rematch_id):
        raise NotFound("rematch")
    return lookup.table(tables, earlier.finished.rematch_id)


def ask(
    tables: Tables,
    game_id: str,
    call: Call,
    entropy: str | None,
    address: Address | None,
    charge_rate_limit: Callable[[], None],
) -> Seated:
    """`charge_rate_limit` is called before the new game is opened, and may refuse that."""
    earlier = lookup.snapshot(tables, game_id, call.caller).table
    earlier_seat = access.seat_of(earlier, call.caller)
    access.may_ask_for_rematch(earlier, earlier_seat)
    rematch.refuse_unless_possible(earlier)
    if not (was_opened := earlier.finished and earlier.finished.rematch_id):
        charge_rate_limit()
    was, rematch_id = earlier.person(earlier_seat), ids.rematch_id(game_id)
    player = Person(was.name, was.external_id, new_nonce(), entropy, issued_to_creator=was.issued_to_creator)

    def open_table(now: int) -> Change:
        if was_opened:  # and has been deleted
            raise NotFound("game")
        new = new_table(rematch_id, earlier.setup, (), now)
        return rematch.open_rematch(earlier, replace(new, invite_code=ids.new_invite_code(rematch_id)), now)

    def come_back(table: Table, now: int) -> Change:
        return rematch.come_back(table, earlier_seat, with_fingerprints(table, player, address), now)

    answer = tables.change(rematch_id, come_back, call, open_table)
    with suppress(NotFound):  # the rematch stands, even if the earlier game has just been deleted
        announced = tables.change(game_id, lambda table, _: rematch.announce(table, rematch_id))
        # An erasure that came while the name was being copied could not have found the copy.
        if (person := was.external_id) and not announced.snapshot.table.seats[earlier_seat].external_id:
            erased = tables.change(rematch_id, lambda table, _: occupants.erase(table, person))
            answer = answer._replace(snapshot=erased.snapshot)
    if answer.grants:
        return seated(answer)
    # Already back: the same seat and token again.
    table = answer.snapshot.table
    return seated(answer, table.seats[rematch.seat_kept_for(table, earlier_seat)].nonce)
