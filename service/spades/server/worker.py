"""`spades worker`."""

import signal
import sys

from prometheus_client import start_http_server

from spades.monitoring import logs, metrics, tracing
from spades.server import process, wiring
from spades.server.settings import load_settings
from spades.worker.worker import Worker


def run_worker(host: str) -> None:
    settings = load_settings()
    location = process.require_redis(settings)
    logs.configure(settings.log_level)
    tracing.start()
    # Under `spades serve`, the API shows the worker's metrics with its own.
    if settings.metrics_port and not process.is_supervised():
        process.require_ports(host, None, settings.metrics_port)
        start_http_server(settings.metrics_port, host, metrics.registry())

    # By default, a thread that wants Python's lock waits 5 ms for it, after every trip to Redis.
    sys.setswitchinterval(0.0005)
    store = wiring.build_store(settings, location)
    wiring.warn_of_risks(settings, store)
    worker = Worker(store, wiring.build_job_kinds(settings, store))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: worker.stop())
    worker.run()
