"""Sending commands to a partition's master: one round trip, a bounded wait, and one kind of failure."""

import hashlib
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

import redis
from redis import exceptions

from spades.failures import StoreUnavailable
from spades.monitoring import tracing
from spades.monitoring.logs import log
from spades.monitoring.metrics import STORE_ERRORS
from spades.store.redis.location import Address
from spades.store.redis.nodes import Nodes
from spades.store.redis.partitions import partition_of_key
from spades.store.redis.pipeline import Commands

Argument = str | bytes | int
Command = tuple[Argument, ...]

_REPLICA_WAIT_MS = 800
_MIGRATION_PAUSES = (0, 0.02, 0.05, 0.1, 0.2)


class Script:
    def __init__(self, name: str, flags: str = "") -> None:
        shebang, _, body = _lua(name).partition("\n")
        self.source = "\n".join([f"#!lua flags={flags}" if flags else shebang, _lua("prelude"), body])
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


def _lua(name: str) -> str:
    return (files("spades.store") / "lua" / f"{name}.lua").read_text()


@dataclass
class Clock:
    """Games go by Redis's time, which a process carries forward between replies. A test sets it ahead."""

    ahead_ms: int = 0
    monotonic: Callable[[], float] = time.monotonic


class _Reading(NamedTuple):
    # How far Redis's clock is ahead of this process's monotonic one, and when on the latter that was seen.
    offset_ms: float
    taken_at: float


