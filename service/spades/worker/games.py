"""Attending to games that are due."""

from spades.bots.position import Position
from spades.bots.roster import Roster
from spades.monitoring.metrics import BOT_FALLBACKS, BOT_SECONDS
from spades.rules.moves import Move
from spades.store.queues import Claim
from spades.table.seat import Level
from spades.usecases import due
from spades.usecases.tables import Tables
from spades.worker.agenda import Agenda

LEASE_MS = 3000
_WARM_UP_PAUSE_MS = 250


class _StillWarmingUp(Exception):
    pass


class GameWork:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.agenda = Agenda(tables.store.queues, ("urgent", "idle"), LEASE_MS)
        self.roster = Roster(lambda cause: BOT_FALLBACKS.labels(cause).inc())

    def do(self, claim: Claim) -> None:
        try:
            if not due.attend(self._tables, claim.member, self._choose):
                self._tables.store.queues.drop(claim)
        except _StillWarmingUp:
            self.agenda.postpone(claim, _WARM_UP_PAUSE_MS)

    def _choose(self, level: Level, position: Position) -> Move:
        if not self.roster.is_ready(level):
            raise _StillWarmingUp
        with BOT_SECONDS.labels(level).time():
            return self.roster.choose(level, position)
