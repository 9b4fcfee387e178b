"""All the use cases, each given the parts of the store that it needs."""

from collections.abc import Callable, Collection

from spades.live.feeds import Feeds
from spades.store.store import Store
from spades.table.clocks.retention import Retention
from spades.table.jobs.follow_ups import Job
from spades.table.table import Commit
from spades.usecases.changes.idempotency import Idempotency
from spades.usecases.changes.lost_time import LostTime
from spades.usecases.changes.tables import Tables
from spades.usecases.coaching.hints import Hinting
from spades.usecases.coaching.reviews import Reviewing
from spades.usecases.games.deleting import Deleting
from spades.usecases.games.directory import Directory
from spades.usecases.games.erasing import Erasing
from spades.usecases.games.lookup import Lookup
from spades.usecases.games.support import SupportDesk
from spades.usecases.games.tokens import Tokens
from spades.usecases.play.directing import Directing
from spades.usecases.play.due import DueGames
from spades.usecases.play.playing import Playing
from spades.usecases.play.signals import Signals
from spades.usecases.seating.creating import Creating
from spades.usecases.seating.joining import Joining
from spades.usecases.seating.lobbies import Lobbies
from spades.usecases.seating.matchmaking import Matchmaking
from spades.usecases.seating.rematches import Rematches


class UseCases:
    def __init__(
        self,
        store: Store,
        retention: Retention,
        jobs_after: Callable[[Commit], list[Job]],
        key_names: Collection[str],
    ) -> None:
        self.feeds = Feeds(store.games, store.channels)
        keys = Idempotency(store.games, store.idempotency_records, store.shared_values)
        self.lost_time = LostTime(store.uptime, store.failed_calls)
        self.tables = tables = Tables(store.games, self.feeds, keys, self.lost_time, retention, jobs_after)
        self.lookup = lookup = Lookup(store.games)
        self.signals = Signals(store.channels, lookup, store.counters, keys)
        self.directory = Directory(store.games, store.index)
        self.creating = Creating(tables)
        self.lobbies = Lobbies(tables)
        self.tokens = Tokens(tables, lookup)
        self.joining = Joining(tables, store.games, keys)
        self.matchmaking = Matchmaking(tables, store.games, store.pools, store.channels, keys)
        self.rematches = Rematches(tables, lookup)
        self.directing = Directing(tables, lookup, self.lost_time)
        self.playing = Playing(tables)
        self.hinting = Hinting(lookup, store.games, store.hints)
        self.reviewing = Reviewing(lookup, store.games, store.reviews, keys)
        self.erasing = Erasing(tables, store.index, store.outbox, keys)
        self.deleting = Deleting(tables, lookup, store.games, store.index, key_names)
        self.due_games = DueGames(store.games, tables, self.deleting, self.lost_time, store.channels)
        self.support = SupportDesk(store.games, tables, self.deleting)
