"""Whose calls the service has failed, in which game. Only that caller's own clock gets the time back."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spades.failures import StoreUnavailable
from spades.store.ids import digest, partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command, Script
from spades.table.clocks.outages import Hindrance

_HINDER = Script("hinder")
# Failures this close together are one hindrance, since a client pauses between its tries.
_GAP_MS = 30_000
_KEEP_MS = 3_600_000
_MOST_UNWRITTEN = 50_000
_WRITE_SECONDS = 0.1


class _Failures(NamedTuple):
    # On this process's monotonic clock.
    first: float
    last: float
    is_own_doing: bool


class Hindrances:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._unwritten: dict[tuple[str, str], _Failures] = {}
        self._is_writing = False
        self._lock = threading.Lock()

    def note(self, game_id: str, caller_name: str, waited_seconds: float, is_own_doing: bool) -> None:
        """It never waits, since Redis or this process is in trouble. It is written as soon as it can be."""
        now = time.monotonic()
        with self._lock:
            earlier = self._unwritten.get((game_id, caller_name))
            if earlier or len(self._unwritten) < _MOST_UNWRITTEN:
                first, _, was_own_doing = earlier or (now - waited_seconds, now, False)
                self._unwritten[game_id, caller_name] = _Failures(first, now, is_own_doing or was_own_doing)
            was_writing, self._is_writing = self._is_writing, True
        if not was_writing:
            threading.Thread(target=self._write_all, name="hindrances", daemon=True).start()

    def of(self, game_id: str, caller_names: Sequence[str]) -> list[Hindrance]:
        keys = [_key(game_id, name) for name in caller_names]
        records = self._client.call(partition_of(game_id), ("MGET", *keys))[0] if keys else []
        found = (map(int, record.split()) for record in records if record)
        return [Hindrance(start, end, bool(own)) for start, end, own in found]

    def _write_all(self) -> None:
        while not self._client.nodes.closed.is_set():
            began, has_failed = time.monotonic(), False
            for shard in self._client.nodes.shards():
                try:
                    self._write(set(shard))
                except StoreUnavailable:
                    has_failed = True
            # On an overloaded process even the shortest sleep takes long, so a slow success goes straight on.
            if has_failed or time.monotonic() - began < _WRITE_SECONDS:
                time.sleep(_WRITE_SECONDS)
            with self._lock:
                if not self._unwritten:
                    self._is_writing = False
                    return

    def _write(self, partitions: set[int]) -> None:
        """In one round trip, since each takes long on an overloaded process."""
        due = {
            who: each for who, each in self._unwritten.copy().items() if partition_of(who[0]) in partitions
        }
        writes: dict[int, list[Callable[[], Command]]] = defaultdict(list)
        for (game_id, name), failures in due.items():
            writes[partition_of(game_id)].append(partial(self._command, game_id, name, failures))
        written = self._client.gather(writes, partial=True)
        with self._lock:
            for who, failures in due.items():
                if partition_of(who[0]) in written and self._unwritten[who] is failures:
                    del self._unwritten[who]

    def _command(self, game_id: str, caller_name: str, failures: _Failures) -> Command:
        """Redis dates it, since an overloaded process reads replies late, and so has the time wrong."""
        keys, now = (KEYS[partition_of(game_id)].game(game_id), _key(game_id, caller_name)), time.monotonic()
        ago = int(1000 * (now - failures.first)), int(1000 * (now - failures.last))
        return self._client.script_command(
            _HINDER, keys, (*ago, int(failures.is_own_doing), _GAP_MS, _KEEP_MS)
        )


def _key(game_id: str, caller_name: str) -> str:
    return KEYS[partition_of(game_id)].hindrance(digest(game_id, caller_name))
