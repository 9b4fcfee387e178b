"""The parts of the store, on one set of connections."""

from spades.store.client import Client, Clock
from spades.store.counters import Counters
from spades.store.games import Games
from spades.store.hindrances import Hindrances
from spades.store.hints import Hints
from spades.store.index import Index
from spades.store.location import Location
from spades.store.nodes import Nodes
from spades.store.outbox import Outbox
from spades.store.queues import Queues
from spades.store.reviews import Reviews
from spades.store.server import Server
from spades.store.shared_values import SharedValues
from spades.store.signers import Signers
from spades.store.talk import Talk
from spades.store.trials import Trials
from spades.store.uptime import Uptime
from spades.store.wakeups import Wakeups


class Store:
    def __init__(self, location: Location, clock: Clock, min_replicas: int = 0) -> None:
        nodes = Nodes(location)
        client = Client(nodes, clock, min_replicas)
        # A probe must not wait behind the players' requests.
        for_probes = Client(nodes, clock, min_replicas, lane="probes")
        self.wakeups = Wakeups(nodes)
        self.games = Games(client, self.wakeups)
        self.index = Index(client)
        self.queues = Queues(client)
        self.outbox = Outbox(client)
        self.shared_values = SharedValues(client)
        self.talk = Talk(client)
        self.hints = Hints(client)
        self.reviews = Reviews(client)
        self.counters = Counters(client)
        self.uptime = Uptime(client)
        self.hindrances = Hindrances(client)
        self.server = Server(for_probes)
        self.signers = Signers(for_probes)
        self.trials = Trials(for_probes)
        self.shards, self.queued_seconds, self.close = nodes.shards, nodes.queued_seconds, nodes.close
