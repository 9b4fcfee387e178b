"""The way of every change: load, decide, commit; and on a conflict, the same again."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from spades.monitoring.metrics import CONFLICTS
from spades.rules.refusals import Refusal
from spades.store.batch import Batch
from spades.store.codec import Grant, Receipt
from spades.store.errors import StoreUnavailable
from spades.store.games import Snapshot
from spades.store.store import Store
from spades.table import access, clock, notices
from spades.table.access import Caller
from spades.table.events import Logged, PlayerErased
from spades.table.refusals import NotFound, Unauthorized
from spades.table.table import Change, Table
from spades.usecases.feeds import Feeds
from spades.usecases.refusals import KeyReused, Overloaded

ATTEMPTS = 40

# A pure decision on the table at a time. It may be called more than once.
Decide = Callable[[Table, int], Change]
# Makes the table, at a time, if the game does not exist yet.
Open = Callable[[int], Change]


class Retry(NamedTuple):
    """An idempotency key. `id` stands for the key in its scope, and `fingerprint` for the request."""

    id: str
    fingerprint: str


class Asker(NamedTuple):
    caller: Caller
    retry: Retry | None = None


class Answer(NamedTuple):
    snapshot: Snapshot
    grants: tuple[Grant, ...] = ()
    replayed: bool = False


@dataclass(frozen=True)
class Policy:
    """What the operator chose. A time of 0 keeps for ever."""

    keep_lobby_ms: int
    keep_game_ms: int
    # Whether games made under this API key name, or under none, have a webhook receiver.
    has_receiver: Callable[[str | None], bool]


class Tables:
    def __init__(self, store: Store, policy: Policy) -> None:
        self.store = store
        self.feeds = Feeds(store)
        self._games, self._policy = store.games, policy

    def read(
        self, game_id: str, caller: Caller, after: int = 0, limit: int = 0
    ) -> tuple[Snapshot, list[Logged]]:
        """The game as it is now, and up to `limit` events after version `after`."""
        snapshot, _, events = self._games.load(game_id, after=after, limit=limit)
        return self.readable(snapshot, caller), events

    def readable(self, snapshot: Snapshot | None, caller: Caller) -> Snapshot:
        if snapshot is None or self._has_expired(snapshot):
            raise access.missing(caller)
        access.may_read(snapshot.table, caller)
        return snapshot

    def change(self, game_id: str, asker: Asker, decide: Decide, or_open: Open | None = None) -> Answer:
        # The commit proves the remembered snapshot current, which saves a read. A refusal proves nothing.
        if recent := self._games.recent(game_id):
            try:
                if answer := self._attempt(game_id, recent, asker, decide, or_open):
                    return answer
            except StoreUnavailable:
                raise
            except Refusal:
                pass
        for attempt in range(ATTEMPTS):
            snapshot, receipt, _ = self._games.load(game_id, asker.retry.id if asker.retry else None)
            if receipt and asker.retry:
                return self._replay(snapshot, receipt, asker.caller, asker.retry)
            try:
                if answer := self._attempt(game_id, snapshot, asker, decide, or_open):
                    return answer
            except Refusal as refusal:
                # A deposed master would refuse the retry of a request that its successor has granted.
                if asker.retry and not isinstance(refusal, StoreUnavailable):
                    self._games.confirm(game_id, asker.retry.id, None)
                raise
            time.sleep(random.uniform(0, attempt / 1000))
        raise Overloaded("contended")

    def delete(self, game_id: str, should: Callable[[Snapshot | None], bool]) -> None:
        """Erases the game, if `should` says so of it as it is at that moment."""
        for _ in range(ATTEMPTS):
            snapshot = self._games.load(game_id).snapshot
            if not should(snapshot) or snapshot is None:
                return
            table, now = snapshot.table, self._games.now(game_id)
            if table.pool:
                self.store.pointers.clear(table.pool, game_id)
            batch = self._games.batch(game_id, now)
            batch.erase(table)
            if self._policy.has_receiver(table.setup.key_name):
                batch.notify(notices.notice_of_deletion(table, now))
            if self._commit(snapshot, batch, None, []):
                return
        raise Overloaded("contended")

    def _attempt(
        self, game_id: str, seen: Snapshot | None, asker: Asker, decide: Decide, or_open: Open | None
    ) -> Answer | None:
        now, before = self._games.now(game_id), seen.table if seen else None
        if before is None and or_open:
            opened = or_open(now)
            change = decide(opened.table, now).preceded_by(*opened.events)
        elif before is None or clock.has_expired(before, now):
            raise NotFound("game")
        else:
            change = decide(before, now)

        events = [Logged(n, now, event) for n, event in enumerate(change.events, change.table.version + 1)]
        table, grants = self._stamp(change, now), _grants(before, change.table)
        batch = self._games.batch(game_id, now)
        batch.save(before, table)
        batch.append(events, change.finished_hand)
        if asker.retry:
            ended = access.has_ended(table, asker.caller)
            batch.remember(asker.retry.id, Receipt(asker.retry.fingerprint, game_id, grants, ended))
        if self._policy.has_receiver(table.setup.key_name) and (
            notice := notices.notice_of_change(before, table, now)
        ):
            batch.notify(notice)
        after = Snapshot(batch.commit_id, table)
        return Answer(after, grants) if self._commit(seen, batch, after, events) else None

    def _stamp(self, change: Change, now: int) -> Table:
        """The table with its new version and expiry. An erasure is no sign of life."""
        table = change.table
        version = table.version + len(change.events)
        if not change.events or isinstance(change.events[0], PlayerErased):
            return replace(table, version=version)
        keep = self._policy.keep_game_ms if table.game else self._policy.keep_lobby_ms
        return replace(table, version=version, expires_at=now + keep if keep else None)

    def _commit(
        self, seen: Snapshot | None, batch: Batch, after: Snapshot | None, events: list[Logged]
    ) -> bool:
        try:
            committed = self._games.commit(seen, batch, after)
        except BaseException:
            self.feeds.doubt(batch.game_id)
            raise
        if committed:
            self.feeds.advance(batch.game_id, seen, after, events)
        else:
            CONFLICTS.inc()
        return committed

    def _replay(self, snapshot: Snapshot | None, receipt: Receipt, caller: Caller, retry: Retry) -> Answer:
        if snapshot is None or snapshot.table.id != receipt.game_id:
            snapshot, still_there, _ = self._games.load(receipt.game_id, retry.id)
            if still_there != receipt:  # a failover came between the two reads
                raise StoreUnavailable
        self._games.confirm(receipt.game_id, retry.id, receipt)
        is_same = receipt.fingerprint == retry.fingerprint
        if snapshot and access.has_ended(snapshot.table, caller) and not (is_same and receipt.ended_caller):
            raise Unauthorized("ended")
        if not is_same:
            raise KeyReused
        if snapshot is None or self._has_expired(snapshot):
            raise NotFound("game")
        return Answer(snapshot, receipt.grants, replayed=True)

    def _has_expired(self, snapshot: Snapshot) -> bool:
        return clock.has_expired(snapshot.table, self._games.now(snapshot.table.id))


def _grants(before: Table | None, after: Table) -> tuple[Grant, ...]:
    """The seat tokens that a change issued."""
    if before and before.seats is after.seats:
        return ()
    known = {seat.nonce for seat in before.seats} if before else set()
    return tuple(
        Grant(n, seat.nonce) for n, seat in enumerate(after.seats) if seat.nonce and seat.nonce not in known
    )
