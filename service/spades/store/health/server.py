"""Redis as a whole: whether it answers, whether it is set up to keep games, and the key that it keeps."""

from collections.abc import Iterator
from contextlib import suppress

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

    def risks(self) -> set[str]:
        """How the masters' settings could lose games. INFO is used because hosted Redis often bars CONFIG."""
        replies = [
            self._client.call(partition, ("INFO",))[0].decode()
            for partition, *_ in self._client.nodes.shards()
        ]
        if not replies:
            raise StoreUnavailable
        infos = [dict(line.split(":", 1) for line in reply.splitlines() if ":" in line) for reply in replies]
        return {risk for info in infos for risk in self._risks_in(info)}

    def secret_key(self, proposed: str) -> str:
        """The key kept in Redis, which becomes `proposed` if there is none."""
        (kept,) = self._client.call(0, ("GET", SECRET_KEY))
        if kept is None:
            (kept,) = self._client.call(0, ("SET", SECRET_KEY, proposed, "NX", "GET"), replicated=True)
        return kept.decode() if kept else proposed

    def _risks_in(self, info: dict[str, str]) -> Iterator[str]:
        if int(info.get("redis_version", "7").split(".")[0]) < 7:
            yield f"Redis {info['redis_version']} is too old to take any move: use 7.0 or later"
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            yield f"maxmemory-policy is {info['maxmemory_policy']}, which can evict data: set noeviction"
        if info.get("aof_enabled") == "0":
            yield "the append-only file is off, so a restart of Redis loses moves: set appendonly yes"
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
