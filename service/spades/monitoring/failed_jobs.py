"""Reporting a job that raised an exception."""

from spades.monitoring import tracing
from spades.monitoring.logs import log
from spades.monitoring.metrics import DUE_FAILURES


def report_failure(queue: str, job_id: str) -> None:
    """Logs and counts the exception that is being handled."""
    DUE_FAILURES.labels(queue).inc()
    tracing.note(error="internal_error")
    log.exception("due_work_failed", queue=queue, id=job_id)
