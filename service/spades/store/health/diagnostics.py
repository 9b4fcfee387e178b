"""The checks that `spades doctor` makes of Redis. They write only to keys of their own."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import redis

from spades.failures import StoreUnavailable
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command, Script
from spades.store.redis.wakeups import Wakeups

_READY = Script("ready")


class Diagnostics:
    """Each check yields the problems that it finds, with how to fix them."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def connect(self) -> Iterator[str]:
        nodes = self._client.nodes
        try:
            if not nodes.wait_for_masters():
                raise redis.ConnectionError(nodes.discovery_failure)
            for address in set(nodes.masters):
                with suppress(redis.ResponseError):  # it answered, which is all that is asked here
                    nodes.pipeline(address).send([("TIME",)])
        except (redis.RedisError, OSError) as error:
            yield f"Redis can't be reached ({error}): check SPADES_REDIS_URL, its login and its TLS options"

    def write(self) -> Iterator[str]:
        """Writes to every partition, since a plain URL to a Cluster reaches only some."""
        for partition, keys in enumerate(KEYS):
            try:
                self._client.run(_READY, partition, [keys.fence], [])
                self._client.command("SET", keys.fence, "", "PX", 60_000)
            except StoreUnavailable as error:
                yield f"no move can be stored ({error.facts['message']}): {_advice(error)}"
                return

    def commands(self) -> Iterator[str]:
        refused = set()
        for partition, *_ in self._client.nodes.shards():
            for command in _every_command(f"{KEYS[partition].prefix}doctor:{secrets.token_hex(8)}"):
                try:
                    self._client.call(partition, command)
                except StoreUnavailable:
                    refused.add(f"+{str(command[0]).lower()}")
        if refused:
            yield f"Redis refuses commands that the service needs: give its user {' '.join(sorted(refused))}"

    def wait(self) -> Iterator[str]:
        for partition, *_ in self._client.nodes.shards():
            try:
                self._client.command("SET", KEYS[partition].fence, "", "PX", 60_000, replicated=True)
            except StoreUnavailable as error:
                are_too_few = error.facts["cause"] == "replicas"
                fix = "add replicas, or lower" if are_too_few else "allow WAIT, or unset"
                yield f"every move would get 503 ({error.facts['message']}): {fix} SPADES_REDIS_MIN_REPLICAS"
                return

    def wake_up(self) -> Iterator[str]:
        channel = f"{KEYS[0].prefix}doctor"
        listener: Any = self._client.nodes.connect(self._client.nodes.master_of(0))
        announce = partial(Wakeups(self._client).announce, channel, b"")
        try:
            with suppress(redis.RedisError):
                listener.send_command("SUBSCRIBE" if announce() else "SSUBSCRIBE", channel)
                listener.read_response()
                announce()
                listener.read_response()
                return
        finally:
            listener.disconnect()
        yield "pub/sub fails, so bots and streams lag: give the user &spades:* (see docs/redis.md)"


def _advice(error: StoreUnavailable) -> str:
    message = error.facts["message"].lower()
    if error.facts["cause"] == "full":
        return "raise maxmemory, or delete games"
    if "read only" in message or "readonly" in message:
        return "point SPADES_REDIS_URL at the master, not at a replica"
    if "permission" in message:
        return "give the user the ACL rule of docs/redis.md"
    return "the service needs the master of a Redis 7.0 or later that runs scripts"


def _every_command(key: str) -> list[Command]:
    text, items, fields, members = key, f"{key}:list", f"{key}:hash", f"{key}:set"
    return [
        *(("TIME",), ("INFO",), ("EVAL", "return 1", 1, key)),
        *(("SET", text, 1, "PX", 60_000), ("GET", text), ("MGET", text), ("GETRANGE", text, 0, 1)),
        *(("INCRBY", text, 1), ("EXISTS", text), ("PEXPIRE", text, 60_000), ("PTTL", text)),
        *(("RPUSH", items, 1), ("LRANGE", items, 0, 1), ("HSET", fields, 1, 1), ("HGET", fields, 1)),
        *(("ZADD", members, 1, 1), ("ZRANGE", members, 0, 1), ("ZSCORE", members, 1), ("ZCARD", members)),
        *(("ZSCAN", members, 0), ("ZREM", members, 1), ("ZREMRANGEBYSCORE", members, 0, 1)),
        ("DEL", text, items, fields, members),
    ]
