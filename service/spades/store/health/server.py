"""Redis as a whole: whether it answers, whether it is set up to keep games, and the key that it keeps."""

from collections.abc import Iterator
from contextlib import suppress

import redis

from spades.failures import StoreUnavailable
from spades.store.keys import KEYS, SECRET_KEY
from spades.store.redis.client import Client, Script

_READY = Script("ready")


class Server:
    def __init__(self, client: Client) -> None:
        self._client = client

    def is_ready(self) -> bool:
        """Whether any master would take a commit. With one shard down, the games of the others go on."""
        for partition, *_ in self._client.nodes.shards():
            with suppress(StoreUnavailable):
                self._client.run(_READY, partition, [KEYS[partition].fence], [])
                if self._client.min_replicas:
                    self._client.call(partition, ("WAIT", 0, 1))  # only to see that it is allowed
                return True
        return False

    def may_evict_games(self) -> bool:
        """Skips a master that is down, so that the games on the other masters can still be served."""
        policies = []
        for partition, *_ in self._client.nodes.shards() or [[0]]:  # a call waits for discovery
            with suppress(StoreUnavailable):
                policies.append(self._info(partition).get("maxmemory_policy", ""))
        if not policies:
            raise StoreUnavailable
        return any(policy.startswith("allkeys") for policy in policies)

    def risks(self) -> set[str]:
        """Warnings about the masters' other settings that could lose data."""
        if not (shards := self._client.nodes.shards()):
            raise StoreUnavailable
        return {risk for partition, *_ in shards for risk in self._risks_at(partition)}

    def secret_key(self, proposed: str) -> str:
        """The key kept in Redis, which becomes `proposed` if there is none."""
        kept = self._client.command("GET", SECRET_KEY)
        if kept is None:
            kept = self._client.command("SET", SECRET_KEY, proposed, "NX", "GET", replicated=True)
        return kept.decode() if kept else proposed

    def _info(self, partition: int) -> dict[str, str]:
        lines = self._client.call(partition, ("INFO",))[0].decode().splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def _appendfsync(self, partition: int) -> str | None:
        """None if CONFIG is barred. It bypasses the client, which would log and count that as a failure."""
        nodes = self._client.nodes
        with suppress(redis.RedisError, OSError):
            (reply,) = nodes.pipeline(nodes.master_of(partition)).send([("CONFIG", "GET", "appendfsync")])
            return str(reply[1].decode()) if reply else None
        return None

    def _risks_at(self, partition: int) -> Iterator[str]:
        info = self._info(partition)
        if int(info.get("redis_version", "7").split(".")[0]) < 7:
            yield f"Redis {info['redis_version']} is too old to take any move: use 7.0 or later"
        if info.get("maxmemory_policy", "").startswith("volatile"):
            yield "maxmemory-policy can evict idempotency records and pending webhooks: set noeviction"
        if info.get("aof_enabled") == "0":
            yield "the append-only file is off, so a restart of Redis loses moves: set appendonly yes"
        elif self._appendfsync(partition) not in ("always", None):
            yield "a crash of Redis can lose the newest moves: set appendfsync always"
        if info.get("role") == "slave":
            yield "this server is a replica, and takes no move: point SPADES_REDIS_URL at its master"
        mode, awaited = self._client.nodes.location.mode, self._client.min_replicas
        if info.get("cluster_enabled") == "1" and mode != "cluster":
            yield "this is a node of a Cluster, and has only some of the games: use redis+cluster://"
        replicas = int(info.get("connected_slaves", 0))
        if replicas < awaited:
            yield "fewer replicas are connected than SPADES_REDIS_MIN_REPLICAS, so every move gets 503"
        # The replica that is promoted need not be one of those that were waited for.
        if replicas > awaited and (awaited or mode != "standalone"):
            yield f"a failover can lose the newest moves: set SPADES_REDIS_MIN_REPLICAS to {replicas}"
