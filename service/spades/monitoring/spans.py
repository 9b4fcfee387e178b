"""What tracing.py does when it is on. Only this file needs OpenTelemetry, which reads its own settings."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import SERVICE_NAME, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.sdk.trace.sampling import ParentBased, Sampler, SamplingResult
from opentelemetry.trace import SpanKind, StatusCode, get_current_span, use_span
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

# The facts that OpenTelemetry has names for. The others begin with `spades.`.
_NAMES = {
    "method": "http.request.method",
    "route": "http.route",
    "status": "http.response.status_code",
    "error": "error.type",
}
_W3C = TraceContextTextMapPropagator()
# An exception's text can hold a card or a name.
_within = partial(use_span, end_on_exit=True, record_exception=False, set_status_on_exception=False)


class _OperatorsSampler(Sampler):
    """Asks the configured sampler without what a caller chooses: the trace id, and the wish to be traced."""

    def __init__(self, configured: Sampler) -> None:
        self._configured, self._ids = configured, RandomIdGenerator()

    def should_sample(
        self, parent_context: Context | None, trace_id: int, name: str, *rest: Any, **named: Any
    ) -> SamplingResult:
        if get_current_span(parent_context).get_span_context().trace_flags.sampled:
            parent_context = Context()
        return self._configured.should_sample(
            parent_context, self._ids.generate_trace_id(), name, *rest, **named
        )

    def get_description(self) -> str:
        return self._configured.get_description()


class Spans:
    def __init__(self) -> None:
        resource = Resource.create({SERVICE_NAME: "spades"}).merge(OTELResourceDetector().detect())
        provider = TracerProvider(resource=resource)
        sampler = _OperatorsSampler(provider.sampler)
        # Child spans follow the decision made for their parent.
        provider.sampler = ParentBased(
            sampler, remote_parent_sampled=sampler, remote_parent_not_sampled=sampler
        )
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = provider.get_tracer("spades")

    @contextmanager
    def trace(self, name: str, kind: str, traceparent: str | None, queued_seconds: float) -> Iterator[None]:
        # Not `tracestate` or `baggage`: anyone could put any text there.
        parent, now = _W3C.extract({"traceparent": traceparent} if traceparent else {}), time.time_ns()
        began = now - int(queued_seconds * 1e9)
        root = self._tracer.start_span(name, parent, SpanKind[kind], start_time=began)
        with _within(root):
            if queued_seconds and root.is_recording():
                self._tracer.start_span("queue", start_time=began).end(now)
            try:
                yield
            except Exception as error:
                self.note(None, {"error": type(error).__name__})
                raise

    @contextmanager
    def span(self, name: str, kind: str) -> Iterator[None]:
        if not get_current_span().is_recording():
            yield
            return
        with _within(self._tracer.start_span(name, kind=SpanKind[kind])):
            yield

    def note(self, name: str | None, facts: Mapping[str, str | int | None]) -> None:
        if not (span := get_current_span()).is_recording():
            return
        span.set_attributes(
            {_NAMES.get(key, f"spades.{key}"): fact for key, fact in facts.items() if fact is not None}
        )
        if name:
            span.update_name(name)
        if facts.get("error"):
            span.set_status(StatusCode.ERROR)

    def headers(self) -> dict[str, str]:
        headers: dict[str, str] = {}
        _W3C.inject(headers)
        return headers
