"""Finding a seat by invite code, or at a public table."""

from typing import NamedTuple

from msgspec.structs import replace

from spades.store import ids
from spades.table import access
from spades.table.lobby import newcomers
from spades.table.lobby.fingerprints import Address, with_fingerprints
from spades.table.refusals import NotFound, Unauthorized
from spades.table.seat import Person
from spades.table.table import Change, Snapshot, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables


class Join(NamedTuple):
    """By `invite_code` if there is one, and otherwise at the public table `game_id`."""

    player: Person
    invite_code: str | None = None
    game_id: str | None = None
    seat: int | None = None
    # None from a client that doesn't say.
    supports: tuple[str, ...] | None = None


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


def join(tables: Tables, call: Call, owner: str, join: Join, address: Address | None) -> Seated:
    player, invite_code, game_id, seat, supports = join
    access.may_identify(call.caller, player.external_id)
    refusal = NotFound("game" if invite_code is None else "invite")
    if code := invite_code and ids.parse_invite_code(invite_code):
        game_id = tables.store.games.invited_to(code)
    if answer := tables.idempotency.replay_anywhere(call, game_id):
        return seated(answer)
    if game_id is None:
        raise refusal

    def decide(table: Table, now: int) -> Change:
        is_public = table.setup.visibility == "public" and not table.rematch_of
        is_invited = code == table.invite_code if code else is_public
        if not is_invited or call.caller.key_name not in (None, table.setup.key_name):
            raise refusal
        access.may_join(table, call.caller)
        newcomers.refuse_if_unsupported(table, supports)
        newcomer = with_fingerprints(table, replace(player, nonce=new_nonce()), address)
        return newcomers.join(
            table.joined_by(owner), newcomer, seat, now, by_code=bool(code), by_key=address is None
        )

    return seated(tables.change(game_id, decide, call))
