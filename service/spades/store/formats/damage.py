"""Reporting a record that can't be read."""

from functools import lru_cache

from spades.failures import Unreadable
from spades.monitoring.logs import log
from spades.monitoring.metrics import UNREADABLE


def report(record_id: str, error: Unreadable) -> None:
    UNREADABLE.labels(error.why).inc()
    _log_once(record_id, error.why)


@lru_cache(maxsize=1024)
def _log_once(record_id: str, cause: str) -> None:
    log.error("record_unreadable", id=record_id, cause=cause)
