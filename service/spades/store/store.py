"""The parts of the store, on one set of connections."""

from spades.store.channels import Channels
from spades.store.counters import Counters
from spades.store.formats import codec
from spades.store.games import Games
from spades.store.health.diagnostics import Diagnostics
from spades.store.health.failed_calls import FailedCalls
from spades.store.health.server import Server
from spades.store.health.signers import Signers
from spades.store.health.uptime import Uptime
from spades.store.idempotency_records import IdempotencyRecords
from spades.store.index import Index
from spades.store.jobs.coach_requests import CoachRequests
from spades.store.jobs.outbox import Outbox
from spades.store.jobs.queues import Queues
from spades.store.pools import Pools
from spades.store.redis.client import Client, Clock
from spades.store.redis.location import Location
from spades.store.redis.nodes import Nodes
from spades.store.redis.wakeups import Wakeups
from spades.store.shared_values import SharedValues


class Store:
    def __init__(self, location: Location, clock: Clock, min_replicas: int = 0) -> None:
        nodes = Nodes(location)
        client = Client(nodes, clock, min_replicas)
        # Probes and heartbeats must not wait behind the players' requests.
        for_probes = Client(nodes, clock, min_replicas, lane="probes")
        self.wakeups = Wakeups(for_probes)
        self.games = Games(client, self.wakeups)
        self.index = Index(client)
        self.pools = Pools(client, self.games, self.index)
        self.queues = Queues(client)
        self.outbox = Outbox(client)
        self.shared_values = SharedValues(client)
        self.idempotency_records = IdempotencyRecords(client)
        self.channels = Channels(client, self.wakeups)
        self.hints = CoachRequests(client, codec.HINT, answer_ms=60_000)
        self.reviews = CoachRequests(client, codec.REVIEW)
        self.counters = Counters(client)
        self.failed_calls = FailedCalls(for_probes)
        self.uptime = Uptime(for_probes, self.failed_calls)
        self.server = Server(for_probes)
        self.signers = Signers(for_probes)
        self.diagnostics = Diagnostics(for_probes)
        self.shards, self.queued_seconds, self.close = nodes.shards, nodes.queued_seconds, nodes.close
