"""Finding a seat: by invite code, at a public table, by quick match, or in a rematch.

A receipt is committed with the game that was joined. Where a request doesn't name that game for good,
its key is first pinned to it, so that a repeat looks in the same place.
"""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from spades.rules.options import Rules
from spades.store import ids
from spades.store.games import Snapshot
from spades.table import access, lobby, occupants, rematch
from spades.table.access import Caller
from spades.table.refusals import NotFound, TableFull, Unauthorized
from spades.table.seat import Seat
from spades.table.table import Change, Setup, Table
from spades.usecases.credentials import new_nonce
from spades.usecases.hosting import new_seed
from spades.usecases.refusals import Overloaded
from spades.usecases.tables import Answer, Asker, Tables

QUICK_MATCH_TURN_SECONDS = 60
# In a rush, this many tables may fill under a request before it is told to try again.
_QUICK_MATCH_TABLES = 200


class Seated(NamedTuple):
    snapshot: Snapshot
    seat: int
    nonce: str
    replayed: bool


def join(
    tables: Tables, asker: Asker, player: Seat, seat: int | None, invite_code: str | None, game_id: str | None
) -> Seated:
    """By `invite_code` if there is one, and otherwise at the public table `game_id`."""
    refusal = NotFound("game" if invite_code is None else "invite")
    code = None if invite_code is None else ids.parse_invite_code(invite_code)
    pinned = tables.store.pointers.get(asker.retry.id) if asker.retry else None
    if pinned and _has_receipt(tables, pinned, asker):
        game_id = pinned
    elif code:
        game_id = tables.store.games.invited_to(code)
    if game_id is None:
        raise refusal
    if asker.retry and game_id != pinned:
        game_id = tables.store.pointers.swap(asker.retry.id, pinned, game_id)

    def decide(table: Table, now: int) -> Change:
        is_public = table.setup.visibility == "public" and not table.rematch_of
        is_invited = is_public if invite_code is None else code is not None and code == table.invite_code
        if not is_invited or asker.caller.key_name not in (None, table.setup.key_name):
            raise refusal
        return lobby.join(table, replace(player, nonce=new_nonce()), seat, now)

    return _seated(tables.change(game_id, asker, decide))


def quick_match(
    tables: Tables, asker: Asker, player: Seat, rules: Rules, bots_after_seconds: int | None
) -> Seated:
    """A pool fills one table at a time. Its pointer names that table, even before anyone opens it."""
    pointers = tables.store.pointers
    setup = Setup(rules, turn_seconds=QUICK_MATCH_TURN_SECONDS, key_name=asker.caller.key_name)
    pool = ids.digest("pool", rules, setup.key_name)

    def open_table(now: int) -> Change:
        if pointers.get(pool) != game_id:  # it was there, and has been deleted
            raise TableFull
        return lobby.open_table(Table(game_id, setup, (Seat(),) * 4, new_seed(), now, pool=pool), now)

    def decide(table: Table, now: int) -> Change:
        if table.pool != pool:
            raise TableFull
        bots_at = None if bots_after_seconds is None else now + 1000 * bots_after_seconds
        return lobby.join(table, replace(player, nonce=new_nonce(), bots_at=bots_at), None, now)

    closed = None
    for _ in range(_QUICK_MATCH_TABLES):
        game_id = pointers.swap(pool, closed, ids.new_game_id())
        if asker.retry:
            # The pin leaves a table only once that table can never seat anyone, so no repeat is seated twice.
            game_id = pointers.swap(asker.retry.id, closed, game_id)
        try:
            return _seated(tables.change(game_id, asker, decide, or_open=open_table))
        except (TableFull, NotFound):
            if _has_receipt(tables, game_id, asker):
                return _seated(tables.change(game_id, asker, decide))
            closed = game_id
    raise Overloaded("contended")


def ask_rematch(tables: Tables, game_id: str, asker: Asker, entropy: str | None) -> Seated:
    earlier = tables.read(game_id, asker.caller)[0].table
    earlier_seat = access.seat_of(earlier, asker.caller)
    was = earlier.seats[earlier_seat]
    player = Seat("human", was.name, None, was.external_id, entropy, new_nonce(), was.issued_to_creator)
    rematch_id = ids.rematch_id(game_id)

    def open_table(now: int) -> Change:
        if earlier.rematch_id:  # it was there, and has been deleted
            raise NotFound("game")
        return rematch.open_rematch(earlier, rematch_id, new_seed(), now)

    answer = tables.change(
        rematch_id, asker, lambda table, now: rematch.come_back(table, earlier_seat, player, now), open_table
    )
    with suppress(NotFound):  # the rematch stands, even if the earlier game has just been deleted
        announced = tables.change(
            game_id, Asker(Caller()), lambda table, _: rematch.announce(table, rematch_id)
        )
        # An erasure that came while the name was being copied could not have found the copy.
        if (person := was.external_id) and not announced.snapshot.table.seats[earlier_seat].external_id:
            erased = tables.change(
                rematch_id, Asker(Caller()), lambda table, _: occupants.erase(table, person)
            )
            answer = answer._replace(snapshot=erased.snapshot)
    if answer.grants:
        return _seated(answer)
    # Already back: the same seat and token again.
    seat = rematch.seat_kept_for(answer.snapshot.table, earlier_seat)
    return _in_seat(answer, answer.snapshot.table.seats[seat].nonce or "")


def _has_receipt(tables: Tables, game_id: str, asker: Asker) -> bool:
    return asker.retry is not None and tables.store.games.load(game_id, asker.retry.id).receipt is not None


def _seated(answer: Answer) -> Seated:
    return _in_seat(answer, answer.grants[0].nonce)


def _in_seat(answer: Answer, nonce: str) -> Seated:
    seat = answer.snapshot.table.seat_with(nonce)
    if seat is None:  # A repeat must not show the table to someone who has since lost the seat.
        raise Unauthorized("ended")
    return Seated(answer.snapshot, seat, nonce, answer.replayed)
