"""Spans, for every layer that does I/O. Each call does nothing unless `start` has turned tracing on.

A span holds only the facts that it is given. No credential, name, card or exception's text is ever passed in.
"""

import os
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Literal

from spades.monitoring.logs import log

if TYPE_CHECKING:
    from spades.monitoring.spans import Spans

Kind = Literal["SERVER", "CONSUMER", "CLIENT", "INTERNAL"]
Fact = str | int | None

_NOTHING = nullcontext()
_spans: "Spans | None" = None


def start() -> None:
    """Call this in the process that makes the spans: after gunicorn's fork and gevent's patches."""
    global _spans
    if not _otlp_setting("ENDPOINT") or os.environ.get("OTEL_TRACES_EXPORTER", "").strip() == "none":
        return
    # Only warnings, since a platform may give these variables to every program that it runs.
    try:
        if _otlp_setting("PROTOCOL") not in ("", "http/protobuf"):
            raise ValueError("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf")
        from spades.monitoring.spans import Spans

        _spans = Spans()
    except ImportError:
        log.warning("risky_setting", message="tracing is off: install the package with its extra, `tracing`")
    except ValueError as error:
        log.warning("risky_setting", message=f"tracing is off: {error}")


def is_on() -> bool:
    return _spans is not None


def trace(
    name: str, kind: Kind, traceparent: str | None = None, queued_seconds: float = 0
) -> AbstractContextManager[None]:
    """The span of a whole request, message or job. It began `queued_seconds` ago."""
    return _spans.trace(name, kind, traceparent, queued_seconds) if _spans else _NOTHING


def span(name: str, kind: Kind = "INTERNAL") -> AbstractContextManager[None]:
    """A child of the current span, if there is one."""
    return _spans.span(name, kind) if _spans else _NOTHING


def note(name: str | None = None, /, **facts: Fact) -> None:
    """Adds to the current span, and may rename it. A fact named `error` marks it as failed."""
    if _spans:
        _spans.note(name, facts)


def headers() -> dict[str, str]:
    """The HTTP headers that make another service's spans part of this trace."""
    return _spans.headers() if _spans else {}


def _otlp_setting(name: str) -> str:
    get = os.environ.get
    return (get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or get(f"OTEL_EXPORTER_OTLP_{name}") or "").strip()
