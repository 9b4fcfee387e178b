"""Redis on loopback in its three set-ups, from configuration files that a restart reads again."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import redis
from redis.crc import key_slot

from spades.store.keys import KEYS
from tests.faults import link
from tests.support.processes import Process, eventually, free_port

HOST = "127.0.0.1"
# How long a master may be silent before it is replaced.
DOWN_AFTER_MS = 2000
# The limit only keeps a set-up that never recovers from hanging the run.
RECOVERY_SECONDS = 120

_DATA_NODE = """
save ""
appendonly yes
appendfsync always
repl-diskless-sync-delay 0
repl-ping-replica-period 1
"""
_CLUSTER_NODE = f"""
cluster-enabled yes
cluster-node-timeout {DOWN_AFTER_MS}
cluster-require-full-coverage no
cluster-allow-replica-migration no
cluster-replica-validity-factor 0
"""


class Node(Process):
    program = "redis-server"

    def __init__(self, parent, config, *flags, password=None, env=None):
        self.port = free_port()
        url = f"redis://{HOST}:{self.port}"
        self.client = redis.Redis.from_url(url, password=password, protocol=2, socket_timeout=20)
        folder = Path(parent, f"redis-{self.port}")
        folder.mkdir(parents=True)
        login = f"requirepass {password}\n" if password else ""
        (folder / "redis.conf").write_text(f"bind {HOST}\nport {self.port}\n{login}{config}\n")
        super().__init__([self.program, folder / "redis.conf", *flags], folder, env)

    def start(self):
        super().start()
        eventually(self.client.ping, RECOVERY_SECONDS)
        return self

    def kill(self):
        self.client.connection_pool.disconnect()
        super().kill()

    def ask(self, *command):
        return self.client.execute_command(*command)

    def is_master(self):
        return self.client.info("replication")["role"] == "master"

    def replicas_online(self):
        return _replicas_online(self.client.info("replication"))


class Setup(ExitStack):
    """Has a `url`, data `nodes`, and `replicas` for each of its `shards` masters."""

    shards = 1
    replicas = 0

    def __init__(self, folder, **options):
        super().__init__()
        self.folder = folder
        try:
            self.build(**options)
            self.settle()
        except BaseException:
            self.close()
            raise

    def url_for(self, name):
        """For the process of this name."""
        return self.url

    def add(self, config, *flags, **options):
        return self.enter_context(Node(self.folder, config, *flags, **options))

    def masters(self):
        return [node for node in self.nodes if node.is_master()]

    def settle(self):
        eventually(self.is_whole, RECOVERY_SECONDS)

    def is_whole(self):
        return [master.replicas_online() for master in self.masters()] == [self.replicas] * self.shards


class Standalone(Setup):
    def build(self, env=None):
        self.nodes = [self.add(_DATA_NODE, env=env)]
        self.url = f"redis://{HOST}:{self.nodes[0].port}"
        self.links = {}

    def url_for(self, name):
        """Each process has a link of its own, which a fault can cut."""
        port = free_port()
        command = [sys.executable, "-P", link.__file__, port, self.nodes[0].port]
        self.links[name] = self.enter_context(Process(command, self.folder / f"link-{name}"))
        return f"redis://{HOST}:{port}"


class SteppingClock(Standalone):
    """Its Redis runs under libfaketime, so that a test can step its clock. For Linux only."""

    def build(self):
        self._offset = self.folder / "clock-offset"
        self.folder.mkdir(parents=True, exist_ok=True)
        self._offset.write_text("+0")
        ask = ["faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"]
        # It fails if a process that was killed under libfaketime had the same id, so it is asked again.
        library = eventually(lambda: subprocess.run(ask, capture_output=True, text=True).stdout.strip())
        faked = {
            # With libc's malloc, since Debian's Redis has a jemalloc that reads the clock as it starts.
            "LD_PRELOAD": f"{library}:libc.so.6",
            "FAKETIME_TIMESTAMP_FILE": str(self._offset),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }
        super().build(os.environ | faked)

    def set_clock_ahead(self, seconds):
        """Of this machine's. Returns once Redis's clock has stepped."""
        # In one step, since the file may be read at any moment.
        (draft := self._offset.with_suffix(".new")).write_text(f"{seconds:+}")
        draft.replace(self._offset)
        eventually(lambda: abs(self.nodes[0].client.time()[0] - time.time() - seconds) < 2)


class Sentinel(Setup):
    """A master and its replicas, watched by three Sentinels."""

    def build(self, replicas=2, password=None, sentinel_password=None):
        self.replicas = replicas
        config = _DATA_NODE + (f"masterauth {password}\n" if password else "")
        master = self.add(config, password=password)
        following = f"{config}replicaof {HOST} {master.port}"
        self.nodes = [master, *(self.add(following, password=password) for _ in range(replicas))]
        watch = [
            f"sentinel monitor games {HOST} {master.port} 2",
            f"sentinel down-after-milliseconds games {DOWN_AFTER_MS}",
            "sentinel failover-timeout games 5000",
            f"sentinel auth-pass games {password}" if password else "",
        ]
        self.sentinels = [
            self.add("\n".join(watch), "--sentinel", password=sentinel_password) for _ in range(3)
        ]
        for sentinel in self.sentinels:
            # By default they take some 20 s to notice that an old master still calls itself one.
            sentinel.ask("SENTINEL", "DEBUG", "info-period", 500, "publish-period", 500, "ping-period", 250)
        hosts = ",".join(f"{HOST}:{sentinel.port}" for sentinel in self.sentinels)
        login = f":{password}@" if password else ""
        query = f"?sentinel_password={sentinel_password}" if sentinel_password else ""
        self.url = f"redis+sentinel://{login}{hosts}/games{query}"

    def is_whole(self):
        views = [sentinel.client.sentinel_master("games") for sentinel in self.sentinels]
        known = {(v["port"], v["flags"], v["num-slaves"], v["num-other-sentinels"]) for v in views}
        wanted = {(master.port, "master", self.replicas, 2) for master in self.masters()}
        return super().is_whole() and known == wanted

    def force_failover(self):
        """Returns once a replica is promoted, when the old master may still be taking writes."""
        (old,) = self.masters()
        others = [node for node in self.nodes if node is not old]

        def promoted():
            if any(node.is_master() for node in others):
                return True
            return not self.sentinels[0].ask("SENTINEL", "FAILOVER", "games")

        eventually(promoted, RECOVERY_SECONDS)


class Cluster(Setup):
    shards = 3

    def build(self, replicas=1):
        self.replicas, self.nodes, buses = replicas, [], []
        for _ in range(self.shards * (1 + replicas)):
            buses.append(free_port())
            self.nodes.append(self.add(f"{_DATA_NODE}{_CLUSTER_NODE}cluster-port {buses[-1]}"))
        self.ids = {node: node.ask("CLUSTER", "MYID") for node in self.nodes}
        for n, node in enumerate(self.nodes):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            if n < self.shards:
                node.ask("CLUSTER", "ADDSLOTSRANGE", 16384 * n // 3, 16384 * (n + 1) // 3 - 1)
        for n, node in enumerate(self.nodes):
            for other, bus in zip(self.nodes[:n], buses, strict=False):
                node.ask("CLUSTER", "MEET", HOST, other.port, bus)
        for n, node in enumerate(self.nodes[self.shards :]):
            master_id = self.ids[self.nodes[n % self.shards]]
            eventually(lambda node=node, of=master_id: node.ask("CLUSTER", "REPLICATE", of))
        self.url = f"redis+cluster://{HOST}:{self.nodes[0].port},{HOST}:{self.nodes[1].port}"

    def is_whole(self):
        """One round trip to each node, since every one is slow while hundreds of clients play."""
        owners, replicas_online = set(), []
        for node in self.nodes:
            reads = node.client.pipeline(transaction=False).info("replication")
            for about in ("INFO", "NODES", "SLOTS"):
                reads.execute_command("CLUSTER", about)
            replication, info, nodes, slots = reads.execute()
            if b"cluster_state:ok" not in info or b"fail" in nodes:
                return False
            owners.add(_owners(slots))
            if replication["role"] == "master":
                replicas_online.append(_replicas_online(replication))
        return len(owners) == 1 and replicas_online == [self.replicas] * self.shards

    def master_of(self, partition):
        slot, owners = slot_of(partition), _owners(self.nodes[0].ask("CLUSTER", "SLOTS"))
        port = next(port for first, last, port in owners if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def begin_move(self, partition):
        """Starts moving a partition's slot as redis-cli does, and gives the function that ends it."""
        slot, source = slot_of(partition), self.master_of(partition)
        target, bystander = (master for master in self.masters() if master is not source)
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", self.ids[source])
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", self.ids[target])

        def finish():
            while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 50):
                source.ask("MIGRATE", HOST, target.port, "", 0, 20_000, "KEYS", *keys)
            for master in (target, source, bystander):
                master.ask("CLUSTER", "SETSLOT", slot, "NODE", self.ids[target])
            eventually(lambda: self.master_of(partition) is target)

        return finish


def _owners(slots):
    return tuple(sorted((first, last, master[1]) for first, last, master, *_ in slots))


def _replicas_online(replication):
    return sum(isinstance(entry, dict) and entry["state"] == "online" for entry in replication.values())


def slot_of(partition):
    return key_slot(KEYS[partition].prefix.encode())
