"""Brief updates: bids, cards and tricks, with only what a client can't work out from them."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from spades.api.render import encode, event_json
from spades.api.sockets.messages import SeatBank, SocketMoves
from spades.live.subscription import Update
from spades.rules.events import BidMade, CardPlayed, TrickWon
from spades.table.access import Caller
from spades.table.events import Logged
from spades.table.responses.models import OwnModel, ResponseModel, SeatModel, TableModel, TeamModel
from spades.table.responses.view import Audience, audience_of, own_view_for_player, table_view
from spades.table.table import Snapshot

_ALWAYS_SENT = ("turn", "action", "turn_deadline", "pass_count")
_SENT_IF_CHANGED = ("status", "expires_at", "spades_played", "spades_broken")
_FROM_EVENTS = ("version", "updated_at", "trick", "last_trick", "played_cards", "seats", "teams")


def _all_but(model: type[ResponseModel], *names: str) -> "attrgetter[Any]":
    return attrgetter(*(name for name in model.__struct_fields__ if name not in names))


# A change to any other field makes the update whole, so a field that is added later can't go stale.
_REST_OF_TABLE = _all_but(TableModel, *_ALWAYS_SENT, *_SENT_IF_CHANGED, *_FROM_EVENTS)
_REST_OF_SEAT = _all_but(SeatModel, "bid", "tricks", "cards_left", "bank_ms")
_REST_OF_TEAM = _all_but(TeamModel, "bid", "tricks", "tricks_needed")
_REST_OF_OWN = _all_but(OwnModel, "hand", "legal_bids", "legal_cards", "can_claim", "can_undo")


class _Shown:
    """A table as it was sent. Its sockets share one, and so share the work of comparing it with the next."""

    def __init__(self, snapshot: Snapshot, audience: Audience) -> None:
        self.table = table = table_view(snapshot.table, audience)
        self.rest = _REST_OF_TABLE(table), *map(_REST_OF_SEAT, table.seats), *map(_REST_OF_TEAM, table.teams)


_shown = lru_cache(maxsize=256)(_Shown)


class BriefUpdates:
    """Those of one socket. It must be given each of the socket's updates, in order."""

    def __init__(self) -> None:
        self._shown: _Shown | None = None
        self._own: OwnModel | None = None

    def message(self, update: Update, caller: Caller) -> bytes | None:
        """None if this update has to be whole."""
        snapshot, events, seat, cursor, now = update
        before, own_before = self._shown, self._own
        self._shown = after = _shown(snapshot, audience_of(snapshot.table, caller.role, seat))
        self._own = own = None if seat is None else own_view_for_player(snapshot.table, seat)
        if cursor != after.table.version:  # the view is ahead of the events, whose next page follows
            self._shown = before = None
        if before is None or (moves := _moves_between(before, after, tuple(events))) is None:
            return None
        moves = replace(moves, server_time=now)
        if own and own_before:
            if _REST_OF_OWN(own) != _REST_OF_OWN(own_before):
                return None
            moves.legal_bids, moves.legal_cards = own.legal_bids or None, own.legal_cards or None
            moves.can_claim, moves.can_undo = own.can_claim, own.can_undo
            if own.hand and not own_before.hand:  # turned face up
                moves.hand = own.hand
        return encode(moves)


@lru_cache(maxsize=256)
def _moves_between(shown: _Shown, next_shown: _Shown, log: tuple[Logged, ...]) -> SocketMoves | None:
    before, after = shown.table, next_shown.table
    if not log or shown.rest != next_shown.rest or not _are_moves_between(before, after, log):
        return None
    moves = SocketMoves("moves", list(map(event_json, log)), *attrgetter(*_ALWAYS_SENT)(after))
    for name in _SENT_IF_CHANGED:
        if (value := getattr(after, name)) != getattr(before, name):
            setattr(moves, name, value)
    if (needed := _tricks_needed(after)) != _tricks_needed(before):
        moves.tricks_needed = needed
    moves.banks = [
        SeatBank(seat.seat, seat.bank_ms)
        for seat, earlier in zip(after.seats, before.seats, strict=True)
        if seat.bank_ms is not None and seat.bank_ms != earlier.bank_ms
    ] or None
    return moves


def _are_moves_between(before: TableModel, after: TableModel, log: Sequence[Logged]) -> bool:
    """Versions alone don't prove it: after a failover, one version can stand for two different moves."""
    bids, played = [seat.bid for seat in before.seats], before.played_cards
    for logged in log:
        if isinstance(event := logged.event, CardPlayed):
            played += (event.card,)
        elif isinstance(event, BidMade):
            bids[event.seat] = event.bid
        elif not isinstance(event, TrickWon):
            return False
    return played == after.played_cards and bids == [seat.bid for seat in after.seats]


def _tricks_needed(table: TableModel) -> list[int]:
    return [team.tricks_needed for team in table.teams]
