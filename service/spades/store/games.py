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
from spades.store.formats import codec, damage, event_log
from spades.store.formats.codec import COMMIT_ID_BYTES, IdempotencyRecord
from spades.store.formats.hands import decode_hand
from spades.store.idempotency_records import IdempotencyKey
from spades.store.ids import partition_of
from spades.store.keys import KEYS, keys_for
from spades.store.redis.client import Client, Command, Script
from spades.store.redis.wakeups import Wakeups
from spades.table.clocks.timers import has_expired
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
        keys = keys_for(game_id)
        # The key's record is read after the game, so a change is never seen without it.
        reads: list[Command] = [("TIME",), ("MGET", keys.game(game_id))]
        if key:
            reads += idempotency_records.reads(key, keys)
        if limit:
            reads.append(("LRANGE", keys.log(game_id), after, after + limit - 1))
        time, (record,), *rest = self._client.call(keys.partition, *reads)
        now = self._client.set_clock(keys.partition, time)
        with damage.reported(game_id):
            snapshot = self._snapshot(game_id, record)
            events = self._events(snapshot.table, after, limit, rest.pop()) if snapshot and limit else []
            return Loaded(snapshot, idempotency_records.found_in(rest, key, now) if key else None, events)

    def preset_deal(self, game_id: str, from_the_end: int) -> Deal | None:
        """None if the game has ended meanwhile."""
        deals = keys_for(game_id).deals(game_id)
        records = self._client.command("LRANGE", deals, -from_the_end, -from_the_end)
        return codec.DEAL.decode(records[0]) if records else None

    def is_current(self, snapshot: Snapshot) -> bool:
        current = self.load(snapshot.table.id).snapshot
        return current is not None and current.commit_id == snapshot.commit_id

    def load_many(self, game_ids: Iterable[str], skipping: type[Unreadable] = Unreadable) -> dict[str, Table]:
        """Those that exist, can be read, and have not expired."""
        wanted = defaultdict(list)
        for game_id in game_ids:
            wanted[partition_of(game_id)].append(game_id)
        reads = {n: [("TIME",), ("MGET", *map(KEYS[n].game, ids))] for n, ids in wanted.items()}
        tables = {}
        for partition, (time, records) in self._client.gather(reads).items():
            now = self._client.set_clock(partition, time)
            for game_id, record in zip(wanted[partition], records, strict=True):
                if record is not None:
                    with suppress(skipping), damage.reported(game_id):
                        if not has_expired(table := codec.decode_table(record), now):
                            tables[game_id] = table
        return tables

    def remains(self, game_id: str) -> Remains:
        """What can be known of a game whose snapshot can't be read."""
        keys = keys_for(game_id)
        record = self._client.command("GET", keys.game(game_id))
        log = self._client.command("LRANGE", keys.log(game_id), 0, -1)
        version = 0
        with suppress(Unreadable):
            version = len(list(event_log.unpack_events(log)))
        return Remains(codec.commit_id_of(record or b""), version)

    def scan(self) -> Iterator[list[str]]:
        """The id of every game, some at a time, and rarely one twice. It looks at every key in Redis."""
        self._client.call(0, ("TIME",))  # waits until the masters are known
        for partition, *_ in self._client.nodes.shards():
            for keys in self._client.scan(partition, ("SCAN",), "spades:*:game:*"):
                yield [key.rpartition(":")[2] for key in keys]

    def hands(self, game_id: str, first: int, last: int) -> Iterator[FinishedHand]:
        """They are read at once, and decoded one by one."""
        records = self._client.command("LRANGE", keys_for(game_id).hands(game_id), first - 1, last - 1)
        with damage.reported(game_id):
            yield from map(decode_hand, records)

    def invited_to(self, invite_code: str) -> str | None:
        record = self._client.command("GET", keys_for(invite_code).invite(invite_code))
        return codec.INVITE.decode(record) if record else None

    def new_commit_id(self) -> bytes:
        return secrets.token_bytes(COMMIT_ID_BYTES)

    def commit(self, seen: Snapshot | None, batch: Batch, after: Snapshot | None) -> bool:
        """False if the game is no longer `seen`. `after` is what the batch leaves: None if it erases."""
        keys, arguments = batch.script_arguments(seen.commit_id if seen else b"")
        script = _COMMIT if after else _ERASE
        self._recent.pop(batch.game_id, None)
        partition = partition_of(batch.game_id)
        committed, time, *no_wake_up = self._client.run(script, partition, keys, arguments, replicated=True)
        if no_wake_up:
            self._wakeups.report_failure(no_wake_up[0].decode())
        self._client.set_clock(partition, time)
        if committed and after:
            self._remember(after)
        return bool(committed)

    def _events(self, table: Table, after: int, limit: int, records: list[bytes]) -> list[Logged]:
        """`records` were read by their places, which holds until the game is over and its log is packed."""
        versions = range(after + 1, min(after + limit, table.version) + 1)
        if versions and (table.finished or len(records) < len(versions) or event_log.is_packed(records[0])):
            records = self._read_log(table.id, after, len(versions))
        if len(records) < len(versions):
            # Unless it was deleted between the reads, which the caller's next read will show.
            exists = self._client.command("EXISTS", keys_for(table.id).game(table.id))
            raise Damaged if exists else StoreUnavailable
        return list(map(event_log.decode_event, versions, records))

    def _read_log(self, game_id: str, after: int, count: int) -> list[bytes]:
        """Reads only the entries that hold those events, whether or not the log is packed."""
        keys = keys_for(game_id)
        read_head = ("LRANGE", keys.log(game_id), 0, 0)
        head = self._client.command(*read_head)
        while head:
            layout = event_log.layout_of(head[0])
            (first, skip), (last, _) = layout.locate(after), layout.locate(after + count - 1)
            read_entries = ("LRANGE", keys.log(game_id), first, last)
            entries, head_now = self._client.call(keys.partition, read_entries, read_head)
            if head_now == head:  # otherwise it was packed meanwhile
                return list(islice(event_log.unpack_events(entries, skip), count))
            head = head_now
        return []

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
