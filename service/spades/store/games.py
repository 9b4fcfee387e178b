"""Reading games, and committing changes to them."""

import secrets
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from spades.failures import Damaged, StoreUnavailable, Unreadable
from spades.rules.cards import Deal
from spades.rules.sheet import FinishedHand
from spades.store import idempotency_records
from spades.store.batch import Batch
from spades.store.formats import codec, damage
from spades.store.formats.codec import COMMIT_ID_BYTES, IdempotencyRecord
from spades.store.idempotency_records import IdempotencyKey
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command, Script
from spades.store.redis.wakeups import Wakeups
from spades.table.events import Logged
from spades.table.table import Snapshot, Table

_COMMIT = Script("commit")
# Deleting is how an operator makes room, so a full Redis must allow it.
_ERASE = Script("commit", flags="allow-oom")
_RECENT_GAMES = 4096
ALL_EVENTS = 2**31


class Loaded(NamedTuple):
    snapshot: Snapshot | None
    earlier_try: IdempotencyRecord | None
    events: list[Logged]


class Remains(NamedTuple):
    commit_id: bytes
    version: int


class Games:
    def __init__(self, client: Client, wakeups: Wakeups) -> None:
        self._client, self._wakeups = client, wakeups
        self._recent: OrderedDict[str, Snapshot] = OrderedDict()

    def now(self, game_id: str) -> int:
        """Redis's time, once the game has been loaded."""
        return self._client.now(partition_of(game_id))

    def recent(self, game_id: str) -> Snapshot | None:
        """The game as this process last saw it: good for trying a commit, and for nothing else."""
        return self._recent.get(game_id)

    def load(self, game_id: str, key: IdempotencyKey | None = None, after: int = 0, limit: int = 0) -> Loaded:
        """The game, the idempotency record of `key`, and up to `limit` events after version `after`."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        # The key's record is read after the game, so a change is never seen without it.
        reads: list[Command] = [
            ("TIME",),
            ("MGET", keys.game(game_id)),
        ]
        if key:
            reads += idempotency_records.reads(key, partition)
        if limit:
            reads.append(("LRANGE", keys.log(game_id), after, after + limit - 1))
        time, (record,), *rest = self._client.call(partition, *reads)
        now = self._client.set_clock(partition, time)
        try:
            snapshot = self._snapshot(game_id, record)
            events = self._events(snapshot.table, after, limit, rest.pop()) if snapshot and limit else []
            return Loaded(snapshot, idempotency_records.found_in(rest, key, now) if key else None, events)
        except Unreadable as error:
            damage.report(game_id, error)
            raise

    def preset_deal(self, game_id: str, from_the_end: int) -> Deal | None:
        """None if the game has ended meanwhile."""
        partition = partition_of(game_id)
        (records,) = self._client.call(
            partition, ("LRANGE", KEYS[partition].deals(game_id), -from_the_end, -from_the_end)
        )
        return codec.DEAL.decode(records[0]) if records else None

    def is_current(self, snapshot: Snapshot) -> bool:
        current = self.load(snapshot.table.id).snapshot
        return current is not None and current.commit_id == snapshot.commit_id

    def load_many(self, game_ids: Iterable[str], skipping: type[Unreadable] = Unreadable) -> dict[str, Table]:
        """Those that exist and can be read."""
        wanted = defaultdict(list)
        for game_id in game_ids:
            wanted[partition_of(game_id)].append(game_id)
        reads = {n: [("TIME",), ("MGET", *map(KEYS[n].game, ids))] for n, ids in wanted.items()}
        tables = {}
        for partition, (time, records) in self._client.gather(reads).items():
            self._client.set_clock(partition, time)
            for game_id, record in zip(wanted[partition], records, strict=True):
                try:
                    if record is not None:
                        tables[game_id] = codec.decode_table(record)
                except skipping as error:
                    damage.report(game_id, error)
        return tables

    def remains(self, game_id: str) -> Remains:
        """What can be known of a game whose snapshot can't be read."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        record, log = self._client.call(
            partition, ("GET", keys.game(game_id)), ("LRANGE", keys.log(game_id), 0, -1)
        )
        version = 0
        with suppress(Unreadable):
            version = len(list(codec.unpack_events(log)))
        return Remains(codec.commit_id_of(record or b""), version)

    def scan(self) -> Iterator[list[str]]:
        """The id of every game, some at a time, and rarely one twice. It looks at every key in Redis."""
        self._client.call(0, ("TIME",))  # waits until the masters are known
        for partition, *_ in self._client.nodes.shards():
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", "spades:*:game:*", "COUNT", 5000)
                ((cursor, keys),) = self._client.call(partition, scan)
                yield [key.decode().rpartition(":")[2] for key in keys]

    def hands(self, game_id: str, first: int, last: int) -> Iterator[FinishedHand]:
        """They are read at once, and decoded one by one."""
        partition = partition_of(game_id)
        (records,) = self._client.call(
            partition, ("LRANGE", KEYS[partition].hands(game_id), first - 1, last - 1)
        )
        try:
            yield from map(codec.decode_hand, records)
        except Unreadable as error:
            damage.report(game_id, error)
            raise

    def invited_to(self, invite_code: str) -> str | None:
        partition = partition_of(invite_code)
        (record,) = self._client.call(partition, ("GET", KEYS[partition].invite(invite_code)))
        return codec.INVITE.decode(record) if record else None

    def new_commit_id(self) -> bytes:
        return secrets.token_bytes(COMMIT_ID_BYTES)

    def commit(self, seen: Snapshot | None, batch: Batch, after: Snapshot | None) -> bool:
        """False if the game is no longer `seen`. `after` is what the batch leaves: None if it erases."""
        keys, arguments = batch.script_arguments(seen.commit_id if seen else b"")
        script = _COMMIT if after else _ERASE
        self._recent.pop(batch.game_id, None)
        committed, time, *no_wake_up = self._client.run(
            script, batch.partition, keys, arguments, replicated=True
        )
        if no_wake_up:
            self._wakeups.report_failure(no_wake_up[0].decode())
        self._client.set_clock(batch.partition, time)
        if committed and after:
            self._remember(after)
        return bool(committed)

    def _events(self, table: Table, after: int, limit: int, records: list[bytes]) -> list[Logged]:
        """`records` were read by their places, which holds until the game is over and its log is packed."""
        versions = range(after + 1, min(after + limit, table.version) + 1)
        if versions and (table.finished or len(records) < len(versions) or codec.is_packed(records[0])):
            records = self._read_log(table.id, after, len(versions))
        if len(records) < len(versions):
            # Unless it was deleted between the reads, which the caller's next read will show.
            raise Damaged if self._exists(table.id) else StoreUnavailable
        return list(map(codec.decode_event, versions, records))

    def _read_log(self, game_id: str, after: int, count: int) -> list[bytes]:
        """Reads only the entries that hold those events, whether or not the log is packed."""
        partition = partition_of(game_id)
        log = KEYS[partition].log(game_id)
        read_head = ("LRANGE", log, 0, 0)
        (head,) = self._client.call(partition, read_head)
        while head:
            layout = codec.layout_of(head[0])
            (first, skip), (last, _) = layout.locate(after), layout.locate(after + count - 1)
            entries, head_now = self._client.call(partition, ("LRANGE", log, first, last), read_head)
            if head_now == head:  # otherwise it was packed meanwhile
                return list(islice(codec.unpack_events(entries, skip), count))
            head = head_now
        return []

    def _exists(self, game_id: str) -> bool:
        partition = partition_of(game_id)
        return bool(self._client.call(partition, ("EXISTS", KEYS[partition].game(game_id)))[0])

    def _snapshot(self, game_id: str, record: bytes | None) -> Snapshot | None:
        known = self._recent.pop(game_id, None)
        if record is None:
            return None
        commit_id = codec.commit_id_of(record)
        # Decoded even if it is known, since damage leaves the commit id as it was.
        table = codec.decode_table(record)
        if known is None or known.commit_id != commit_id:
            known = Snapshot(commit_id, table, codec.earlier_format_of(record))
        self._remember(known)
        return known

    def _remember(self, snapshot: Snapshot) -> None:
        if snapshot.earlier_format is None:  # one of those may hold a hundred preset deals
            self._recent[snapshot.table.id] = snapshot
        if len(self._recent) > _RECENT_GAMES:
            self._recent.popitem(last=False)
