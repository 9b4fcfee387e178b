"""The way of every change: load, decide, commit; and on a conflict, the same again."""

import random
import time
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from spades.live.feeds import Feeds
from spades.monitoring import tracing
from spades.monitoring.metrics import CONFLICTS, QUICK_MATCH_SECONDS
from spades.rules.refusals import Refusal
from spades.store.batch import Batch
from spades.store.games import ALL_EVENTS
from spades.store.pools import Pointer
from spades.store.store import Store
from spades.table import access
from spades.table.access import Caller
from spades.table.clocks import turn_clock
from spades.table.clocks.retention import Retention
from spades.table.clocks.timers import has_expired
from spades.table.commits import commit_of
from spades.table.jobs.follow_ups import Job
from spades.table.lobby.matching import waits_ended_by
from spades.table.refusals import NotFound, Overloaded
from spades.table.table import Change, Commit, Snapshot, Table
from spades.usecases.changes import lost_time
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.idempotency import Idempotency, grants_between

ATTEMPTS = 40
T = TypeVar("T")

# A decision on the table at a time. It reads and writes nothing, since it may be called more than once.
Decide = Callable[[Table, int], Change]
# Makes the table, at a time, if the game does not exist yet.
Open = Callable[[int], Change]


def back_off(attempt: int) -> None:
    time.sleep(random.uniform(0, min(attempt, ATTEMPTS) / 1000))


def until_committed(try_once: Callable[[], T | None], attempts: int = ATTEMPTS) -> T:
    """`try_once` gives None, or False, on a conflict."""
    for attempt in range(attempts):
        if done := try_once():
            return done
        back_off(attempt)
    raise Overloaded("contended")


