"""The writes of one commit, worked out here so that the script need know nothing of Spades."""

from spades.rules.sheet import FinishedHand
from spades.store import codec, index
from spades.store.client import Argument
from spades.store.codec import Receipt
from spades.store.ids import partition_of
from spades.store.keys import KEYS, Queue
from spades.store.queues import SWEEP_MS
from spades.table.clock import next_due
from spades.table.events import Logged
from spades.table.notices import Notice
from spades.table.table import Table

RECEIPT_MS = 24 * 3600 * 1000


class Batch:
    def __init__(self, game_id: str, commit_id: bytes, now: int) -> None:
        self.game_id, self.commit_id, self.now = game_id, commit_id, now
        self.partition = partition_of(game_id)
        self._names = KEYS[self.partition]
        self._game = self._names.game(game_id)
        self._new_keys: list[str] = []
        self._keys: list[str] = []
        self._words: list[Argument] = []
        self._wake_ups: list[Argument] = [3, "SPUBLISH", self._game, commit_id]

    def script_arguments(self, seen_commit_id: bytes) -> tuple[list[str], list[Argument]]:
        head: list[Argument] = [seen_commit_id, self.commit_id, len(self._new_keys), self.now]
        return [self._game, *self._new_keys, *self._keys], head + self._words + self._wake_ups

    def save(self, before: Table | None, table: Table) -> None:
        self._words += (3, "SET", self._game, codec.encode_table(self.commit_id, table))
        self._update_lookups(before, table)

    def erase(self, table: Table) -> None:
        self._words += (2, "DEL", self._game)
        self._write("DEL", self._names.log(table.id))
        self._write("DEL", self._names.hands(table.id))
        self._update_lookups(table, None)

    def append(self, events: list[Logged], finished_hand: FinishedHand | None) -> None:
        if events:
            self._write("RPUSH", self._names.log(self.game_id), *map(codec.encode_event, events))
        if finished_hand:
            self._write("RPUSH", self._names.hands(self.game_id), codec.encode_hand(finished_hand))

    def remember(self, retry_id: str, receipt: Receipt) -> None:
        self._create(self._names.receipt(retry_id), codec.encode(receipt), "PX", RECEIPT_MS)

    def notify(self, notice: Notice) -> None:
        notice_id = f"msg_{self.game_id}_{self.commit_id.hex()}"
        self._write("SET", self._names.notice(notice_id), codec.encode(notice))
        self._schedule("outbox", notice_id, self.now)

    def _update_lookups(self, before: Table | None, after: Table | None) -> None:
        old_code, new_code = (table and table.invite_code for table in (before, after))
        if old_code != new_code:
            if old_code:
                self._write("DEL", self._names.invite(old_code))
            if new_code:
                self._create(self._names.invite(new_code), codec.encode(self.game_id))

        dropped, added = index.differences(before, after)
        if dropped:
            self._write("ZREM", self._names.index, *dropped)
        for entry in added:
            self._write("ZADD", self._names.index, 0, entry)

        old_due, due = (next_due(table) if table else None for table in (before, after))
        if old_due and (due is None or due.urgent != old_due.urgent):
            self._write("ZREM", self._names.queue("urgent" if old_due.urgent else "idle"), self.game_id)
        if due:
            self._schedule("urgent" if due.urgent else "idle", self.game_id, due.at)

    def _schedule(self, queue: Queue, member: str, at: int) -> None:
        self._write("ZADD", self._names.queue(queue), at, member)
        # Workers find later work on their own, at their next sweep.
        if at - self.now <= 2 * SWEEP_MS:
            self._wake_ups += (3, "SPUBLISH", self._names.due_channel, f"{queue} {at}")

    def _create(self, key: str, *rest: Argument) -> None:
        """Sets a key that must not exist yet; if it does, the whole commit is a conflict."""
        self._new_keys.append(key)
        self._words += (2 + len(rest), "SET", key, *rest)

    def _write(self, command: str, key: str, *rest: Argument) -> None:
        self._keys.append(key)
        self._words += (2 + len(rest), command, key, *rest)
