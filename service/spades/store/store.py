"""The parts of the store, on one set of connections."""

from spades.store.client import Client
from spades.store.counters import Counters
from spades.store.games import Games
from spades.store.index import Index
from spades.store.location import Location
from spades.store.nodes import Nodes
from spades.store.outbox import Outbox
from spades.store.queues import Queues
from spades.store.server import Server
from spades.store.shared_values import SharedValues
from spades.store.uptime import Uptime
from spades.store.wakeups import Wakeups


class Store:
    def __init__(self, location: Location, min_replicas: int = 0) -> None:
        nodes = Nodes(location)
        client = Client(nodes, min_replicas)
        self.games = Games(client)
        self.index = Index(client)
        self.queues = Queues(client)
        self.outbox = Outbox(client)
        self.shared_values = SharedValues(client)
        self.counters = Counters(client)
        self.server = Server(client)
        self.uptime = Uptime(client)
        self.shards = nodes.shards
        self.wakeups = Wakeups(nodes)
        self.close = nodes.close