class Client:
    def __init__(self, nodes: Nodes, clock: Clock, min_replicas: int = 0, lane: str = "") -> None:
        self.nodes, self._clock, self._lane = nodes, clock, lane
        self.min_replicas = min_replicas
        # By master, so that one reply shows a step in its clock to all its partitions.
        self._readings: dict[Address | None, _Reading] = {}
        self._last_reading = _Reading(0, -math.inf)
        self._last_call, self._logged_at = threading.local(), 0.0

    def call(self, partition: int, *commands: Command, replicated: bool = False) -> list[Any]:
        """The replies, in order. A redirected pipeline is sent again, so only its last command may write."""
        self._last_call.at = self._clock.monotonic()
        with tracing.span("redis", "CLIENT"):
            if not (replicated and self.min_replicas):
                return self._call(partition, commands)
            # WAIT covers only the writes of its own connection, so it travels with them.
            wait = ("WAIT", self.min_replicas, _REPLICA_WAIT_MS)
            *replies, replicas = self._call(partition, commands, wait)
            if replicas < self.min_replicas:
                raise self._failure("replicas", f"{replicas} of {self.min_replicas} replicas answered")
            return replies

    def command(self, name: str, key: str, *rest: Argument, replicated: bool = False) -> Any:
        """One command, sent to the master that has its key."""
        return self.call(partition_of_key(key), (name, key, *rest), replicated=replicated)[0]

    def scan(self, partition: int, command: Command, pattern: str) -> Iterator[list[str]]:
        """The pages of a SCAN or a ZSCAN."""
        cursor = None
        while cursor != b"0":
            ((cursor, page),) = self.call(partition, (*command, cursor or 0, "MATCH", pattern, "COUNT", 5000))
            yield [each.decode() for each in page]

    def run(
        self,
        script: Script,
        partition: int,
        keys: Sequence[str],
        arguments: Sequence[Argument],
        replicated: bool = False,
    ) -> Any:
        rest = (len(keys), *keys, *arguments, self._clock.ahead_ms)
        try:
            return self.call(partition, ("EVALSHA", script.sha, *rest), replicated=replicated)[0]
        except exceptions.NoScriptError:
            return self.call(partition, ("EVAL", script.source, *rest), replicated=replicated)[0]

    def gather(self, reads: Mapping[int, Commands], partial: bool = False) -> dict[int, list[Any]]:
        """Commands that are harmless to repeat, in one trip to each master. `partial` skips a moving slot."""
        self._last_call.at = self._clock.monotonic()
        with tracing.span("redis", "CLIENT"):
            try:
                return self._gather_by_master(reads)
            except (exceptions.AskError, exceptions.MovedError, exceptions.TryAgainError):
                return self._gather_singly(reads, partial)
            except (redis.RedisError, OSError) as error:
                raise self._failure_from(error) from error

    def set_clock(self, partition: int, redis_time: Sequence[bytes]) -> int:
        """Takes Redis's time from the reply to this thread's last call, and gives it in milliseconds."""
        ms = int(redis_time[0]) * 1000 + int(redis_time[1]) // 1000
        master, now = self.nodes.masters[partition], self._clock.monotonic()
        # Redis read its clock between the call and now, so the true offset is from `least` to `most`.
        # An earlier offset in that range is kept. Otherwise every slow reply would set the time back.
        least, most = ms - now * 1000, ms + 1 - self._last_call.at * 1000
        known = self._readings.get(master)
        offset_ms = known.offset_ms if known and least <= known.offset_ms <= most else least
        self._last_reading = self._readings[master] = _Reading(offset_ms, now)
        return ms + self._clock.ahead_ms

    def clock_age(self, partition: int) -> float:
        """Seconds since this partition's master last told its time."""
        reading = self._readings.get(self.known_master(partition))
        return self._clock.monotonic() - reading.taken_at if reading else math.inf

    def now(self, partition: int) -> int:
        """Redis's time: its last answer, plus the time since. No host's own wall clock is ever used."""
        offset_ms, _ = self._readings.get(self.known_master(partition)) or self._last_reading
        return int(offset_ms + self._clock.monotonic() * 1000) + self._clock.ahead_ms

    def known_master(self, partition: int) -> Address | None:
        """Never waits for discovery."""
        masters = self.nodes.masters
        return masters[partition] if masters else None

    def _gather_by_master(self, reads: Mapping[int, Commands]) -> dict[int, list[Any]]:
        partitions_at = defaultdict(list)
        for partition in reads:
            partitions_at[self.nodes.master_of(partition)].append(partition)
        replies: dict[int, list[Any]] = {}
        for address, partitions in partitions_at.items():
            commands = [read for each in partitions for read in reads[each]]
            answers = iter(self.nodes.pipeline(address, self._lane).send(commands))
            replies |= {each: [next(answers) for _ in reads[each]] for each in partitions}
        return replies

    def _gather_singly(self, reads: Mapping[int, Commands], partial: bool) -> dict[int, list[Any]]:
        replies = {}
        for partition, commands in reads.items():
            with suppress(StoreUnavailable) if partial else nullcontext():
                replies[partition] = self._call(partition, commands)
        return replies

    def _call(self, partition: int, commands: Commands, wait: Command | None = None) -> list[Any]:
        for pause in _MIGRATION_PAUSES:
            if pause:
                time.sleep(pause)
            try:
                return self.nodes.pipeline(self.nodes.master_of(partition), self._lane, wait).send(commands)
            except exceptions.MovedError as moved:
                if self.nodes.location.mode != "cluster":
                    raise self._failure("redirect", "this is a Cluster: use redis+cluster://") from moved
                self.nodes.moved(partition, (moved.host or self.nodes.master_of(partition)[0], moved.port))
            except (exceptions.AskError, exceptions.TryAgainError):
                continue
            except exceptions.NoScriptError:
                raise
            except (redis.RedisError, OSError) as error:
                raise self._failure_from(error) from error
        raise self._failure("redirect", f"the slot of partition {partition} is moving")

    def _failure_from(self, error: Exception) -> StoreUnavailable:
        if isinstance(error, exceptions.OutOfMemoryError):
            return self._failure("full", "Redis has reached maxmemory")
        has_answered = isinstance(error, redis.ResponseError)
        if not has_answered or isinstance(error, exceptions.ClusterDownError | exceptions.ReadOnlyError):
            self.nodes.try_next_source()
        return self._failure("refused" if has_answered else "connection", str(error))

    def _failure(self, cause: str, message: str) -> StoreUnavailable:
        STORE_ERRORS.labels(cause).inc()
        tracing.note(error=cause)
        if time.monotonic() - self._logged_at > 1:
            self._logged_at = time.monotonic()
            log.warning("store_unavailable", cause=cause, message=message[:200])
        return StoreUnavailable("full" if cause == "full" else "detail", cause=cause, message=message[:200])
