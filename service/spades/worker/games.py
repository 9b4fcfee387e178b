"""The jobs of games: bot moves, time-outs and expiry, and packing a finished game's log."""

import threading
from contextlib import suppress

from spades.bots.giving_way import give_way
from spades.bots.position import Position
from spades.bots.roster import Roster
from spades.failures import Damaged
from spades.monitoring import tracing
from spades.monitoring.metrics import BOT_FALLBACKS, BOT_SECONDS
from spades.rules.moves import Move
from spades.store.jobs.queues import Lease, Queues
from spades.table.seat import Skill, nearest_level
from spades.usecases.changes.tables import Tables
from spades.usecases.play import due
from spades.usecases.play.due import NothingDue

_WARM_UP_PAUSE_MS = 250


class _StillWarmingUp(Exception):
    pass


class GameJobs:
    def __init__(self, tables: Tables, queues: Queues) -> None:
        self._tables, self._queues = tables, queues
        self._roster = Roster(lambda cause: BOT_FALLBACKS.labels(cause).inc())
        # `easy` and `normal` don't wait for the search to be compiled.
        threading.Thread(target=self._roster.warm_up, name="warm-up", daemon=True).start()

    def attend(self, lease: Lease) -> int | None:
        give_way()
        try:
            return due.attend(self._tables, lease.job_id, self._choose)
        except _StillWarmingUp:
            return _WARM_UP_PAUSE_MS
        except NothingDue:
            self._queues.drop(lease)
            return None

    def pack_log(self, lease: Lease) -> None:
        give_way()
        with suppress(Damaged):
            self._tables.pack_log(lease.job_id)
        self._queues.drop(lease)

    def _choose(self, skill: Skill, position: Position) -> Move:
        if not self._roster.is_ready(skill):
            raise _StillWarmingUp
        give_way()
        level = nearest_level(skill)
        with tracing.span("think"), BOT_SECONDS.labels(level).time():
            tracing.note(level=level)
            return self._roster.choose(skill, position)
