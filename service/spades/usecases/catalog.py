"""All the use cases, each given the parts of the store that it needs."""

from collections.abc import Callable, Collection

from spades.store.store import Store
from spades.table.jobs import Job
from spades.table.retention import Retention
from spades.table.table import Commit
from spades.usecases.deleting import Deleting
from spades.usecases.directory import Directory
from spades.usecases.due import DueGames
from spades.usecases.erasing import Erasing
from spades.usecases.feeds import Feeds
from spades.usecases.hints import Hinting
from spades.usecases.hosting import Hosting
from spades.usecases.joining import Joining
from spades.usecases.lost_time import LostTime
from spades.usecases.managing import Managing
from spades.usecases.play import Playing
from spades.usecases.presence import Presences
from spades.usecases.reading import Reading
from spades.usecases.rematches import Rematches
from spades.usecases.reviews import Reviewing
from spades.usecases.signals import Signals
from spades.usecases.support import SupportDesk
from spades.usecases.tables import Tables
from spades.usecases.watching import Watching


class UseCases:
    def __init__(
        self,
        store: Store,
        retention: Retention,
        jobs_after: Callable[[Commit], list[Job]],
        key_names: Collection[str],
    ) -> None:
        self.feeds = feeds = Feeds(store.games, store.talk, store.wakeups)
        self.tables = tables = Tables(store.games, feeds, retention, jobs_after)
        self.reading = reading = Reading(store.games)
        self.watching = Watching(feeds, reading)
        self.presences = Presences(store.talk, reading)
        self.signals = Signals(store.talk, reading, store.counters)
        self.directory = Directory(store.games, store.index)
        self.hosting = Hosting(tables)
        self.joining = Joining(tables, store.games, store.shared_values)
        self.rematches = Rematches(tables, reading)
        self.lost_time = LostTime(store.uptime, store.hindrances)
        self.managing = Managing(tables, reading, self.lost_time)
        self.playing = Playing(tables)
        self.hinting = Hinting(reading, store.games, store.hints)
        self.reviewing = Reviewing(tables, reading, store.games, store.reviews)
        self.erasing = Erasing(tables, store.index, store.outbox, store.shared_values)
        self.deleting = Deleting(tables, reading, store.games, store.index, store.shared_values, key_names)
        self.due_games = DueGames(store.games, tables, self.deleting, self.lost_time)
        self.support = SupportDesk(store.games, tables, self.deleting)