class Tables:
    """The stored tables. Every use case is a function that takes this first."""

    def __init__(
        self,
        store: Store,
        retention: Retention,
        jobs_after: Callable[[Commit], list[Job]],
        key_names: Collection[str],
    ) -> None:
        self.store, self.key_names = store, key_names
        self.feeds = Feeds(store.games, store.channels)
        self.idempotency = Idempotency(store)
        self._games, self._retention, self._jobs_after = store.games, retention, jobs_after

    def now(self, game_id: str) -> int:
        """The time on the clock that this game's deadlines go by."""
        return self._games.now(game_id)

    def change(
        self, game_id: str, decide: Decide, call: Call | None = None, or_open: Open | None = None
    ) -> Answer:
        """`call` is None for what the service does by itself."""
        # The commit proves the remembered snapshot current, which saves a read. A refusal proves nothing.
        if recent := self._games.recent(game_id):
            try:
                if answer := self._attempt(game_id, recent, decide, call, or_open):
                    return answer
            except Refusal:
                pass
        return until_committed(lambda: self.try_change(game_id, decide, call, or_open))

    def change_if(
        self, may: Callable[[Table, Caller], object], game_id: str, call: Call, decide: Decide
    ) -> Answer:
        """`may` is one of the checks in table/access.py."""

        def checked(table: Table, now: int) -> Change:
            may(table, call.caller)
            return decide(table, now)

        return self.change(game_id, checked, call)

    def try_change(
        self,
        game_id: str,
        decide: Decide,
        call: Call | None,
        or_open: Open | None = None,
        pointers: Iterable[Pointer] = (),
    ) -> Answer | None:
        """One round of the loop, or None on a conflict. The commit makes the `pointers` name this game."""
        key = call.key if call else None
        snapshot, record, _ = self._games.load(game_id, key)
        if record and call and key:
            return self.idempotency.replay(record, call.caller, key)
        try:
            return self._attempt(game_id, snapshot, decide, call, or_open, pointers)
        except Refusal:
            # A deposed master would refuse the retry of a request that its successor has granted.
            if key:
                self.idempotency.confirm(game_id, key, None)
            raise

    def pack_log(self, game_id: str) -> None:
        """Makes a finished game's log small. Nothing that can be read of the game changes."""

        def try_once() -> bool:
            seen, _, log = self._games.load(game_id, limit=ALL_EVENTS)
            if seen is None or not seen.table.finished:
                return True
            batch = self._empty_batch(seen.table)
            batch.pack_log(log)
            return self._games.commit(seen, batch, seen)

        until_committed(try_once)

    def try_delete(self, seen: Snapshot, index_entries: Collection[str] = ()) -> bool:
        """False on a conflict. `index_entries` are for a game whose own can't be worked out."""
        commit = Commit(self._games.new_commit_id(), self.now(seen.table.id), seen.table, None)
        batch = Batch(commit, self._jobs_after(commit), seen.earlier_format)
        batch.unlist(index_entries)
        return self._commit(seen, batch, None)

    def _attempt(
        self,
        game_id: str,
        seen: Snapshot | None,
        decide: Decide,
        call: Call | None,
        or_open: Open | None,
        pointers: Iterable[Pointer] = (),
    ) -> Answer | None:
        now, before = self.now(game_id), seen.table if seen else None
        if before is None and or_open:
            start = or_open(now)
        elif before is None or has_expired(before, now):
            raise NotFound("game")
        else:
            before = self._with_next_deal(before)
            start = self._with_lost_time_credited(before, now) if call else Change(before)
        with tracing.span("decide"):
            change = start.then(decide, now)

        if seen and change.table is before and not change.events:
            return self._leave_unchanged(seen, call)
        commit = commit_of(change, before, self._games.new_commit_id(), now, self._retention)
        after = commit.table
        answer = Answer(Snapshot(commit.id, after), grants_between(before, after))
        if before and call and before.seats is not after.seats and access.has_ended(after, call.caller):
            answer = answer._replace(ended_seat=before.seat_with(call.caller.name))
        batch = Batch(commit, self._jobs_after(commit), seen.earlier_format if seen else None)
        for pointer in pointers:
            batch.point_here(*pointer)
        self.idempotency.keep_with(batch, answer, call)
        return answer if self._commit(seen, batch, answer.snapshot) else None

    def _with_lost_time_credited(self, table: Table, now: int) -> Change:
        """A worker gives lost time back at the deadline, but a call may stop the clock before then."""
        if not turn_clock.needs_credit_first(table, now):
            return Change(table)
        return turn_clock.credit(table, lost_time.losses(self.store, table, now), now)

    def _with_next_deal(self, table: Table) -> Table:
        """A snapshot holds one preset deal at most, so the next is fetched once a hand."""
        if table.deals or table.finished or not table.game or table.game.hand.number >= table.preset_deals:
            return table
        deal = self._games.preset_deal(table.id, from_the_end=table.preset_deals - table.game.hand.number)
        if deal is None:
            raise Overloaded("contended")
        return replace(table, deals=(deal,))

    def _leave_unchanged(self, seen: Snapshot, call: Call | None) -> Answer | None:
        """Only the idempotency key is stored, or a late repeat might have an effect after all."""
        answer = Answer(seen)
        if call is None or call.key is None:
            return answer if self._games.is_current(seen) else None
        batch = self._empty_batch(seen.table)
        self.idempotency.keep_with(batch, answer, call)
        return answer if self._games.commit(seen, batch, seen) else None

    def _empty_batch(self, table: Table) -> Batch:
        return Batch(Commit(self._games.new_commit_id(), self.now(table.id), table, table), [])

    def _commit(self, seen: Snapshot | None, batch: Batch, after: Snapshot | None) -> bool:
        commit = partial(self._games.commit, seen, batch, after)
        if not (committed := self.feeds.relay(batch.commit, commit, seen, after)):
            CONFLICTS.inc()
        elif batch.commit.table.pool:
            for ms in waits_ended_by(batch.commit):
                QUICK_MATCH_SECONDS.observe(ms / 1000)
        return committed
