"""Finding a seat by invite code, or at a public table."""

from typing import NamedTuple

from msgspec.structs import replace

from spades.store import ids
from spades.store.games import Games
from spades.table import access
from spades.table.lobby import newcomers
from spades.table.refusals import NotFound, Unauthorized
from spades.table.seat import Seat
from spades.table.table import Change, Snapshot, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.idempotency import Idempotency
from spades.usecases.changes.tables import Tables


class Join(NamedTuple):
    """By `invite_code` if there is one, and otherwise at the public table `game_id`."""

    player: Seat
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


class Joining:
    def __init__(self, tables: Tables, games: Games, idempotency: Idempotency) -> None:
        self._tables, self._games, self._idempotency = tables, games, idempotency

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
