"""Reading a game, for a caller who may."""

from collections.abc import Iterable

from spades.rules.sheet import FinishedHand
from spades.store.games import Games
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks.timers import has_expired
from spades.table.events import Logged
from spades.table.refusals import NotFound
from spades.table.table import Snapshot, Table


class Lookup:
    def __init__(self, games: Games) -> None:
        self._games = games

    def now(self, game_id: str) -> int:
        """The time on the clock that this game's deadlines go by."""
        return self._games.now(game_id)

    def snapshot(self, game_id: str, caller: Caller) -> Snapshot:
        return self.readable(self._games.load(game_id).snapshot, caller)

    def table(self, game_id: str) -> Table:
        """For a use case that has checked the caller in another way."""
        snapshot = self._games.load(game_id).snapshot
        if snapshot is None or has_expired(snapshot.table, self.now(game_id)):
            raise NotFound("game")
        return snapshot.table

    def events(self, game_id: str, caller: Caller, after: int, limit: int) -> tuple[Table, list[Logged]]:
        """The table as it is now, and up to `limit` events after version `after`."""
        snapshot, _, events = self._games.load(game_id, after=after, limit=limit)
        return self.readable(snapshot, caller).table, events

    def finished_hands(self, game_id: str, caller: Caller) -> tuple[Table, Iterable[FinishedHand]]:
        table = self.snapshot(game_id, caller).table
        count = table.hands_finished
        return table, self._games.hands(game_id, 1, count) if count else []

    def finished_hand(self, game_id: str, caller: Caller, number: int) -> tuple[Table, FinishedHand]:
        table = self.snapshot(game_id, caller).table
        access.may_see_deals(table, caller)
        if 1 <= number <= table.hands_finished and (
            hand := next(self._games.hands(game_id, number, number), None)
        ):
            return table, hand
        raise NotFound("hand")

    def readable(self, snapshot: Snapshot | None, caller: Caller) -> Snapshot:
        if snapshot is None or has_expired(snapshot.table, self.now(snapshot.table.id)):
            raise access.missing(caller)
        access.may_read(snapshot.table, caller)
        return snapshot
