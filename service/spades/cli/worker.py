"""`spades worker`."""

import signal
from collections.abc import Callable

from prometheus_client import start_http_server

from spades.cli import process, wiring
from spades.cli.settings import Settings, for_key_name, load_settings
from spades.monitoring import logs, metrics
from spades.worker.webhooks import Receiver
from spades.worker.worker import Worker


def run_worker(host: str) -> None:
    settings = load_settings()
    location = process.require_redis(settings)
    logs.configure(settings.log_level)
    # Under `spades serve`, the API shows the worker's metrics with its own.
    if settings.metrics_port and not process.is_supervised():
        process.require_port(host, settings.metrics_port, "SPADES_METRICS_PORT")
        start_http_server(settings.metrics_port, host, metrics.registry())

    tables = wiring.build_tables(settings, location)
    wiring.warn_of_risks(settings, tables.store)
    worker = Worker(tables, receivers(settings))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: worker.stop())
    worker.run()


def receivers(settings: Settings) -> Callable[[str | None], Receiver | None]:
    def receiver_for(key_name: str | None) -> Receiver | None:
        urls = for_key_name(settings.webhook_url, key_name)
        return Receiver(urls[0], for_key_name(settings.webhook_secret, key_name)) if urls else None

    return receiver_for
