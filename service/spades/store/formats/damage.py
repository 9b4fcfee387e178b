"""Reporting a record that can't be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from spades.failures import Unreadable
from spades.monitoring.logs import log
from spades.monitoring.metrics import UNREADABLE


@contextmanager
def reported(record_id: str) -> Iterator[None]:
    """Counts and logs an `Unreadable` on its way out of the block."""
    try:
        yield
    except Unreadable as error:
        UNREADABLE.labels(error.why).inc()
        _log_once(record_id, error.why)
        raise


@lru_cache(maxsize=1024)
def _log_once(record_id: str, cause: str) -> None:
    log.error("record_unreadable", id=record_id, cause=cause)
